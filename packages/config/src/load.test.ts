import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { formatDiagnostic } from "./index.ts";
import { renderJsonSchema } from "./schema/json-schema.ts";
import { testHome } from "./home.fixture.ts";

const example = readFileSync(new URL("../../../config/switchyard.example.yaml", import.meta.url), "utf8");
const exampleEnv = {
  ANTHROPIC_API_KEY: "anthropic-key",
  TELEGRAM_BOT_TOKEN: "1:first",
  SUPPORT_BOT_TOKEN: "2:second",
  SLACK_BOT_TOKEN: "xoxb-third",
  SLACK_APP_TOKEN: "xapp-fourth",
  DISCORD_BOT_TOKEN: "fifth.token",
};
const from = (id, more = {}) => ({ channel: "telegram", peer: { kind: "direct" as const, id }, ...more });

test("the example loads without a warning and routes as its comments say", () => {
  const home = testHome(example);
  const { router } = home.config(exampleEnv);

  expect(home.faults(exampleEnv)).toEqual([]);
  expect(router.resolve(from("1001")).agentId).toBe("main");
  expect(router.resolve(from("1002")).agentId).toBe("ops");
  expect(router.resolve(from("1002", { accountId: "support" })).agentId).toBe("support");
  expect(readdirSync(home.path)).toEqual(["switchyard.yaml"]);
});

test("the published JSON Schema is current; `vitest run -u` rewrites it", async () => {
  await expect(renderJsonSchema()).toMatchFileSnapshot("../../../config/switchyard.schema.json");
});

test("a file with no settings of its own takes the safe defaults", () => {
  const home = testHome("{}");
  const config = home.config();

  expect(config).toMatchObject({
    gateway: { port: 18790, host: "127.0.0.1", allowedHosts: [], token: undefined },
    defaultAgentId: "main",
    maxConcurrent: { chat: 16, children: 8 },
    agentToAgent: { enabled: false, allow: [] },
    accounts: [],
  });
  expect(config.agents.get("main")).toMatchObject({
    workspace: join(home.path, "agents/main/workspace"),
    agentDir: join(home.path, "agents/main/agent"),
    timeZone: undefined,
    models: [{ ref: "demo/scripted", provider: { api: "demo" } }],
    timeoutSeconds: 3600,
    budget: { run: { steps: 200 } },
    bootstrapMaxChars: 20000,
    sessionVisibility: "tree",
    subagents: { allowAgents: [], maxSpawnDepth: 1, maxChildrenPerAgent: 5, runTimeoutSeconds: 1800 },
  });
});

