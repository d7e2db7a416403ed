import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ConfigEditor, LiveConfig } from "../index.ts";
import { testHome } from "../home.fixture.ts";

const URL = "https://mcp.example.com/mcp";

test("each agent has the servers meant for it, and only its own entries see its own variables", () => {
  const env = { WHO: "${WHO}" };
  const servers = {
    all: { command: "run", env },
    some: { url: URL, agents: ["OPS"] },
    off: { enabled: false, command: "${UNSET}" },
    docs: { url: URL, transport: "sse", toolFilter: { exclude: "drop_*" }, timeoutSeconds: 5 },
  };
  const own = { docs: { enabled: false }, mine: { command: "run", args: ["--port", 80], env, cwd: "work" } };
  const home = testHome(
    { mcp: { servers }, agents: { entries: { main: { default: true }, ops: { mcp: { servers: own } } } } },
    { ".env": "WHO=shared", "agents/ops/agent/.env": "WHO=ops" },
  );
  const [main, ops] = [...home.config().agents.values()].map((agent) => agent.mcpServers);

  expect(home.faults()).toEqual([]);
  expect(main).toMatchObject([
    { name: "all", timeoutSeconds: 120 },
    { name: "docs", transport: { kind: "sse" }, toolFilter: { exclude: ["drop_*"] }, timeoutSeconds: 5 },
  ]);
  expect(ops).toMatchObject([
    { name: "all", transport: { env: { WHO: "shared" } } },
    { name: "some", transport: { kind: "streamable-http", url: URL } },
    { name: "mine", transport: { args: ["--port", "80"], env: { WHO: "ops" }, cwd: join(home.path, "work") } },
  ]);
});

test("a login in the address becomes a header", () => {
  const home = testHome({ mcp: { servers: { a: { url: "https://ada:p%40ss@mcp.example.com/mcp" } } } });
  expect(home.config().agents.get("main").mcpServers[0].transport).toEqual({
    kind: "streamable-http",
    url: URL,
    headers: { Authorization: `Basic ${btoa("ada:p@ss")}` },
  });
});

test("every fault is reported at its own line and key", () => {
  const home = testHome(`mcp:
  servers:
    two__parts: { command: run }
    with.dot: { command: run }
    neither: {}
    both: { command: run, url: "${URL}" }
    mixed: { command: run, transport: sse }
    address: { url: mcp.example.com }
    Address: { url: "\${UNSET}" }
    header: { url: "${URL}", headers: { "A(": b, C: é } }
    variable: { command: run, env: { 1A: b } }
    stray: { url: "${URL}", env: { A: b }, agents: [nobody], oauth: {} }
`);
  expect(home.faults().map((fault) => fault.replace("mcp.servers.", ""))).toEqual([
    "error 3 two__parts",
    "error 4 with.dot",
    "error 5 neither.command",
    "error 6 both.command",
    "error 7 mixed.transport",
    "error 8 address.url",
    "error 9 Address",
    "error 9 Address.url",
    "error 10 header.headers.A(",
    "error 10 header.headers.C",
    "error 11 variable.env.1A",
    "warning 12 stray.oauth",
    "warning 12 stray.env",
    "warning 12 stray.agents[0]",
  ]);
});

test("secrets that are written out are known and masked, and plain values are neither", () => {
  const saved = `tools:
  web: { search: { apiKey: hush-search } }
  exec: { env: { GITHUB_PAT: hush-exec, DATABASE: "postgres://ada:hush-database@db/app", EDITOR: some-long-editor } }
mcp:
  servers:
    program:
      command: run
      args: [--api-key, hush-flag, --token=hush-joined, --header, "Authorization: Bearer hush-argument"]
      env: { A_TOKEN: hush-named, LICENCE: hush-unnamed-1, NODE_ENV: production, DATA: /srv/shared/data }
    remote:
      url: https://ada:hush-login@mcp.example.com/hush-in-the-path-0123456/mcp?api_key=hush-query
      headers: { X-Auth: Token hush-header, X-Team: hush-unnamed-2, Accept: application/json }
acp:
  harnesses:
    claude: { env: { LICENCE: hush-unnamed-3 } }
`;
  const home = testHome(saved);
  const live = LiveConfig.open({ home: home.path, env: {} });
  onTestFinished(() => live.close());
  const editor = new ConfigEditor({ home: home.path, env: {}, live, onSavedOnDisk() {}, onSecretsSavedOnDisk() {} });
  const shown = editor.get();

  expect(live.current.secrets).toEqual(expect.arrayContaining(saved.match(/hush[\w-]+/g)));
  expect(JSON.stringify(shown)).not.toContain("hush");
  for (const plain of ["some-long-editor", "production", "/srv/shared/data", "application/json", "mcp.example.com"]) {
    expect(shown.text).toContain(plain);
    expect(live.current.secrets).not.toContain(plain);
  }

  // Once a server is switched off its secrets are no longer in use, and the old text still holds them.
  const edited = shown.text.replace("command: run", "command: run\n      enabled: false");
  expect(editor.apply(edited, shown.version, "ada")).toMatchObject({ applied: true });
  expect(live.current.secrets).not.toContain("hush-unnamed-1");
  expect(JSON.stringify(editor.get())).not.toContain("hush");
});
