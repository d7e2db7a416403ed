import { statSync, symlinkSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bySubject, openClawHome, TOKEN } from "./home.fixture.ts";
import { ImportError } from "./report.ts";
import { ensureSection } from "./tree.ts";

const direct = (id: string, more = {}) => ({ channel: "telegram", peer: { kind: "direct" as const, id }, ...more });
const says = (text: string) => expect.stringContaining(text);

describe("reading", () => {
  test("includes nest, lists of them are joined, and the keys beside one win", async () => {
    using old = openClawHome({
      "openclaw.json": Buffer.from(
        `\ufeff{ // by hand\r\n agents: { $include: './parts/agents.json5' }, bindings: { $include: ['a.json', 'b.json'] },
         session: { $include: "session.json", dmScope: 'per-peer', }, }`,
        "utf16le",
      ),
      "parts/agents.json5": "{ list: [{ id: 'Home', default: true }, { $include: 'work.json5' }] }",
      "parts/work.json5": "{ id: 'work' }",
      "a.json": [{ agentId: "work", match: direct("1") }],
      "b.json": [{ agentId: "work", match: direct("2") }],
      "session.json": { dmScope: "main", identityLinks: { ada: ["telegram:2"] } },
    });
    const { leftBehind } = await old.run();

    expect(leftBehind).toEqual([]);
    const keys = ["1", "2", "3"].map((id) => old.config().router.resolve(direct(id)).sessionKey);
    expect(keys).toEqual(["agent:work:direct:1", "agent:work:direct:ada", "agent:home:direct:3"]);
  });

  const chain = Object.fromEntries(Array.from({ length: 12 }, (_, n) => [`${n}.json`, { $include: `${n + 1}.json` }]));
  const fan = (next: string) => ({ $include: Array(40).fill(next) });
  test.each([
    ["no configuration", { "notes.txt": "" }, "There is no openclaw.json"],
    [
      "bad syntax",
      { "openclaw.json": "{\n a: }" },
      "openclaw.json: It is not valid JSON5: invalid character '}' at 2:5",
    ],
    ["a list", { "openclaw.json": [] }, "holds no settings"],
    [
      "a missing include",
      { "openclaw.json": { $include: "a.json" } },
      "openclaw.json > a.json: The file does not exist",
    ],
    [
      "a cycle",
      { "openclaw.json": { $include: "a.json" }, "a.json": { $include: "openclaw.json" } },
      "includes itself",
    ],
    ["a long chain", { "openclaw.json": { $include: "0.json" }, ...chain }, "10 deep"],
    ["too many includes", { "openclaw.json": fan("a.json"), "a.json": fan("b.json"), "b.json": {} }, "1000 at most"],
    ["an include outside", { "openclaw.json": { $include: "../a.json" } }, "outside OpenClaw's folder"],
    ["an include that is no path", { "openclaw.json": { $include: 1 } }, "takes a path"],
    ["two agents of one id", { "openclaw.json": { agents: { list: [{ id: "a" }, { id: "A" }] } } }, "an id of its own"],
  ])("%s stops the import before anything is written", async (_, files, message) => {
    using old = openClawHome(files);
    await expect(old.run()).rejects.toThrow(message);
    expect(old.has("")).toBe(false);
  });

  test("an include cannot leave the folder through a link", async () => {
    using old = openClawHome({ "openclaw.json": { $include: "link.json" } });
    writeFileSync(old.path("../outside.json"), "{}");
    symlinkSync(old.path("../outside.json"), old.path("link.json"));
    await expect(old.run()).rejects.toThrow("outside OpenClaw's folder");
  });

  test("whatever a key holds, the settings are made to fit or the import says why not", async () => {
    const keys =
      `agents agents.list agents.entries.b agents.defaults.model agents.defaults.heartbeat bindings session env
      channels channels.telegram channels.telegram.accounts channels.telegram.groups.1 models.providers models.providers.p
      mcp.servers.s hooks.mappings auth secrets skills.load.extraDirs routing agent tools commands`.split(/\s+/);
    const values = [null, 1, "", "${X}", true, [], ["x"], [null], [{}], {}, { a: null }, { enabled: "x" }];
    using old = openClawHome({});
    const edit = fc.tuple(fc.constantFrom(...keys), fc.constantFrom(...values));
    const property = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 4 }), async (edits) => {
      const settings = { channels: { telegram: { botToken: TOKEN } } };
      for (const [key, value] of edits) {
        const path = key.split(".");
        ensureSection(settings, ...path.slice(0, -1))[path.at(-1) ?? ""] = structuredClone(value);
      }
      old.write("openclaw.json", settings);
      const failure = await old.run({ isDryRun: true }).then(
        () => undefined,
        (error: unknown) => error,
      );
      expect(failure).toBeOneOf([undefined, expect.any(ImportError)]);
    });
    await fc.assert(property, { numRuns: 60 });
  });

  test("the oldest names and keys are understood", async () => {
    using old = openClawHome({
      "clawdbot.json": {
        identity: { name: "C3 (bot)", emoji: "x" },
        agent: { model: "sonnet", models: { "anthropic/claude-x": { alias: "Sonnet" } }, heartbeat: { every: "2h" } },
        routing: {
          agents: { home: {}, work: {} },
          defaultAgentId: "work",
          bindings: [{ agentId: "home", match: { provider: "telegram", peer: { kind: "dm", id: 7 } } }],
          queue: { mode: "collect" },
        },
        telegram: { tokenFile: "~/.clawdbot/token.txt", allowFrom: ["tg:7"] },
        whatsapp: {},
      },
      "token.txt": `${TOKEN}\n`,
    });
    const { leftBehind } = await old.run();

    const { router, agents, accounts, queue } = old.config();
    expect([direct("7"), direct("8")].map((each) => router.resolve(each).agentId)).toEqual(["home", "work"]);
    expect(agents.get("work")).toMatchObject({ name: "C3 (bot)", models: [{ ref: "anthropic/claude-x" }] });
    expect([...agents.values()].map(({ heartbeat }) => heartbeat !== undefined)).toEqual([false, true]);
    const [pattern] = old.settings().agents.entries.work.groupChat.mentionPatterns;
    expect("hey c3 (bot)!").toMatch(new RegExp(pattern, "i"));
    expect(accounts).toMatchObject([{ connection: { botToken: TOKEN }, access: { allowFrom: ["7"] } }]);
    expect(queue.modeOf("telegram")).toBe("collect");
    expect(bySubject(leftBehind)["channels.whatsapp"]).toBe("Switchyard has no whatsapp channel.");
  });
});

