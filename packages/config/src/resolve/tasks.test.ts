import { join } from "node:path";
import { expect, test } from "vitest";
import { testHome } from "../home.fixture.ts";

const namesOf = (harnesses) => harnesses.map(({ name }) => name);

test("budgets merge limit by limit; unlimited lifts one, and 0 stays", () => {
  const config = testHome(`
budget: { day: { usd: 50, tokens: 1_000_000 } }
agents:
  defaults:
    budget: { run: { usd: 0.5 }, project: { steps: unlimited }, day: { steps: 1 } }
  list:
    - { id: a, default: true }
    - { id: b, budget: { run: { steps: 0, usd: false }, day: { usd: Unlimited, seconds: 1.5 } } }
`).config();

  expect(config.budget).toEqual({ day: { usd: 50, tokens: 1e6 } });
  expect([...config.agents.values()].map(({ budget }) => budget)).toStrictEqual([
    { run: { steps: 200, usd: 0.5 }, project: { usd: 10 }, day: { steps: 1, usd: 20 } },
    { run: { steps: 0 }, project: { usd: 10 }, day: { steps: 1, seconds: 1.5 } },
  ]);
});

test.each(["true", "-1", "1.5", "lots"])("%s is no number of steps", (steps) => {
  const { diagnostics } = testHome(`budget: { day: { steps: ${steps} } }`).load();
  expect(diagnostics).toMatchObject([
    { severity: "error", key: "budget.day.steps", message: expect.stringMatching(/whole number.*unlimited/) },
  ]);
});

test("supervision is set key by key, and a stall limit of 0 is none", () => {
  const defaults = { subagents: { fanOut: "explicit", restartBudget: { windowSeconds: 0.5 }, stallSeconds: 0.25 } };
  const list = [{ id: "main", subagents: { restartBudget: { count: 0 }, stallInToolSeconds: 0 } }];
  expect(testHome({ agents: { defaults, list } }).config().agents.get("main").subagents).toMatchObject({
    fanOut: "explicit",
    restartBudget: { count: 0, windowSeconds: 0.5 },
    stall: { seconds: 0.25, inToolSeconds: Infinity },
  });
});

test("harnesses are allowed by name, the default first, and their secrets are known", () => {
  const file = {
    acp: {
      allowedAgents: ["gemini", "Mine", "kimi"],
      defaultAgent: "mine",
      harnesses: { mine: { command: "mine-acp", env: { ACCESS: "x9Qk2LmZ7pWv41" } }, gemini: { env: { A: "${B}" } } },
    },
    agents: { entries: { a: { default: true }, b: { subagents: { allowHarnesses: ["codex"] } } } },
  };
  const home = testHome(file);
  const { agents, secrets } = home.config({ B: "b" });

  expect(namesOf(agents.get("a").harnesses)).toEqual(["mine", "gemini"]);
  expect(agents.get("a").harnesses[1]).toEqual({ name: "gemini", command: "gemini", args: ["--acp"], env: { A: "b" } });
  expect(namesOf(agents.get("b").harnesses)).toEqual(["codex"]);
  expect(secrets).toContain("x9Qk2LmZ7pWv41");
  expect(home.faults({ B: "b" })).toEqual(["warning 1 acp.allowedAgents"]);

  const off = testHome({ ...file, acp: { ...file.acp, enabled: false } }).config({ B: "b" });
  expect([...off.agents.values()].flatMap(({ harnesses }) => harnesses)).toEqual([]);
});

test("a binding of type acp reaches an agent that a harness works for", () => {
  const home = testHome({
    agents: { entries: { a: { default: true }, b: { runtime: { type: "acp", acp: { agent: "codex", cwd: "app" } } } } },
    bindings: [{ type: "acp", agentId: "b", match: { channel: "telegram" } }],
    channels: { telegram: { botToken: "1:a" } },
  });
  const { agents, router } = home.config();

  expect(home.faults()).toEqual([]);
  expect(agents.get("a")).toMatchObject({ harness: undefined, harnesses: [] });
  expect(agents.get("b").harness).toMatchObject({
    command: "codex-acp",
    cwd: join(home.path, "agents/b/workspace/app"),
  });
  expect(router.explain({ channel: "telegram", peer: { kind: "direct", id: "1" } }).agentId).toBe("b");
});

test.each([
  [{ type: "acp" }, "error 1 agents.entries.a.runtime.type"],
  [{ type: "acp", acp: { agent: "claud" } }, "error 1 agents.entries.a.runtime.acp.agent"],
  [{ type: "acp", acp: { agent: "claude", cwd: "../agent" } }, "error 1 agents.entries.a.runtime.acp.cwd"],
  [{ acp: { agent: "claude" } }, "warning 1 agents.entries.a.runtime.acp"],
])("the runtime %j is reported", (runtime, fault) => {
  expect(testHome({ agents: { entries: { a: { runtime } } } }).faults()).toEqual([fault]);
});

test("a harness that is not built in needs a command, and an MCP server's name begins with a letter", () => {
  const home = testHome({ acp: { harnesses: { mine: {} } }, mcp: { servers: { "1password": { command: "op" } } } });
  expect(home.faults().toSorted()).toEqual(["error 1 acp.harnesses.mine.command", "error 1 mcp.servers.1password"]);
});

test("a shared folder that an agent can write to is reported", () => {
  const home = testHome({
    skills: { load: { extraDirs: ["elsewhere", "agents/main/workspace/shared"] } },
    specialists: { extraDirs: ["agents", "agents/main/workspace-2"] },
  });
  expect(home.faults()).toEqual(["warning 1 skills.load.extraDirs[1]", "warning 1 specialists.extraDirs[0]"]);
});
