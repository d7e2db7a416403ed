// From a bare goal to a verified result: the gate, people's decisions, replanning and its limits.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { eventually, type SeenRequest, startYard, type Yard } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { withAgents } from "./home.fixture.ts";
import { openRequest } from "./people.fixture.ts";
import { call, taskOf } from "./scripts.ts";

const plan = (...steps: object[]) => JSON.stringify({ steps, confidence: 0.9, risk: "low" });
const PASS = JSON.stringify({ pass: true });
const miss = (missing: string) => JSON.stringify({ pass: false, missing });

const isPlanner = (request: SeenRequest) => taskOf(request)?.startsWith("Plan the") ?? false;
const isVerifier = (request: SeenRequest) => taskOf(request)?.startsWith("Verify") ?? false;
const briefs = (yard: Yard, start: string) =>
  yard.model.requests.map((request) => taskOf(request) ?? "").filter((task) => task.startsWith(start));

const ended = (yard: Yard, id: string) =>
  eventually("the goal to end", async () => {
    const goal = await yard.call("goals.get", { id });
    return goal.endedAt !== null && goal;
  });

test("research, then write: only a validated draft is published, once, and the trace explains each retry", async () => {
  const fields = ["topic", "evidence", "source", "conclusion"];
  const research = {
    id: "research",
    capability: "research",
    prompt: "Research: ${{ inputs.goal }}",
    allowed: ["read", "network"],
    outputSchema: { type: "object", required: fields },
  };
  const write = {
    id: "write",
    needs: ["research"],
    capability: "writing",
    prompt: "Draft: ${{ steps.research.output }}",
  };
  await using yard = await startYard({
    config: withAgents({
      main: { subagents: { allowAgents: ["scout", "scribe"] } },
      scout: { description: "Finds facts.", capabilities: ["research"] },
      scribe: { capabilities: ["writing"] },
      banker: {},
    }),
    script(request) {
      if (isPlanner(request)) return plan(research, write);
      if (isVerifier(request)) return PASS;
      if (request.model === "scribe")
        return taskOf(request)!.includes("512 clients") ? "The draft." : "NEEDS_FOLLOWUP research: high concurrency";
      const found = { topic: "writes", source: "a benchmark", conclusion: "close" };
      if (request.lastUserText.includes("high concurrency"))
        return JSON.stringify({ ...found, evidence: ["512 clients"] });
      return JSON.stringify(
        request.lastUserText.includes("failed a check") ? { ...found, evidence: ["1 client"] } : found,
      );
    },
  });
  const user = yard.user(1);
  user.says("/goal Compare PostgreSQL and MySQL write performance");
  await user.sees("The draft.");
  await yard.idle();
  expect(user.received()).toEqual([expect.stringContaining("I am planning"), "The draft."]);

  const [brief] = briefs(yard, "Plan the");
  expect(brief).toContain("- scout: Finds facts. Capabilities: research.");
  expect(brief).not.toContain("banker");
  for (const { tools } of yard.model.requests)
    expect(tools.filter((tool) => /write|exec|spawn/.test(tool))).toEqual([]);

  const [{ id }] = await yard.call("goals.list", {});
  const { plans, state } = await yard.call("goals.get", { id });
  expect(state).toMatchObject({ completedSteps: ["research", "write"], pendingSteps: [] });
  expect(state.artifacts.research).toMatchObject([1, 2].map((version) => ({ version, by: "scout" })));
  const requests = state.messageHistory.filter((message) => message.type === "request");
  expect(requests.map(({ target }) => target).join(" ")).toBe("planner scout scout scribe scout scribe verifier");
  expect(requests[2]?.feedback).toContain("evidence");
  expect(requests[4]?.feedback).toContain("high concurrency");
  expect(state.messageHistory).toHaveLength(2 * requests.length);
  const workflow = await yard.call("workflows.get", { id: plans[0]!.workflowId! });
  expect(workflow.units[0]?.route).toContain('declares the capability "research"');
  const audit = await yard.call("audit.list", { action: "goals." });
  expect(audit.map(({ action }) => action)).toEqual(["goals.end", "goals.gate"]);

  user.says(`/goal show ${id.slice(-6)}`);
  await user.sees("Finished: research, write");
  yard.user(2).says(`/goal show ${id.slice(-6)}`);
  await yard.user(2).sees("There is no run");
});