describe("routing", () => {
  test("OpenClaw's defaults are written out, and the unsafe one gets a warning", async () => {
    using old = openClawHome({ "openclaw.json": {} });
    const warnings = bySubject((await old.run()).warnings);

    expect(old.settings().session).toEqual({ dmScope: "main", groupScope: "per-group" });
    expect(old.config().router.resolve(direct("1")).sessionKey).toBe("agent:main:main");
    expect(warnings).toMatchObject({
      "session.dmScope": says("shares one history"),
      "the agent main": says("no model"),
    });
  });

  test("what was set unsafely is kept, with a warning", async () => {
    const telegram = { botToken: TOKEN, dmPolicy: "open", allowFrom: ["*"], groupPolicy: "open" };
    const agents = { list: [{ id: "main", tools: { exec: { security: "full", ask: "off" } } }] };
    using old = openClawHome({ "openclaw.json": { agents, channels: { telegram }, session: { dmScope: "per-peer" } } });
    const warnings = bySubject((await old.run()).warnings);

    expect(warnings).toMatchObject({
      "channels.telegram.dmPolicy": says("anyone"),
      "channels.telegram.groupPolicy": says("any group"),
      "tools.exec.mode": says("without approval"),
    });
    expect(warnings).not.toHaveProperty(["session.dmScope"]);
  });

  test.each([
    [{ list: [{ id: "a" }, { id: "b" }] }, "a"],
    [{ entries: { a: {}, b: { default: true } }, list: [{ id: "c", default: true }] }, "b"],
    [{ ownership: "explicit", defaults: { systemAgent: { agentId: "B" } }, entries: { a: {}, b: {} } }, "b"],
  ])("the default agent of %j is %s, and main exists where it is bound", async (agents, expected) => {
    using old = openClawHome({ "openclaw.json": { agents, bindings: [{ agentId: "main", match: direct("2") }] } });
    await old.run();
    expect(["1", "2"].map((id) => old.config().router.resolve(direct(id)).agentId)).toEqual([expected, "main"]);
  });

  test("a further Telegram account without a binding keeps its direct chats apart", async () => {
    const accounts = { default: { botToken: TOKEN }, Shop: { botToken: `1${TOKEN}` }, ops: { botToken: `2${TOKEN}` } };
    const bindings = [{ agentId: "ops", match: { channel: "telegram", accountId: "ops" } }];
    using old = openClawHome({ "openclaw.json": { channels: { telegram: { accounts } }, bindings } });
    await old.run();

    const keyOn = (accountId: string) => old.config().router.resolve(direct("1", { accountId })).sessionKey;
    expect(["default", "shop", "ops"].map(keyOn)).toEqual([
      "agent:main:main",
      "agent:main:telegram:shop:direct:1",
      "agent:ops:main",
    ]);
  });

  test("what cannot move is named by its place in OpenClaw's file, and lets nobody further in", async () => {
    const guilds = {
      1: { roles: ["9"] },
      2: { roles: ["9"], users: ["5"] },
      3: { slug: "x", channels: { 4: { tools: {} } } },
    };
    using old = openClawHome({
      "openclaw.json": {
        agents: {
          list: [
            { id: "main", default: true },
            { id: "work", novel: 1 },
          ],
        },
        bindings: [
          { agentId: "work", match: { channel: "signal" } },
          { agentId: "work", match: { channel: "telegram", novel: "x" } },
          { agentId: "gone", match: { channel: "telegram" } },
          { agentId: "work", match: direct("1"), acp: {} },
        ],
        gateway: { bind: "tailnet", auth: { mode: "password", password: "a-gateway-password" } },
        plugins: { entries: { voice: { enabled: true } } },
        tools: { byProvider: { openai: { deny: ["exec"] } }, toolsBySender: { "telegram:1": { novel: 1 } } },
        channels: { discord: { enabled: false, guilds }, telegram: { botToken: "not a token", dmPolicy: "open" } },
      },
    });
    const report = await old.run();

    expect(bySubject(report.leftBehind)).toMatchObject({
      "agents.list[1].novel": "Switchyard has no such setting.",
      "bindings[0]": says("no signal channel"),
      "bindings[1]": says("novel"),
      "bindings[2]": says('no agent "gone"'),
      "bindings[3].acp": says("no such setting"),
      "gateway.bind": says("tailnet"),
      "plugins.entries.voice": says("no plugins"),
      "channels.telegram.dmPolicy": says("anyone"),
    });
    expect(bySubject(report.warnings)).toMatchObject({
      "tools.byProvider": says("no longer holds"),
      "channels.telegram": says("not a valid"),
      "channels.discord.guilds.1": says("switched off"),
    });
    expect(old.settings().bindings).toEqual([{ agentId: "work", match: direct("1") }]);
    expect(old.settings().channels.discord.guilds).toEqual({
      1: { enabled: false },
      2: { users: ["5"] },
      3: { channels: { 4: { enabled: false } } },
    });
    expect(old.config().accounts).toEqual([]);
    expect(old.read("switchyard.yaml") + old.read(".env")).not.toContain("a-gateway-password");
  });
});

