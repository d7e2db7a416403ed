import { chmodSync, existsSync, lstatSync, readFileSync, statSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { testHome } from "../home.fixture.ts";
import {
  addAgent,
  addBinding,
  bindingsRemoverAt,
  changeConfig,
  exportAgent,
  getSetting,
  importAgent,
  readPortable,
  removeAgent,
  renderPortable,
  setSetting,
  unsetSetting,
} from "./index.ts";

function open(config, others = {}) {
  const home = testHome(config, others);
  const origin = { home: home.path, env: {} };
  const file = join(home.path, "switchyard.yaml");
  const change = (edit) => changeConfig(origin, edit);
  return {
    home,
    origin,
    file,
    change,
    text: () => readFileSync(file, "utf8"),
    get: (key) => getSetting(origin, key),
    set: (key, value) => change((draft) => setSetting(draft, key, value)),
  };
}

const TEAM = `agents:
  entries:
    main: { default: true, subagents: { allowAgents: [ops, main] } }
    # On call
    ops:
      name: Ops
bindings:
  - agentId: Ops
    match: { channel: admin }
mcp:
  servers:
    deploy: { command: deploy, agents: ops }
`;

describe("a change", () => {
  test("that brings an error is refused, and one to a faulty file may mend part of it", () => {
    const { set, text } = open("gateway: { port: x }\nlogging: { level: y }\n");
    expect(() => set("agents.defaults.maxConcurrent", "many")).toThrow("a whole number");
    expect(text()).toBe("gateway: { port: x }\nlogging: { level: y }\n");
    expect(set("gateway.port", "1")).toMatchObject({ config: undefined, diagnostics: [{ key: "logging.level" }] });
    expect(set("logging.level", "WARN").config?.logging.level).toBe("warn");
  });

  test("keeps a link and the mode, and takes over a lock that a dead process left", () => {
    const { home, file, set } = open(undefined, { ".env": "" });
    const real = home.write("../real.yaml", "{}\n");
    chmodSync(real, 0o640);
    symlinkSync(real, file);
    utimesSync(home.write("../real.yaml.lock", ""), 1, 1);
    set("gateway.port", "1");
    expect([lstatSync(file).isSymbolicLink(), statSync(real).mode & 0o777]).toEqual([true, 0o640]);
    expect([readFileSync(real, "utf8"), existsSync(`${real}.lock`)]).toEqual(["gateway:\n  port: 1\n", false]);
  });

  test("is redone on what someone saved meanwhile, and still removes the binding that was meant", () => {
    const binding = (id) => `  - { agentId: main, match: { channel: admin, teamId: ${id} } }\n`;
    const { change, text } = open(`bindings:\n${binding("a")}${binding("b")}${binding("c")}`);
    const remove = bindingsRemoverAt([1]);
    let attempts = 0;
    change((draft) => {
      if (attempts++ === 0) change(bindingsRemoverAt([0]));
      return remove(draft);
    });
    expect(text()).toBe(`bindings:\n${binding("c")}`);
  });
});

describe("a key", () => {
  test.each([
    ["channels.discord.allowFrom", "1100000000000000001,007", ["1100000000000000001", "007"]],
    ["channels.discord.allowFrom", "[1100000000000000001]", ["1100000000000000001"]],
    ["channels.discord.enabled", "Off", false],
    ["agents.main.name", "[1.10]: # yes", "[1.10]: # yes"],
    ["agents.main.timeoutSeconds", "1_000", 1000],
    ["agents.main.groupChat.mentionPatterns", "a{1,2}", ["a{1,2}"]],
    ["agents.defaults.model", "{ Primary: demo }", { primary: "demo" }],
    ["session.identityLinks.j.doe", "telegram:1", ["telegram:1"]],
    ["models.providers.corp.example.baseUrl", "http://corp.test", "http://corp.test"],
  ])("%s reads %s by its type", (key, typed, value) => {
    const { get, set } = open("channels: { discord: { enabled: false } }\n");
    set(key, typed);
    expect(get(key)).toMatchObject({ value, source: "file" });
  });

  test("that is unset takes its emptied sections along, but no comment and no name that declares something", () => {
    const saved = "gateway:\n  # port: 1\nagents:\n  entries:\n    ops:\n";
    const { set, change, text } = open(saved);
    for (const key of ["gateway.auth.token", "agents.ops.subagents.model", "kanban.triageAgent"]) {
      set(key, key.endsWith("model") ? "demo" : "ops");
      change((draft) => unsetSetting(draft, key));
    }
    expect(text()).toBe(saved);
  });

  test("says where its value comes from", () => {
    const { get, change } = open("agents:\n  defaults: { timeoutSeconds: 5 }\n");
    expect(get("agents.main.timeoutSeconds")).toMatchObject({ value: 5, from: "agents.defaults.timeoutSeconds" });
    change((draft) => unsetSetting(draft, "agents.defaults.timeoutSeconds"));
    expect(get("agents.main.timeoutSeconds")).toMatchObject({ value: 3600, source: "default" });
    expect(() => get("gateway.prot")).toThrow('Did you mean "port"?');
  });

  test("with a secret brings a warning, and is never shown", () => {
    const { get, set } = open("Gateway: { Auth: { ReadToken: '${READ}' } }\n", { ".env": "READ=only-reading" });
    expect(set("gateway.auth.token", "hunter2").diagnostics).toMatchObject([
      { remedy: expect.stringContaining(".env") },
    ]);
    expect(get("gateway.auth").value).toEqual({ readToken: "${READ}", token: "[redacted]" });
    expect(() => set("gateway.auth.token", "[redacted]")).toThrow("mask");
  });
});

describe("agents", () => {
  test("the first that is added leaves main the default", () => {
    const { change, text } = open("# Mine\n{}\n");
    change((draft) => addAgent(draft, "Ops", { name: "Ops" }));
    expect(text()).toBe(
      "# Mine\nagents:\n  list:\n    - id: main\n      default: true\n    - id: ops\n      name: Ops\n",
    );
  });

  test("a new default does not inherit the old one's workspace", () => {
    const { change, home } = open("agents:\n  defaults: { workspace: old }\n  entries:\n    a:\n");
    const workspaces = () =>
      [...home.config().agents.values()].map(({ workspace }) => workspace.slice(home.path.length));
    change((draft) => addAgent(draft, "b", { default: true }));
    expect([home.config().defaultAgentId, ...workspaces()]).toEqual(["b", "/old", "/agents/b/workspace"]);

    home.write(
      "switchyard.yaml",
      "agents:\n  defaults: { workspace: old }\n  entries: { a: { default: yes }, b: {} }\n",
    );
    expect(() => change((draft) => removeAgent(draft, "a", {}))).toThrow("--new-default b");
    change((draft) => removeAgent(draft, "a", { newDefault: "b" }));
    expect(workspaces()).toEqual(["/agents/b/workspace"]);
  });

  test("one that is named elsewhere goes only with those keys, and its server is not opened to all", () => {
    const { change, text, get } = open(TEAM);
    expect(() => change((draft) => removeAgent(draft, "ops", {}))).toThrow(/allowAgents\[0\]\s+bindings\[0\]\s+mcp/);
    change((draft) => removeAgent(draft, "ops", { withReferences: true }));
    expect(text()).not.toMatch(/ops/i);
    expect(get("mcp.servers.deploy.agents").value).toEqual([]);
  });
});

test("a binding that never wins brings a warning, and a repeated one changes nothing", () => {
  const { change } = open(TEAM);
  expect(change((draft) => addBinding(draft, "ops", { channel: "admin" }))).toMatchObject({ isChanged: false });
  expect(change((draft) => addBinding(draft, "main", { channel: "admin" })).diagnostics).toMatchObject([
    { key: "bindings[1]", message: expect.stringContaining("can never win") },
  ]);
  expect(() => change((draft) => addBinding(draft, "nobody", { channel: "slack" }))).toThrow("no agent");
});

describe("an exported agent", () => {
  const WORKSPACE = "agents/ops/workspace";
  const image = Buffer.from([0x89, 0, 0xff]);
  const source = () =>
    open(
      "agents:\n  list:\n    - id: ops\n      mcp: { servers: { ci: { command: ci, env: { CI_TOKEN: hunter2-ci } } } }\n",
      {
        ".env": "DEPLOY_KEY=hunter2-deploy",
        "agents/ops/agent/.env": "OPENAI_API_KEY=hunter2-own",
        [`${WORKSPACE}/AGENTS.md`]: "Deploy with hunter2-deploy.\n",
        [`${WORKSPACE}/MEMORY.md`]: "A private fact.\n",
        [`${WORKSPACE}/skills/ship/.env`]: "KEY=hunter2-skill",
        [`${WORKSPACE}/skills/ship/logo.png`]: image,
      },
    );

  test("holds no secret, and no memory unless asked", () => {
    const { origin, home } = source();
    symlinkSync(join(home.path, WORKSPACE, "MEMORY.md"), join(home.path, WORKSPACE, "skills/ship/link.md"));
    expect(renderPortable(exportAgent(origin, "ops").portable)).not.toMatch(/hunter2|private/);
    expect(renderPortable(exportAgent(origin, "ops", { withMemory: true }).portable)).toContain("A private fact.");
  });

  test("is added elsewhere once it is trusted and its variables are set", () => {
    const { origin, home } = open("{}");
    const portable = readPortable(
      home.write("../ops.yaml", renderPortable(exportAgent(source().origin, "ops").portable)),
    );
    const add = (isTrusted) => importAgent(origin, portable, { entry: {}, isTrusted });
    expect(() => add(false)).toThrow("sets mcp");
    expect(() => add(true)).toThrow("AGENT_OPS_MCP_SERVERS_CI_ENV_CI_TOKEN is not set");
    home.write(".env", "AGENT_OPS_MCP_SERVERS_CI_ENV_CI_TOKEN=mine");
    expect([...add(true).config.agents.keys()]).toEqual(["main", "ops"]);
    expect(readFileSync(join(home.path, WORKSPACE, "skills/ship/logo.png"))).toEqual(image);
    expect(readFileSync(join(home.path, WORKSPACE, "AGENTS.md"), "utf8")).toBe("Deploy with [redacted].\n");
  });

  test.each(["../x", "skills/../../x", "/etc/x", "skills/..\\x", "notes.md"])("may not bring the file %s", (path) => {
    const file = testHome().write("a.yaml", { format: "switchyard-agent/1", id: "a", agent: {}, files: [{ path }] });
    expect(() => readPortable(file)).toThrow("inside a workspace");
  });
});
