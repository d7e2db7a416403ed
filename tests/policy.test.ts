import { existsSync } from "node:fs";
import { join } from "node:path";
import { startYard, type Yard } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { bindUser, put, reconfigure, withAgents } from "./home.fixture.ts";
import { answer, asked, call, said, taskOf, useTool } from "./scripts.ts";

const REFUSAL = "policy does not allow";

async function offeredTo(yard: Yard, userId: number) {
  const text = `request ${yard.model.requests.length} of ${userId}`;
  yard.user(userId).says(text);
  const { tools } = await asked(yard, (request) => said(request) === text);
  return tools.toSorted();
}

test("a profile is where the tools start, and the global lists still narrow it", async () => {
  const agents = {
    main: {},
    coder: { tools: { profile: "coding" } },
    reader: { tools: { profile: "minimal", alsoAllow: ["read", "write"] } },
  };
  await using yard = await startYard({
    script: answer,
    config(config, yard) {
      withAgents(agents)(config, yard);
      config.tools = { profile: "messaging", deny: ["write", "session_status"] };
      config.bindings = [bindUser("coder", 2), bindUser("reader", 3)];
    },
  });
  const [main, coder] = [await offeredTo(yard, 1), await offeredTo(yard, 2)];

  expect(main).toEqual(expect.arrayContaining(["message", "sessions_spawn"]));
  expect(coder).toEqual(expect.arrayContaining(["read", "exec", "sessions_spawn"]));
  expect(main.filter((name) => ["read", "exec"].includes(name))).toEqual([]);
  expect(coder.filter((name) => ["message", "write", "edit"].includes(name))).toEqual([]);
  expect(await offeredTo(yard, 3)).toEqual(["read"]);
  expect(await useTool(yard, 1, "exec", { command: "echo ran" })).toContain(REFUSAL);
});

test("each level only narrows, both in what is offered and in what runs", async () => {
  // Every level denies one tool more, and tries to get back all that the levels before it took.
  const level = (...deny: string[]) => ({ allow: ["*"], deny });
  const tools = {
    allow: ["group:fs", "sessions_sp*"],
    deny: ["GREP"],
    toolsBySender: { "telegram:2": level("ls") },
    subagents: { tools: level("edit") },
  };
  const own = { ...level("find"), toolsBySender: { "2": level("write") }, subagents: { tools: level("read") } };
  await using yard = await startYard({
    script(request) {
      const task = taskOf(request);
      if (!task) return answer(request);
      return request.lastToolResult ?? call(task, { path: "notes.txt" });
    },
    config(config, yard) {
      withAgents({ main: { tools: own } })(config, yard);
      config.tools = tools;
    },
  });
  put(yard.workspace(), "notes.txt", "the notes");

  async function childOf(userId: number, tool: string) {
    await useTool(yard, userId, "sessions_spawn", { task: tool });
    const request = await asked(yard, (each) => taskOf(each) === tool && each.lastToolResult !== undefined);
    await yard.idle();
    return { offered: request.tools.toSorted(), result: request.lastToolResult };
  }

  expect(await offeredTo(yard, 1)).toEqual(["edit", "ls", "read", "sessions_spawn", "write"]);
  expect(await offeredTo(yard, 2)).toEqual(["read", "sessions_spawn"]);
  expect(await useTool(yard, 1, "read", { path: "notes.txt" })).toContain("the notes");
  expect(await useTool(yard, 1, "exec", { command: "cat notes.txt" })).toContain(REFUSAL);
  expect(await useTool(yard, 1, "grep", { pattern: "notes" })).toContain(REFUSAL);
  expect(await useTool(yard, 1, "find", { pattern: "*" })).toContain(REFUSAL);
  expect(await useTool(yard, 2, "ls", {})).toContain(REFUSAL);

  const refused = expect.stringContaining(REFUSAL);
  expect(await childOf(1, "read")).toEqual({ offered: ["ls", "write"], result: refused });
  // A child is no way around the limits of the person who began its work.
  expect(await childOf(2, "ls")).toEqual({ offered: [], result: refused });
});

test("a tool that is denied while the model is choosing it does not run", async () => {
  await using yard = await startYard({
    async script(request) {
      if (request.lastToolResult) return request.lastToolResult;
      await reconfigure(yard, (config) => Object.assign(config, { tools: { deny: ["group:fs"] } }));
      return call("write", { path: "file", content: "x" });
    },
  });
  yard.user(1).says("write it");
  await yard.idle();

  expect(yard.model.requests[0]?.tools).toContain("write");
  expect(yard.user(1).received()).toEqual([expect.stringContaining(REFUSAL)]);
  expect(existsSync(join(yard.workspace(), "file"))).toBe(false);

  // So do the rules for commands and approvals.
  const tightenings = [
    [{ tools: { exec: { mode: "allowlist" } } }, "not on the allowlist"],
    [{ tools: { exec: { mode: "full" } }, approvals: { tools: ["exec"] } }, "approv"],
  ] as const;
  for (const [settings, refusal] of tightenings) {
    await reconfigure(yard, (config) => Object.assign(config, { tools: { exec: { mode: "full" } } }));
    yard.model.script = async ({ lastToolResult }) => {
      if (lastToolResult) return lastToolResult;
      await reconfigure(yard, (config) => Object.assign(config, settings));
      return call("exec", { command: "touch file" });
    };
    yard.user(1).says("run it");
    await yard.user(1).sees(new RegExp(refusal, "i"));
    expect(existsSync(join(yard.workspace(), "file"))).toBe(false);
  }
});
