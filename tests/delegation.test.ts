import { existsSync } from "node:fs";
import { join } from "node:path";
import { eventually, gate, type ModelScript, startYard, type Yard } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { limits } from "./children.fixture.ts";
import { openRequest } from "./people.fixture.ts";
import { call, never, said, taskOf, useTool } from "./scripts.ts";
import { delegationOutput, goalOf } from "./tasks.fixture.ts";

type Result = Record<string, unknown>;

const requestsFor = (yard: Yard, goal: string) => yard.model.requests.filter((request) => goalOf(request) === goal);

/** The person's message is the arguments of the parent's call, and its answer is the call's result. */
const parentOf =
  (child: ModelScript): ModelScript =>
  (request) => {
    if (taskOf(request)) return child(request);
    if (request.lastToolResult !== undefined) return "reported";
    return call("delegate_task", JSON.parse(said(request).replace(/^[^{]*/, "")));
  };

async function delegate(yard: Yard, args: Result, words = "") {
  const text = await delegationOutput(yard, words + JSON.stringify(args));
  return { text, results: (text.startsWith("{") ? JSON.parse(text).results : []) as Result[] };
}

test("a batch runs side by side in fresh contexts, and after kill -9 only the unfinished task is redone", async () => {
  let isHanging = true;
  await using yard = await startYard({
    config: (config) => (config.agents.defaults.maxConcurrent = 1),
    script: parentOf((request) => (goalOf(request) === "one" && isHanging ? never : `did ${goalOf(request)}`)),
  });
  const done = delegate(
    yard,
    { context: "shared", tasks: [{ goal: "one" }, { goal: "two" }, { goal: "three" }] },
    "PRIVATE ",
  );
  await eventually(
    "two tasks to end",
    async () => (await yard.call("runs.list", { status: "succeeded" })).length === 2,
  );
  await eventually("the slow task", () => requestsFor(yard, "one")[0]);
  await yard.crash();
  isHanging = false;
  await yard.start();

  expect((await done).results).toMatchObject(
    ["one", "two", "three"].map((goal) => ({
      status: "succeeded",
      summary: `did ${goal}`,
      usage: { tokens: expect.any(Number) },
    })),
  );
  expect(["one", "two", "three"].map((goal) => requestsFor(yard, goal).length)).toEqual([2, 1, 1]);
  const [child] = requestsFor(yard, "two");
  expect(child!.text).toContain("Context: shared");
  expect(child!.text).not.toContain("PRIVATE");
  for (const tool of ["delegate_task", "sessions_spawn", "clarify", "memory_save", "message"])
    expect(child!.tools).not.toContain(tool);

  const trail = (await yard.call("audit.list", {})).filter(({ detail }) => detail.includes('"label":"two"'));
  expect(trail.map(({ action, actor }) => [action, actor])).toEqual([
    ["run.end", "agent:main for telegram:1"],
    ["run.start", "agent:main for telegram:1"],
  ]);
  expect(JSON.parse(trail[1]!.detail)).toMatchObject({ context: taskOf(child!), tools: child!.tools });
  expect(JSON.parse(trail[0]!.detail).status).toBe("succeeded");
});

test("a batch with any fault starts nothing, and says why", async () => {
  await using yard = await startYard({ config: limits({ maxChildrenPerAgent: 2 }), script: parentOf(() => "done") });
  const refusalOf = async (second: Result, more: Result[] = []) =>
    (await delegate(yard, { tasks: [{ goal: "a", ownedPaths: ["src/"] }, { goal: "b", ...second }, ...more] })).text;

  expect(await refusalOf({}, [{ goal: "c" }])).toMatch(/3 tasks, but the limit is 2/);
  expect(await refusalOf({ owned_paths: ["./SRC/app/**"] })).toMatch(/"SRC\/app" overlaps/);
  expect(await refusalOf({ ownedPaths: ["../up"] })).toMatch(/not a file or folder inside/);
  expect(await refusalOf({ writable: ["x"] })).toMatch(/Task 2 is not valid[^]*writable/);
  expect(await refusalOf({ role: "wizard" })).toMatch(/no role "wizard"/);
  expect(await refusalOf({ model: "other/x" })).toMatch(/no model "other\/x"/);
  expect(await refusalOf({ harness: "codex" })).toMatch(/may not start the harness/);
  expect(await refusalOf({ outputSchema: { type: "wish" } })).toMatch(/not a usable JSON Schema/);
  expect((await yard.call("runs.list", {})).filter(({ kind }) => kind !== "turn")).toEqual([]);
});

test("an orchestrator may delegate within the depth, and hands down no right that it lacks", async () => {
  await using yard = await startYard({
    config: limits({ maxSpawnDepth: 2, maxConcurrent: 1 }),
    script: parentOf((request) => {
      if (request.lastToolResult !== undefined) return request.lastToolResult;
      if (goalOf(request) === "inner") return call("write", { path: "made.txt", content: "x" });
      return call("delegate_task", { goal: "inner", role: "orchestrator", allowed: ["write"] });
    }),
  });
  const { results } = await delegate(yard, {
    tasks: [{ goal: "lead", role: "orchestrator", allowed: ["read"] }, { goal: "leaf" }],
  });
  expect(results[0]!.summary).toContain("does not allow write");
  expect(results[1]!.summary).toContain("delegate_task is not allowed in this task");
  expect(requestsFor(yard, "inner")[0]!.tools).toEqual([]);
  expect(existsSync(join(yard.workspace(), "made.txt"))).toBe(false);
});

test("cancelling the root stops the whole tree for good, while it is still growing", async () => {
  const held = gate();
  await using yard = await startYard({
    config: limits({ maxSpawnDepth: 3 }),
    script: parentOf(async (request) => {
      if (goalOf(request) === "second") await held.opened;
      return call("delegate_task", { goal: "second", role: "orchestrator" });
    }),
  });
  yard.user(1).says(JSON.stringify({ goal: "first", role: "orchestrator" }));
  const inFlight = await eventually("the grandchild", () => requestsFor(yard, "second")[0]);
  const [root] = await yard.call("runs.list", { rootsOnly: true });
  expect((await yard.call("runs.cancel", { id: root!.id })).cancelled).toHaveLength(3);
  await eventually("its call to be dropped", () => inFlight.aborted);
  held.open();
  await yard.restart();
  await yard.idle();
  expect(yard.model.requests).toHaveLength(3);
  expect((await yard.call("runs.list", {})).map(({ failure }) => failure)).toEqual([
    "cancelled",
    "cancelled",
    "cancelled",
  ]);
});

test("an answer that misses its schema is retried with the reason, and never passed on as valid", async () => {
  await using yard = await startYard({
    script: parentOf((request) => {
      const isRetry = request.lastUserText.includes("/count must be integer");
      if (goalOf(request) === "stuck") return "NEEDS_FOLLOWUP: which branch?";
      return isRetry && goalOf(request) === "learns" ? 'Here:\n```json\n{"count": 2}\n```' : '{"count": "two"}';
    }),
  });
  const { results } = await delegate(yard, {
    outputSchema: { type: "object", properties: { count: { type: "integer" } }, required: ["count"] },
    tasks: [{ goal: "learns" }, { goal: "never learns" }, { goal: "stuck" }],
  });
  expect(results).toMatchObject([
    { status: "succeeded", output: { count: 2 }, restarts: 1 },
    { status: "failed", failure: "invalid_output", partialOutput: '{"count": "two"}' },
    { status: "needs_followup" },
  ]);
  expect(requestsFor(yard, "never learns")).toHaveLength(2);
});

test("failures are classified, and retryPolicy, the restart budget and onFailure decide what follows", async () => {
  await using yard = await startYard({
    config(config, yard) {
      limits({ restartBudget: { count: 2 } })(config, yard);
      config.models.providers.stub.models.push({ id: "cheap" });
    },
    script: parentOf((request) => {
      if (request.model === "cheap") return { error: { status: 404 } };
      if (goalOf(request) === "busy") return call("write", { path: `f${request.messages.length}`, content: "x" });
      if (goalOf(request) === "slow") return never;
      return goalOf(request) === "mute" ? "" : "done";
    }),
  });
  const outcomes = async (args: Result) => (await delegate(yard, args)).results;

  expect(
    await outcomes({
      tasks: [
        { goal: "a", model: "cheap" },
        { goal: "b", model: "cheap", onFailure: "fallback" },
        { goal: "busy", max_iterations: 2, onFailure: "fallback" },
        { goal: "mute", retryPolicy: "none" },
      ],
    }),
  ).toMatchObject([
    { status: "failed", failure: "permanent" },
    { status: "succeeded", usedFallback: true },
    { status: "failed", failure: "budget_exceeded", usage: { steps: 2 } },
    { status: "failed", failure: "invalid_output", usage: { steps: 2 } },
  ]);

  const restarted = await outcomes({ retryPolicy: "bounded", tasks: [{ goal: "mute" }, { goal: "mute" }] });
  expect(restarted.reduce((total, { restarts = 0 }) => total + Number(restarts), 0)).toBe(2);
  expect(restarted.map(({ error }) => error).join()).toContain("restartBudget");

  expect(
    await outcomes({ onFailure: "abort", tasks: [{ goal: "slow" }, { goal: "a", model: "cheap" }] }),
  ).toMatchObject([{ status: "cancelled", error: expect.stringContaining("task 2 failed") }, { status: "failed" }]);
});

test("a child that stalls is restarted, and a cut-off command is repeated only if a person agrees", async () => {
  await using yard = await startYard({
    config(config, yard) {
      limits({ stallSeconds: 2, stallInToolSeconds: 1 })(config, yard);
      config.tools = { exec: { mode: "full" } };
    },
    script: parentOf((request) => {
      if (goalOf(request) === "silent") return request.lastUserText.includes("stalled") ? "awake" : never;
      return request.lastToolResult?.includes("denied") ? "left it" : call("exec", { command: "sleep 60" });
    }),
  });
  const done = delegate(yard, { tasks: [{ goal: "silent" }, { goal: "deploy" }] });
  const request = await openRequest(yard);
  expect(request.text).toMatch(/may already have taken effect[^]*sleep 60/);
  await yard.call("approvals.deny", { id: request.id });
  expect((await done).results).toMatchObject([{ summary: "awake" }, { summary: "left it" }]);
  const restarts = yard.events.flatMap(({ event, payload }) => (event === "run.restarted" ? payload.failure : []));
  expect(restarts.sort()).toEqual(["stalled", "unknown_effect"]);
});

test("with explicit fan-out, only the person's asking permits children", async () => {
  await using yard = await startYard({ config: limits({ fanOut: "explicit" }), script: parentOf(() => "done") });
  for (const words of ["Be thorough ", "Do not use sub-agents "])
    expect((await delegate(yard, { goal: "a" }, words)).text).toContain("has not asked for sub-agents");
  for (const words of ["Do these in parallel ", "Ask the reviewer "])
    expect((await delegate(yard, { goal: "a" }, words)).results).toMatchObject([{ summary: "done" }]);
});

test("a newer message that interrupts a turn cancels the tasks that it waited for", async () => {
  await using yard = await startYard({
    config: (config) => (config.messages = { queue: { mode: "interrupt" } }),
    script: (request) => (said(request) === "forget it" ? "forgotten" : parentOf(() => never)(request)),
  });
  yard.user(1).says(JSON.stringify({ goal: "slow" }));
  await eventually("the child", () => requestsFor(yard, "slow")[0]);
  yard.user(1).says("forget it");
  await yard.idle();
  expect((await yard.call("runs.list", {})).find(({ kind }) => kind === "child")?.status).toBe("cancelled");
});

test("a follow-up keeps the task's contract and budget, and a spawn takes no limit that it would not enforce", async () => {
  await using yard = await startYard({
    config: (config) => (config.commands = { ownerAllowFrom: ["telegram:1"] }),
    script: parentOf((request) => {
      if (said(request) !== "more") return "done";
      const path = request.lastToolResult === undefined ? "AGENTS.md" : `f${request.messages.length}`;
      return call("write", { path, content: "x" });
    }),
  });
  await delegate(yard, { goal: "small", forbidden: ["spawning"], budget: { steps: 2 } });
  const children = yard.model.script;
  yard.model.script = (request) => (taskOf(request) ? children(request) : "noted");
  await useTool(yard, 1, "sessions_send", { label: "small", message: "more" });
  await yard.idle();
  expect(requestsFor(yard, "small")).toHaveLength(3);
  expect(requestsFor(yard, "small")[2]!.lastToolResult).toContain("may not change the agent's instructions");
  expect(await useTool(yard, 1, "sessions_spawn", { task: "x", owned_path: "a" })).toContain("ownedPath");
});