describe("errors", () => {
  test("all come at once, each with its file, line, key and remedy", () => {
    const home = testHome(`gateway:
  prot: 1
  port: many
bindings:
  - match: { channel: admin }
  - agentId: mian
    match: { channel: admin }
session:
  dmScope: per-pear
channels:
  telegram:
    botToken: "\${MISSING}"
`);
    const { config, diagnostics } = home.load();

    expect(config).toBeUndefined();
    expect(diagnostics.map(({ line, key, remedy }) => [line, key, remedy])).toEqual([
      [2, "gateway.prot", 'Did you mean "port"?'],
      [3, "gateway.port", expect.stringContaining("a whole number from 0 to 65535")],
      [5, "bindings[0].agentId", expect.stringContaining("Add it")],
      [6, "bindings[1].agentId", expect.stringContaining('Did you mean "main"?')],
      [9, "session.dmScope", 'Did you mean "per-peer"?'],
      [12, "channels.telegram.botToken", expect.stringContaining(`MISSING=… to ${home.path}/.env`)],
    ]);
    expect(formatDiagnostic(diagnostics[0])).toBe(
      `${home.path}/switchyard.yaml:2: error: gateway.prot: Unknown key.\n  Did you mean "port"?`,
    );
  });

  test.each([
    ["nothing", "", 1, "no settings"],
    ["only comments", "# soon\n---\n", 2, "no settings"],
    ["a tab", "gateway:\n\tport: 1\n", 2, "tab"],
    ["a repeated key", "session: {}\ngateway: {}\nsession: {}\n", 3, "already set on line 1"],
    ["a channel in two cases", "channels:\n  telegram: { enabled: no }\n  Telegram: {}\n", 3, "letter case"],
    ["an open bracket", "#\nbindings:\n  - agentId: [unclosed\n", 4, "bracket"],
    ["a bare star", "commands:\n  ownerAllowFrom: [*]\n", 2, "quotes"],
    ["an alias without an anchor", "gateway:\n  port: *port\n", 2, "no anchor"],
    ["a bare reference in braces", "gateway: { port: ${PORT} }\n", 1, "quotes around"],
    ["a shell default", "gateway:\n  port: ${PORT:-1}\n", 2, "not a valid reference"],
    ["a code fence", "```yaml\ngateway: {}\n```\n", 1, "code fence"],
    ["a comment from JSON5", '{\n  // the port\n  "gateway": {}\n}', 2, "with # instead"],
    ["a list at the top", "- gateway\n", 1, "section"],
    ["another encoding", Buffer.from("# caf\xe9\n{}", "latin1"), 1, "UTF-8"],
    ["UTF-16 without a mark", Buffer.from("{}", "utf16le"), 1, "UTF-8"],
    ["too many bytes", `{}\n${"#".repeat(5 * 2 ** 20)}`, 1, "larger than 4 MB"],
    ["too many aliases", `meta: [&a x${", *a".repeat(2001)}]`, 1, "2000 aliases"],
    ["nested aliases", `meta: [&a [x], &b [${"*a,".repeat(60)}], [${"*b,".repeat(60)}]]`, 1, "Aliases expand"],
    ["another database", "store:\n  url: mysql://db\n", 2, "not a Postgres URL"],
    ["no authentication", "gateway:\n  auth:\n    mode: none\n", 3, "token"],
    ["a blank token", 'gateway: { auth: { token: " " } }', 1, "blank"],
    ["an include", "agents:\n  $include: agents.json\n", 2, "would be lost"],
    ["an unknown time zone", "agents:\n  defaults:\n    timezone: Mars/Olympus\n", 3, "IANA"],
  ])("%s is refused, naming the cause", (_, text, line, words) => {
    const { config, diagnostics } = testHome(text).load();

    expect(config).toBeUndefined();
    expect(diagnostics).toMatchObject([{ severity: "error", line }]);
    expect(formatDiagnostic(diagnostics[0])).toContain(words);
  });

  test.each([
    "channels: { telegram: { botToken:42:SECRET } }",
    'channels: { telegram: { botToken: "42:SECRET }',
    'channels: { telegram: { botToken: "42: SECRET" } }',
    "channels: { telegram: { botToken: [SECRET] } }",
    "gateway: { port: SECRET, auth: { mode: SECRET } }",
    "gateway: { auth: { token: *SECRET } }",
    "gateway: { auth: { token: !SECRET } }",
    "gateway:\n  auth:\n    token: |SECRET\n",
    "models: { providers: { openai: { baseUrl: 'https://me:SECRET@host/v1' } } }",
    "agents: { defaults: { model: '${OPENAI_API_KEY}/m' } }",
  ])("no secret is quoted from %s", (text) => {
    const { config, diagnostics } = testHome(text).load({ OPENAI_API_KEY: "sk-SECRET-123" });
    expect(config).toBeUndefined();
    expect(JSON.stringify(diagnostics)).not.toMatch(/SECRET/i);
  });

  test("a damaged file gives a configuration or an error with a remedy, and never a crash", () => {
    const home = testHome();
    const junk = fc.constantFrom(
      "",
      ":",
      "- ",
      "[",
      "{",
      "*",
      "&a ",
      "\n",
      "? ",
      "null",
      "__proto__: ",
      "<<: ",
      "${",
      "\t",
    );
    const edits = fc.array(fc.tuple(fc.nat(example.length), fc.nat(40), junk), { minLength: 1, maxLength: 2 });
    const property = fc.property(edits, (changes) => {
      const cut = (text, [at, length, insert]) => text.slice(0, at) + insert + text.slice(at + length);
      home.write("switchyard.yaml", changes.reduce(cut, example));
      const { config, diagnostics } = home.load(exampleEnv);

      expect(config === undefined).toBe(diagnostics.some(({ severity }) => severity === "error"));
      expect(diagnostics.filter(({ line, remedy }) => line < 1 || !remedy)).toEqual([]);
    });
    fc.assert(property, { numRuns: 300 });
  });
});

test("OpenClaw's other keys are ignored with a warning, variables and all", () => {
  const home = testHome(`meta: { lastTouchedVersion: 1 }
gateway: { mode: local }
agents:
  entries:
    main: { sandbox: { scope: agent }, tools: { exec: { host: gateway } } }
  defaults: { subagents: { thinking: low } }
channels:
  WhatsApp: { token: "\${UNSET}" }
  telegram: { accounts: { work: { botToken: "1:a", linkPreview: false } } }
`);
  expect(home.faults()).toEqual([
    "warning 1 meta",
    "warning 2 gateway.mode",
    "warning 5 agents.entries.main.sandbox.scope",
    "warning 5 agents.entries.main.tools.exec.host",
    "warning 6 agents.defaults.subagents.thinking",
    "warning 8 channels.WhatsApp",
    "warning 9 channels.telegram.accounts.work.linkPreview",
  ]);
});