describe("secrets", () => {
  test("each kind lands in a private .env, and none in the configuration or the report", async () => {
    const provider = (apiKey: unknown) => ({ baseUrl: "http://127.0.0.1:1/v1", apiKey });
    const providers = {
      written: provider("hidden-written"),
      dotenv: provider("${FROM_FILE}"),
      block: provider({ source: "env", provider: "default", id: "FROM_BLOCK" }),
      named: provider("FROM_FILE"),
      file: provider({ source: "file", provider: "vault", id: "/a~1b/key" }),
      single: provider({ source: "file", provider: "one", id: "value" }),
      store: provider({ source: "store", provider: "default", id: "KEPT" }),
    };
    using old = openClawHome({
      "openclaw.json": {
        env: { vars: { FROM_BLOCK: "hidden-block", FROM_FILE: "hidden-loser" } },
        secrets: {
          providers: {
            vault: { source: "file", path: "/somewhere/else/.openclaw/vault.json" },
            one: { source: "file", path: "one.txt", mode: "singleValue" },
          },
        },
        models: { providers },
        agents: { entries: Object.fromEntries(Object.keys(providers).map((id) => [id, { model: `${id}/m` }])) },
        mcp: {
          servers: {
            notes: {
              command: "sh",
              args: ["--token", "hidden-flag", "${dir:-x}"],
              env: { PAT: "hidden-'#pat", MODE: "fast" },
            },
            web: { url: "http://127.0.0.1:1/?api_key=hidden-url", headers: { Authorization: "Bearer hidden-header" } },
          },
        },
      },
      ".env": "FROM_FILE=hidden-file\nOPENCLAW_PORT=1\n",
      "vault.json": { "a/b": { key: "hidden-pointer" } },
      "one.txt": "hidden-single\n",
    });
    const entry = { scope_kind: "team", name: "KEPT", value: "hidden-store", deleted_at_ms: null };
    old.database("state/openclaw.sqlite", { secret_store_entries: [entry] });
    const report = await old.run();

    const keys = [...old.config().agents.values()].map(({ models }) => models[0].provider.apiKey);
    expect(keys).toEqual(
      ["written", "file", "block", "file", "pointer", "single", "store"].map((end) => `hidden-${end}`),
    );
    const servers = JSON.stringify(old.config().agents.get("file"));
    for (const value of ["hidden-flag", "${dir:-x}", "hidden-'#pat", "hidden-url", "Bearer hidden-header"]) {
      expect(servers).toContain(value);
    }
    expect(old.settings().mcp.servers.notes.env.MODE).toBe("fast");
    expect(old.read("switchyard.yaml") + JSON.stringify(report)).not.toContain("hidden-");
    expect(statSync(`${old.home}/.env`).mode & 0o777).toBe(0o600);
    expect(report.leftBehind.map(({ subject }) => subject)).toEqual(["the variable OPENCLAW_PORT"]);
  });

  test("a secret's program is not run, and its account waits for the variable", async () => {
    using old = openClawHome({});
    old.write("openclaw.json", {
      secrets: { providers: { vault: { source: "exec", command: "/usr/bin/touch", args: [`${old.home}/ran`] } } },
      channels: { telegram: { botToken: { source: "exec", provider: "vault", id: "bot" } } },
      mcp: { servers: { notes: { command: "notes", env: { KEY: "${NOWHERE}" } } } },
    });
    const { leftBehind } = await old.run();

    expect(old.has("ran")).toBe(false);
    expect(bySubject(leftBehind)["channels.telegram.botToken"]).toContain("runs none");
    expect(old.settings().mcp.servers.notes.enabled).toBe(false);
    expect(old.config().accounts).toEqual([]);
    writeFileSync(`${old.home}/.env`, `TELEGRAM_BOT_TOKEN=${TOKEN}`);
    expect(old.config().accounts).toHaveLength(1);
  });

  test("an exported variable is used, named and not saved", async () => {
    using old = openClawHome({ "openclaw.json": { channels: { telegram: { botToken: "$BOT" } } } });
    const { moved, warnings } = await old.run({ env: { BOT: TOKEN } });
    expect(moved.accounts).toEqual(["telegram/default"]);
    expect(bySubject(warnings).BOT).toContain("exported");
    expect(old.read(".env")).toBe("");
  });

  test("API keys move from auth profiles, each agent's own stays its own, and logins are named", async () => {
    const key = (provider: string, value: string) => ({ type: "api_key", provider, key: value });
    const model = { primary: "openai-codex/gpt", fallbacks: ["cloud/m", "anthropic/claude", "groq/llama", "local/m"] };
    using old = openClawHome({
      "openclaw.json": {
        auth: { order: { anthropic: ["anthropic:second"] } },
        models: {
          providers: {
            cloud: { api: "bedrock-converse-stream", baseUrl: "http://127.0.0.1:1" },
            local: { api: "ollama", baseUrl: "http://127.0.0.1:2" },
          },
        },
        agents: { defaults: { model }, list: [{ id: "main" }, { id: "work" }] },
      },
      "agents/main/agent/auth-profiles.json": {
        profiles: {
          "anthropic:first": key("anthropic", "key-first"),
          "anthropic:second": key("anthropic", "key-second"),
          "anthropic:plan": { type: "token", provider: "anthropic", token: "login-token" },
          "openai-codex:me": { type: "oauth", provider: "openai-codex", access: "login-access" },
        },
      },
    });
    const shared = JSON.stringify({ profiles: { "groq:default": key("groq", "key-groq") } });
    old.database("state/openclaw.sqlite", {
      config_machine_state: [{ state_key: "authProfiles.store", value_json: shared }],
    });
    const own = JSON.stringify({ profiles: { "anthropic:manual": key("anthropic", "key-work") } });
    old.database("agents/work/agent/openclaw-agent.sqlite", { auth_profile_store: [{ store_json: own }] });
    const { leftBehind } = await old.run();

    const chainOf = (id: string) => old.config().agents.get(id)?.models ?? [];
    expect(chainOf("main").map(({ provider }) => provider.apiKey)).toEqual(["key-second", "key-groq", undefined]);
    expect(chainOf("work").map(({ provider }) => provider.apiKey)).toEqual(["key-work", "key-groq", undefined]);
    expect(chainOf("main")[2]?.provider).toMatchObject({ api: "openai-completions", baseUrl: "http://127.0.0.1:2/v1" });
    expect(old.read(".env")).not.toMatch(/key-work|login-/);
    expect(bySubject(leftBehind)).toMatchObject({
      "the auth profile anthropic:first": says("one key"),
      "the auth profile anthropic:plan": says("subscription"),
      "the auth profile openai-codex:me": says("subscription"),
      "the model openai-codex/gpt": says("no provider"),
      "models.providers.cloud": says("protocol"),
    });
  });
});