test("a risky plan waits for a person across kill -9, and runs only once approved", async () => {
  await using yard = await startYard({
    config(config) {
      config.commands = { ownerAllowFrom: ["telegram:1"] };
    },
    script: (request) =>
      isPlanner(request) ? plan({ id: "save", tool: "write", args: { path: "note.txt", content: "kept" } }) : PASS,
  });
  const [owner, note] = [yard.user(1), join(yard.workspace(), "note.txt")];
  const denied = await yard.call("goals.run", { goal: "Save a note" });
  owner.says(`/deny ${(await openRequest(yard)).id} not now`);
  expect(await ended(yard, denied.id)).toMatchObject({ error: "its plan was denied by telegram:1: not now" });
  await expect(yard.call("runs.retry", { id: denied.id })).rejects.toThrow("Give the goal again");
  await expect(yard.call("goals.run", { goal: " " })).rejects.toThrow("The goal is empty");

  const cancelled = await yard.call("goals.run", { goal: "Save a note" });
  await openRequest(yard);
  owner.says(`/goal cancel ${cancelled.id}`);
  expect(await ended(yard, cancelled.id)).toMatchObject({ status: "cancelled" });
  expect(await yard.call("approvals.list", {})).toEqual([]);

  owner.says("/goal Save a note");
  const approval = await openRequest(yard);
  expect(approval.text).toMatch(/The step save calls write.*"content": "kept"/s);
  await yard.crash();
  await yard.start();
  expect((await yard.call("goals.list", {}))[0]).toMatchObject({ status: "waiting", phase: "review" });
  expect(existsSync(note)).toBe(false);
  owner.says(`/approve ${approval.id}`);
  await owner.sees("Wrote");
  await yard.idle();
  expect(readFileSync(note, "utf8")).toBe("kept");
  expect(briefs(yard, "Plan the")).toHaveLength(3);
});

test("a replan hears what failed or is missing, and repeats no finished step", async () => {
  const facts = { id: "facts", prompt: "Gather" };
  const draft = (prompt: string) => ({ id: "draft", needs: ["facts"], prompt });
  const plans = [
    plan({ ...facts, agent: "nobody" }),
    plan(facts, { id: "look", needs: ["facts"], tool: "read", args: { path: "absent.txt" } }),
    plan(facts, draft("Short")),
    plan(facts, draft("Long")),
  ];
  await using yard = await startYard({
    script(request) {
      if (isPlanner(request)) return plans.shift()!;
      if (isVerifier(request)) return taskOf(request)!.includes("did Long") ? PASS : miss("the figures");
      const task = taskOf(request)!.split("\n")[0];
      return task === "Long" && request.toolResults.length === 0
        ? call("write", { path: "stray.txt", content: "x" })
        : `did ${task}`;
    },
  });
  const { code, stdout, stderr } = await yard.cli("goal", "run", "Write", "a report", "--wait");
  expect({ code, stdout }).toEqual({ code: 0, stdout: "did Long\n" });
  expect(stderr).toContain("Plan 4: keeps facts");
  expect(briefs(yard, "Gather")).toHaveLength(1);
  expect(existsSync(join(yard.workspace(), "stray.txt"))).toBe(false);
  const [, afterRefusal, afterFailure, afterMiss] = briefs(yard, "Plan the");
  expect(afterRefusal).toContain('There is no agent "nobody"');
  expect(afterFailure).toMatch(/the step look failed.*absent\.txt.*- facts: did Gather/s);
  expect(afterMiss).toContain("the verifier misses this: the figures");

  const [id] = /^\w{17}/m.exec((await yard.cli("goal", "list")).stdout)!;
  expect((await yard.cli("goal", "show", id)).stdout).toContain("Plan 1: refused.");
  const { state } = await yard.call("goals.get", { id });
  expect(state.artifacts.draft?.map(({ version, output }) => [version, output])).toEqual([
    [1, "did Short"],
    [2, "did Long"],
  ]);
});

test("refused plans and plans that get nowhere go to a person, and no result passes unverified", async () => {
  await using yard = await startYard({
    config(config) {
      config.commands = { ownerAllowFrom: ["telegram:1"] };
      config.coordinator = { maxRefusals: 2, maxPlans: 4 };
    },
    script(request) {
      const task = taskOf(request)!;
      if (isVerifier(request)) return task.includes("The goal: mumble") ? "Hm." : miss("everything");
      if (!isPlanner(request)) return "the same";
      return plan({ id: "only", prompt: "Try", ...(task.includes("The goal: refused") && { idempotent: true }) });
    },
  });
  const owner = yard.user(1);
  const refused = await yard.call("goals.run", { goal: "refused" });
  const first = await openRequest(yard);
  expect(first.text).toMatch(/2 plans were refused.*may not set "idempotent"/s);
  owner.says(`/approve ${first.id}`);
  expect((await ended(yard, refused.id)).error).toContain("it has had 4 plans (coordinator.maxPlans)");
  expect(briefs(yard, "Try")).toEqual([]);

  owner.says("/goal stalled");
  const second = await openRequest(yard);
  expect(second.text).toMatch(/2 plans finished nothing new.*everything/s);
  owner.says(`/deny ${second.id}`);
  await owner.sees("was not reached: it was stuck");
  expect(briefs(yard, "Try")).toHaveLength(1);
  expect(briefs(yard, "Verify")).toHaveLength(3);

  const mumble = await yard.call("goals.run", { goal: "mumble" });
  expect(await ended(yard, mumble.id)).toMatchObject({ result: null, error: expect.stringContaining("no verdict") });
  expect(briefs(yard, "Verify")).toHaveLength(5);
  await expect(yard.call("runs.retry", { id: mumble.id })).rejects.toThrow("again");
});
