import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { testHome } from "../home.fixture.ts";

const pair = (main, ops = {}, defaults = {}) => ({
  agents: { defaults, entries: { main: { default: true, ...main }, ops } },
});

describe("exec", () => {
  test("an agent's setting replaces the global one, key by key", () => {
    const exec = { mode: "ask", allowlist: ["ls"], timeoutSec: 60, env: { LANG: "C" } };
    const own = { mode: "allowlist", env: { DEPLOY_TOKEN: "${TOKEN}" } };
    const home = testHome(
      { tools: { exec }, ...pair({}, { tools: { exec: own } }) },
      { "agents/ops/agent/.env": "TOKEN=token-of-ops" },
    );
    const { agents, secrets } = home.config();

    expect(agents.get("main").exec).toEqual({ mode: "ask", allowlist: ["ls"], timeoutSeconds: 60, env: { LANG: "C" } });
    expect(agents.get("ops").exec).toEqual({
      mode: "allowlist",
      allowlist: ["ls"],
      timeoutSeconds: 60,
      env: { DEPLOY_TOKEN: "token-of-ops" },
    });
    expect(secrets).toEqual(["token-of-ops"]);
  });

  test.each(["deny", "allowlist", "ask", "auto"])("a global %s holds for an agent that asks for more", (mode) => {
    const home = testHome({ tools: { exec: { mode } }, ...pair({ tools: { exec: { mode: "full" } } }) });
    expect(home.config().agents.get("main").exec.mode).toBe(mode);
    expect(home.faults()).toEqual(["warning 1 agents.entries.main.tools.exec.mode"]);
  });

  test("an agent may choose any mode where no global one is written", () => {
    const { agents } = testHome(pair({ tools: { exec: { mode: "full" } } })).config();
    expect([agents.get("main").exec.mode, agents.get("ops").exec.mode]).toEqual(["full", "auto"]);
  });

  test("an agent's allowlist only narrows one that the global mode rests on", () => {
    const own = { tools: { exec: { allowlist: ["ls -l", "lsof", "bash"] } } };
    const home = testHome({ tools: { exec: { mode: "allowlist", allowlist: ["ls", "df"] } }, ...pair(own) });
    expect(home.config().agents.get("main").exec.allowlist).toEqual(["ls -l"]);
    expect(home.faults()).toEqual(["warning 1 agents.entries.main.tools.exec.allowlist"]);
  });

  test.each([
    [{}, "auto", ["ls"]],
    [{ security: "deny", ask: "always" }, "deny", []],
    [{ security: "full", ask: "always" }, "ask", []],
    [{ security: "full", ask: "off" }, "full", ["ls"]],
    [{ security: "allowlist", ask: "on-miss" }, "ask", ["ls"]],
    [{ security: "allowlist" }, "allowlist", ["ls"]],
    [{ ask: "off" }, "allowlist", ["ls"]],
    [{ mode: "ask", security: "full" }, "ask", ["ls"]],
  ])("%j means %s", (written, mode, allowlist) => {
    const { agents } = testHome({ tools: { exec: { ...written, allowlist: ["ls"] } } }).config();
    expect(agents.get("main").exec).toMatchObject({ mode, allowlist });
  });
});

describe("sandbox", () => {
  test.each([
    ["{}", { mode: "auto", network: false, workspaceAccess: "rw", binds: [] }, 0],
    ["{ mode: off }", { mode: "off" }, 0],
    ["{ mode: false }", { mode: "off" }, 0],
    ["{ mode: non-main }", { mode: "all" }, 1],
    ["{ docker: { network: none, image: debian } }", { network: false }, 1],
    ["{ docker: { network: bridge }, workspaceAccess: ro }", { network: true, workspaceAccess: "ro" }, 0],
  ])("%s", (written, sandbox, warnings) => {
    const home = testHome(`agents: { defaults: { sandbox: ${written} } }`);
    expect(home.config().agents.get("main").sandbox).toMatchObject(sandbox);
    expect(home.faults()).toHaveLength(warnings);
  });

  test("a bind is read-only unless it says otherwise", () => {
    const home = testHome(pair({ sandbox: { binds: ["/srv/a", "/srv/b:ro", "~/c/:rw"] } }));
    expect(home.config().agents.get("main").sandbox.binds).toEqual([
      { path: "/srv/a", isWritable: false },
      { path: "/srv/b", isWritable: false },
      { path: join(home.path, "../c"), isWritable: true },
    ]);
  });

  test.each([
    ["/", "holds the gateway's home"],
    ["~/home", "is the gateway's home"],
    ["~/home/skills:rw", "lies inside the gateway's home"],
    ["~/link/notes", 'lies inside the workspace of "ops"'],
    ["~/outside", 'holds the workspace of "ops"'],
    ["~/keys", 'is the agentDir of "ops"'],
    ["data", "not one absolute path"],
    ["/srv/a:/mnt/a:ro", "not one absolute path"],
  ])("the bind %s is refused", (bind, reason) => {
    const home = testHome(pair({ sandbox: { binds: [bind] } }, { workspace: "~/outside/ops", agentDir: "~/keys" }));
    symlinkSync("outside/ops", join(home.path, "../link"));
    expect(home.load().diagnostics).toMatchObject([
      { severity: "error", key: "agents.entries.main.sandbox.binds[0]", message: expect.stringContaining(reason) },
    ]);
  });

  test("an agent's own workspace may be bound for it, and not for all", () => {
    const sandbox = { binds: ["~/ops/cache"] };
    expect(testHome(pair({}, { workspace: "~/ops", sandbox })).faults()).toEqual([]);
    expect(testHome(pair({}, { workspace: "~/ops" }, { sandbox })).faults()).toEqual([
      "error 1 agents.defaults.sandbox.binds[0]",
    ]);
  });
});
