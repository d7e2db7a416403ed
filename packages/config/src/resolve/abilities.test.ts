import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { testHome } from "../home.fixture.ts";

const env = { OPENAI_API_KEY: "key", ANTHROPIC_API_KEY: "key" };
const pair = (ops, defaults = {}, rest = {}) =>
  testHome({ agents: { defaults, entries: { main: { default: true }, ops } }, ...rest });
const agentsOf = (home) => [...home.config(env).agents.values()];

test("with nothing set, nothing calls a further model or server", () => {
  const home = testHome("{}");
  expect(home.config(env).agents.get("main")).toMatchObject({
    exec: { mode: "auto", allowlist: [], timeoutSeconds: 1800, env: {} },
    web: { search: undefined },
    mcpServers: [],
    skills: { folders: [join(home.path, "skills")], only: undefined },
    approvals: { tools: [], stages: [["owners"]], timeoutSeconds: 259_200 },
    compaction: { models: undefined, timeoutSeconds: 120, memoryFlush: true, pruneToolResults: true },
    memory: { embeddings: undefined, recall: undefined },
  });
});

test("an agent's list of skills replaces the default one, even when it is empty", () => {
  const home = pair({ skills: [] }, { skills: ["weather"] }, { skills: { load: { extraDirs: ["~/more"] } } });
  const folders = [join(home.path, "skills"), join(home.path, "../more")];
  expect(agentsOf(home).map((agent) => agent.skills)).toEqual([
    { folders, only: ["weather"] },
    { folders, only: [] },
  ]);
});

describe("approvals", () => {
  test("tools add up, and approvers are replaced", () => {
    const own = { tools: ["write"], approvers: ["tg:1001", ["Slack:u012ab3cd", "Owners"]] };
    const home = pair({ approvals: own }, {}, { approvals: { tools: ["exec"], timeoutSeconds: 60 } });
    expect(agentsOf(home).map((agent) => agent.approvals)).toEqual([
      { tools: ["exec"], stages: [["owners"]], timeoutSeconds: 60 },
      { tools: ["exec", "write"], stages: [["telegram:1001"], ["slack:U012AB3CD", "owners"]], timeoutSeconds: 60 },
    ]);
  });

  test.each([
    [{ approvers: [] }, "error 1 approvals.approvers"],
    [{ approvers: ["owners", []] }, "error 1 approvals.approvers[1]"],
    [{ approvers: ["1001"] }, "error 1 approvals.approvers[0]"],
    [{ approvers: [["owners", "telegram:*"]] }, "error 1 approvals.approvers[0][1]"],
    [{ approvers: ["telegram:@ada"] }, "warning 1 approvals.approvers[0]"],
    [{ tools: ["exce"] }, "warning 1 approvals.tools[0]"],
  ])("%j is reported once", (approvals, fault) => expect(pair({}, {}, { approvals }).faults()).toEqual([fault]));
});

test("compaction is inherited key by key", () => {
  const defaults = { contextTokens: 50_000, compaction: { model: "openai/small", memoryFlush: { enabled: false } } };
  const [, ops] = agentsOf(pair({ compaction: { keepRecentTokens: 900 }, contextPruning: { mode: "off" } }, defaults));
  expect(ops.compaction).toMatchObject({
    models: [{ ref: "openai/small" }],
    keepRecentTokens: 900,
    memoryFlush: false,
    pruneToolResults: false,
    contextTokens: 50_000,
  });
});

test.each([
  [{ model: "openai/embed" }, "openai/embed", []],
  [{ provider: "openai", model: "embed" }, "openai/embed", []],
  [{ provider: "openai", model: "maker/embed" }, "openai/maker/embed", []],
  [{ enabled: false, model: "openai/embed" }, undefined, []],
  [{ provider: "local", model: "embed" }, undefined, ["warning 1 agents.defaults.memorySearch.provider"]],
  [{ model: "anthropic/embed" }, undefined, ["error 1 agents.defaults.memorySearch.model"]],
])("memorySearch %j", (memorySearch, ref, faults) => {
  const home = pair({}, { memorySearch });
  expect(home.load(env).config?.agents.get("ops").memory.embeddings?.ref).toBe(ref);
  expect(home.faults(env)).toEqual(faults);
});

describe("recall", () => {
  const recallsOf = (home) => agentsOf(home).map((agent) => agent.memory.recall);

  test("has its defaults, and an agent can switch it off", () => {
    expect(recallsOf(pair({ activeMemory: { mode: "off" } }, { activeMemory: { enabled: true } }))).toEqual([
      {
        mode: "escalate",
        queryMode: "recent",
        inGroups: false,
        inDirectChats: true,
        timeoutMs: 15_000,
        maxSummaryChars: 220,
      },
      undefined,
    ]);
  });

  test("as OpenClaw's plugin, serves the agents that it lists", () => {
    const config = { agents: ["ops"], queryMode: "full", allowedChatTypes: ["channel"], model: "openai/small" };
    expect(recallsOf(pair({}, {}, { plugins: { entries: { "active-memory": { config } } } }))).toMatchObject([
      undefined,
      { queryMode: "recent", inGroups: true, inDirectChats: false, models: [{ ref: "openai/small" }] },
    ]);
  });
});

test("OpenClaw's other keys in these sections are warnings, as is a place's tools", () => {
  const home = testHome(`agents:
  defaults:
    compaction: { mode: safeguard }
    memorySearch: { sync: { watch: true } }
  list: [{ id: main, tools: { web: { fetch: { maxChars: 9 } } }, mcp: { sessionIdleTtlMs: 9 } }]
approvals: { exec: { enabled: true } }
skills: { entries: { weather: {} } }
plugins:
  entries:
    voice-call: { enabled: true }
    active-memory: { config: { agents: [main], promptStyle: balanced } }
channels: { telegram: { botToken: "1:a", allowFrom: [1], groups: { "-100": { tools: { deny: [exec] } } } } }
`);
  const ignored = home.load().diagnostics.map(({ severity, key }) => `${severity} ${key.split(".").at(-1)}`);
  const keys = "mode sync maxChars sessionIdleTtlMs exec entries voice-call promptStyle tools".split(" ");
  expect(ignored).toEqual(keys.map((key) => `warning ${key}`));
});
