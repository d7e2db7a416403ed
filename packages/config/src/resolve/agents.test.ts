import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { testHome } from "../home.fixture.ts";

const pair = (main, ops, defaults = {}) => ({
  agents: { defaults, entries: { main: { default: true, ...main }, ops } },
});

test("an agent's own settings win over the defaults, key by key", () => {
  const defaults = {
    workspace: "~/work",
    userTimezone: "Asia/Tokyo",
    subagents: { maxConcurrent: 3, maxSpawnDepth: 2 },
  };
  const ops = { timezone: "Europe/Paris", agentDir: "ops", subagents: { allowAgents: ["MAIN"], runTimeoutSeconds: 0 } };
  const home = testHome(pair({}, ops, defaults));
  const { agents, maxConcurrent } = home.config();

  expect(maxConcurrent.children).toBe(3);
  expect(agents.get("main")).toMatchObject({ workspace: join(home.path, "../work"), timeZone: "Asia/Tokyo" });
  expect(agents.get("ops")).toMatchObject({
    workspace: join(home.path, "agents/ops/workspace"),
    agentDir: join(home.path, "ops"),
    timeZone: "Europe/Paris",
    subagents: { allowAgents: ["main"], maxSpawnDepth: 2, maxConcurrent: undefined, runTimeoutSeconds: Infinity },
  });
});

test("an agent's profile replaces the global one, while allow and deny lists stack", () => {
  const tools = { profile: "minimal", deny: ["edit"], subagents: { tools: { deny: ["write"] } } };
  const { agents } = testHome({ tools, ...pair({}, { tools: { profile: "coding", allow: ["read"] } }) }).config();

  expect(agents.get("main")?.toolRules).toEqual([{ profile: "minimal" }, { deny: ["edit"] }]);
  expect(agents.get("ops")?.toolRules).toEqual([{ profile: "coding" }, { deny: ["edit"] }, { allow: ["read"] }]);
  expect(agents.get("ops")?.childToolRules).toEqual([{ deny: ["write"] }]);
});

test.each([
  ["no default among several", [{ id: "a" }, { id: "b" }], "error 1 agents.list"],
  ["two defaults", ["a", "b"].map((id) => ({ id, default: true })), "error 1 agents.list[1].default"],
  ["one id twice", [{ id: "My Bot" }, { id: "my-bot" }], "error 1 agents.list[1]"],
  ["an id of symbols", [{ id: "?!" }], "error 1 agents.list[0]"],
  [
    "allow beside alsoAllow",
    [{ id: "a", tools: { allow: "read", alsoAllow: "write" } }],
    "error 1 agents.list[0].tools.alsoAllow",
  ],
  [
    "an unknown agent to spawn",
    [{ id: "a", subagents: { allowAgents: "b" } }],
    "warning 1 agents.list[0].subagents.allowAgents[0]",
  ],
])("%s is reported", (_, list, fault) => {
  expect(testHome({ agents: { list } }).faults()).toEqual([fault]);
});

describe("folders", () => {
  test.each([
    ["coinciding workspaces", { workspace: "w" }, { workspace: "./w/" }, "same folder"],
    ["nested workspaces", { workspace: "w/inner" }, { workspace: "w" }, "lies inside"],
    ["a shared agentDir", { agentDir: "d" }, { agentDir: "d" }, "same folder"],
    ["a workspace around another's agentDir", {}, { workspace: "agents/main" }, "lies inside"],
    ["a workspace around its own agentDir", {}, { workspace: "w", agentDir: "w/keys" }, "lies inside"],
    ["a workspace around the home", {}, { workspace: "~/" }, "contains the home"],
    ["a file as a workspace", {}, { workspace: "notes.txt" }, "is a file"],
  ])("%s is an error", (_, main, ops, words) => {
    const { config, diagnostics } = testHome(pair(main, ops), { "notes.txt": "" }).load();
    expect(config).toBeUndefined();
    expect(diagnostics[0]).toMatchObject({ key: expect.stringMatching(/workspace|agentDir/) });
    expect(diagnostics[0].message).toContain(words);
  });

  test("links are followed, even to a folder that is yet to be made", () => {
    const home = testHome(pair({ workspace: "real" }, { workspace: "link/inner" }));
    symlinkSync("real", join(home.path, "link"));
    expect(home.faults()).toEqual(["error 1 agents.entries.ops.workspace"]);
    mkdirSync(join(home.path, "real"));
    expect(home.faults()).toEqual(["error 1 agents.entries.ops.workspace"]);
  });

  test("names that only begin alike do not nest", () => {
    const config = pair({ workspace: "workspace" }, { workspace: "workspace-ops" }, { workspace: "workspace" });
    expect(testHome(config).faults()).toEqual([]);
  });
});