describe("files as people save them", () => {
  function comparable(key, value) {
    // These name a key as it was written.
    if (key === "setting" || key === "listedIn") return value?.toLowerCase();
    return value instanceof Map || value instanceof Set ? [...value] : value;
  }
  const utf16 = Buffer.from(`\uFEFF${example}`, "utf16le");

  test.each([
    ["a byte order mark", `\uFEFF${example}`],
    ["CRLF", example.replaceAll("\n", "\r\n")],
    ["UTF-16", utf16],
    ["big-endian UTF-16", Buffer.from(utf16).swap16()],
    ["no-break spaces", example.replaceAll(/^[ -]*\w+: /gm, (start) => start.replaceAll(" ", "\u00a0"))],
    ["no quotes around ids", example.replaceAll(/"(-?\d+)"/g, "$1")],
    ["capitals in channel names", example.replaceAll("telegram", "Telegram")],
    ["prefixed ids", example.replaceAll('"1002"', '"tg:1002"').replace("telegram:1001", "TG:1001")],
    ["empty sections", `${example}\n$schema:\nlogging:\n`],
    ["old spellings", example.replace("kind: direct", "kind: dm").replace("dmPolicy: open", "dm: { policy: open }")],
    ["secret references", example.replace('"${SUPPORT_BOT_TOKEN}"', "{ source: env, id: SUPPORT_BOT_TOKEN }")],
    ["bare variables", example.replace('"${SUPPORT_BOT_TOKEN}"', "$SUPPORT_BOT_TOKEN")],
  ])("with %s, the example reads the same", (_, saved) => {
    const home = testHome(example);
    const meaning = () => {
      const config = home.config(exampleEnv);
      const answers = {
        router: config.router.explain(from("1002")),
        queue: config.queue.modeOf("slack"),
        reset: config.resetRuleOf("telegram", "group"),
        tools: config.agents.get("main")?.senderToolRules("telegram", "1001"),
      };
      return JSON.stringify({ ...config, ...answers, faults: home.faults(exampleEnv) }, comparable, 2);
    };
    const clean = meaning();
    home.write("switchyard.yaml", saved);
    expect(meaning()).toEqual(clean);
  });

  test.each(["1234567890123456789", "0123", "1e5", "0x1F", "1.10", "true"])("the id %s keeps its spelling", (id) => {
    const text = `bindings: [{ agentId: main, match: { channel: discord, guildId: ${id}, roles: [${id}] } }]`;
    const { router } = testHome(text).config();
    const input = from("1", { channel: "discord", guildId: id, memberRoleIds: [id] });
    expect(router.resolve(input).matchedBy).toBe("binding.guild+roles");
  });

  test("anchors and merges share settings", () => {
    const text =
      "agents:\n  entries:\n    a: &a { default: true, timeoutSeconds: 5 }\n    b: { <<: *a, default: false }";
    expect(testHome(text).config().agents.get("b")?.timeoutSeconds).toBe(5);
  });
});

describe("variables", () => {
  test("fill in text, numbers and switches, from the process before the .env file", () => {
    const home = testHome(
      {
        gateway: { port: "${PORT}" },
        agents: { list: [{ id: "main", sharedKeys: "${ON}", name: "${NAME}", description: "$${NAME} ${ODD}" }] },
      },
      { ".env": '\uFEFFPORT=1\r\nexport NAME="Ada L"\r\nON=true\r\n' },
    );
    const config = home.config({ PORT: "2", NAME: "", ODD: "a: ${PORT} $& #b" });

    expect(config.gateway.port).toBe(2);
    expect(config.agents.get("main")).toMatchObject({ name: "Ada L", description: "${NAME} a: ${PORT} $& #b" });
    expect(process.env.ON).toBeUndefined();
  });

  test("need not be set inside a channel or account that is switched off", () => {
    const unset = { botToken: "${UNSET}", allowFrom: ["${UNSET}"] };
    const faultsWith = (telegram) => testHome({ channels: { telegram } }).faults({ OFF: "false" });

    expect(faultsWith({ enabled: "${OFF}", accounts: { work: unset } })).toEqual([]);
    expect(faultsWith({ accounts: { work: { enabled: false, ...unset } } })).toEqual([]);
    expect(faultsWith(unset)).toEqual(["error 1 channels.telegram.allowFrom[0]", "error 1 channels.telegram.botToken"]);
  });

  test("name the proxy in either letter case", () => {
    const home = testHome("{}", { ".env": "https_proxy=http://file\nNO_PROXY=localhost" });
    const config = home.config({ HTTPS_PROXY: "http://me:password@proxy" });

    expect(config.proxy).toEqual({ https: "http://me:password@proxy", noProxy: "localhost" });
    expect(config.secrets).toEqual(["http://me:password@proxy"]);
  });
});

test("10,000 bindings for 1,000 agents load", () => {
  const list = Array.from({ length: 1000 }, (_, n) => ({ id: `agent-${n}`, default: n === 0 }));
  const bindings = Array.from({ length: 10_000 }, (_, n) => ({ agentId: `agent-${n % 1000}`, match: from(`${n}`) }));
  const { config, diagnostics } = testHome({ agents: { list }, bindings }).load();

  expect(config?.router.resolve(from("9999")).agentId).toBe("agent-999");
  expect(diagnostics).toMatchObject([{ severity: "warning", message: expect.stringContaining("9999 more") }]);
});
