import {
  type ConfigEdit,
  eventually,
  gate,
  type ModelScript,
  type ScriptedReply,
  type SeenRequest,
  startYard,
  type Yard,
} from "@switchyard/testkit";
import { describe, expect, test } from "vitest";
import { answer, asked, call, isWake, never, said, spawn, taskOf, useTool, withAgents } from "./scripts.ts";

/** A parent that spawns the tasks named after "spawn", and passes on what wakes it. */
function family(
  child: (task: string, request: SeenRequest) => ReturnType<ModelScript>,
  wake?: ModelScript,
): ModelScript {
  return (request) => {
    const task = taskOf(request);
    if (task) return child(task, request);
    if (isWake(request)) return wake ? wake(request) : `Result: ${said(request)}`;
    if (request.lastToolResult) return "Started.";
    const [verb, ...tasks] = said(request).split(" ");
    if (verb !== "spawn") return answer(request);
    return { calls: tasks.map((name) => ({ name: "sessions_spawn", args: { task: name } })) };
  };
}

const limits =
  (subagents: Record<string, unknown>, defaults = {}): ConfigEdit =>
  (config) =>
    Object.assign(config.agents.defaults, { subagents }, defaults);

const childRequests = (yard: Yard) => yard.model.requests.filter(taskOf);
const wakes = (yard: Yard) => yard.model.requests.filter(isWake);
const refused: ScriptedReply = { error: { status: 401, message: "Bad key" } };

describe("a child", () => {
  test("starts fresh, keeps nobody waiting, and its result wakes the parent once", async () => {
    const held = gate();
    await using yard = await startYard({ script: family(() => held.opened.then(() => "42")) });
    const ada = yard.user(1);
    ada.says("spawn count");
    await ada.sees("Started.");
    ada.says("meanwhile");
    await ada.sees("re: meanwhile");
    held.open();
    await yard.idle();

    expect(ada.received()).toEqual(["Started.", "re: meanwhile", "Result: 42"]);
    expect(childRequests(yard)).toMatchObject([{ messages: [{ role: "user" }] }]);
    const { tools } = childRequests(yard)[0]!;
    expect(tools).toEqual(expect.arrayContaining(["read", "write", "edit"]));
    expect(
      tools.filter((name) => /^(sessions_.*|subagents|delegate_task|message|clarify|memory_save)$/.test(name)),
    ).toEqual([]);
    const [wake, , child, turn] = await yard.call("runs.list", {});
    expect(JSON.parse(wakes(yard)[0]!.toolResults[0]!)).toEqual({
      status: "accepted",
      runId: child?.id,
      childSessionKey: expect.stringMatching(/^agent:main:subagent:[\da-f-]{36}$/),
    });
    expect([child?.parentId, wake?.rootId]).toEqual([turn?.id, turn?.id]);
  });

  test("resumes after kill -9, and is spawned and reported once", async () => {
    await using yard = await startYard({ script: family(() => never) });
    const ada = yard.user(1);
    ada.says("spawn count");
    await Promise.all([ada.sees("Started."), asked(yard, (request) => !!taskOf(request))]);
    await eventually("the send to be stored", async () => (await yard.call("deliveries.list", {})).length === 0);
    await yard.crash();

    yard.model.script = family(
      () => "42",
      () => never,
    );
    await yard.start();
    await asked(yard, isWake);
    await yard.crash();
    yard.model.script = family(() => "a second child");
    await yard.start();
    await yard.idle();

    expect(ada.received()).toEqual(["Started.", "Result: 42"]);
    expect(
      wakes(yard)
        .at(-1)
        ?.text.match(/⟦Background result/g),
    ).toHaveLength(1);
  });

  test("that hangs is reported as timed out, with its partial output labelled", async () => {
    await using yard = await startYard({
      config: limits({ runTimeoutSeconds: 2 }),
      script: family(() => ({ text: "half of it", interrupt: "stall" })),
    });
    yard.user(1).says("spawn count");
    await yard.idle();

    expect(wakes(yard).map((request) => request.lastUserText)).toEqual([
      expect.stringMatching(/failed.*\n.*timed out after 2 s[^]*Partial output.*\nhalf of it$/),
    ]);
    expect(childRequests(yard)).toMatchObject([{ aborted: true }]);
  });

  test("that succeeds on a retry is reported as done, and one that fails as failed", async () => {
    let tries = 0;
    await using yard = await startYard({
      script: family((task) => {
        if (task === "doomed") return { error: { status: 404, message: "No such model" } };
        return ++tries === 1 ? { error: { status: 503 } } : "second time lucky";
      }),
    });
    yard.user(1).says("spawn flaky doomed");
    await yard.idle();

    expect(
      wakes(yard)
        .map((request) => request.lastUserText)
        .sort(),
    ).toEqual([
      expect.stringMatching(/"doomed", failed[^]*No such model/),
      expect.stringMatching(/"flaky", done.*\nsecond time lucky$/),
    ]);
  });

  test("can be listed, steered and cancelled by its parent", async () => {
    const held = gate();
    await using yard = await startYard({
      script: family((task, request) => (task === "stuck" ? never : held.opened.then(() => answer(request)))),
    });
    yard.user(1).says("spawn stuck busy");
    await yard.user(1).sees("Started.");
    await eventually("both children", () => childRequests(yard).length === 2);

    const { runs } = JSON.parse(await useTool(yard, 1, "subagents"));
    expect(runs.map((run: { status: string }) => run.status)).toEqual(["running", "running"]);
    expect(await useTool(yard, 1, "subagents", { action: "cancel", taskId: "stuck" })).toContain('"cancelled"');
    await useTool(yard, 1, "sessions_send", { label: "busy", message: "change course" });
    held.open();
    await yard.idle();

    expect(wakes(yard).map(said)).toEqual(["re: change course"]);
    expect(childRequests(yard).find((request) => taskOf(request) === "stuck")?.aborted).toBe(true);
  });
});

describe("results", () => {
  test("wait in storage while the parent is busy, and each reaches it whole and once", async () => {
    const [busy, children] = [gate(), gate()];
    const resultOf = (task: string) => `${task}:${"x".repeat(30_000)}:end`;
    const script = family(
      (task) => children.opened.then(() => resultOf(task)),
      (request) => `Got ${said(request)[0]}`,
    );
    await using yard = await startYard({
      script: (request) => (said(request) === "think" ? busy.opened.then(() => "Thought.") : script(request)),
    });
    const ada = yard.user(1);
    ada.says("spawn a b c");
    ada.says("think");
    await asked(yard, (request) => said(request) === "think");
    children.open();
    await eventually(
      "three results",
      async () =>
        (await yard.call("runs.list", { status: "queued" })).filter((run) => run.kind === "wake").length === 3,
    );
    expect(wakes(yard)).toEqual([]);
    busy.open();
    await yard.idle();

    expect(wakes(yard).map(said).sort()).toEqual(["a", "b", "c"].map(resultOf));
    expect(ada.received().slice(2).sort()).toEqual(["Got a", "Got b", "Got c"]);
  });

  test.each<[string, ScriptedReply]>([
    ["cannot reach its model", refused],
    ["has a full context", { error: { status: 400, code: "context_length_exceeded" } }],
    ["stays silent", { text: "NO_REPLY" }],
  ])("go straight to the person when the parent %s", async (_, reply) => {
    await using yard = await startYard({
      script: family(
        (task) => `the result of ${task}`,
        () => reply,
      ),
    });
    const ada = yard.user(1);
    ada.says("spawn count");
    await yard.idle();

    expect(ada.received().filter((text) => text.includes("the result of count"))).toHaveLength(1);
  });

  test("of a grandchild resume the child, which holds no slot meanwhile and reports once", async () => {
    const held = gate();
    await using yard = await startYard({
      config: limits({ maxSpawnDepth: 2, maxConcurrent: 1 }, { maxConcurrent: 1 }),
      script: family((task, request) => {
        if (task === "inner") return held.opened.then(() => "inner result");
        if (isWake(request)) return `outer saw ${said(request)}`;
        return request.lastToolResult ? "waiting" : spawn("inner");
      }),
    });
    const [ada, bob] = [yard.user(1), yard.user(2)];
    ada.says("spawn outer");
    const inner = await asked(yard, (request) => taskOf(request) === "inner");
    expect(inner.tools).not.toContain("sessions_spawn");
    expect(await yard.call("runs.list", { status: "waiting" })).toMatchObject([{ label: "outer" }]);
    bob.says("hello");
    await bob.sees("re: hello");
    await yard.restart();
    held.open();
    await yard.idle();

    expect(ada.received()).toEqual(["Started.", "Result: outer saw inner result"]);
  });

  test("of a grandchild whose parent has failed go on to the conversation", async () => {
    const held = gate();
    await using yard = await startYard({
      config: limits({ maxSpawnDepth: 2 }),
      script: family((task, request) => {
        if (task === "inner") return held.opened.then(() => "inner result");
        return request.lastToolResult ? refused : spawn("inner");
      }),
    });
    const ada = yard.user(1);
    ada.says("spawn outer");
    await ada.sees("Result: It failed");
    held.open();
    await yard.idle();

    expect(ada.received().slice(2)).toEqual(["Result: inner result"]);
  });
});

describe("limits", () => {
  test("a child that calls sessions_spawn unoffered is refused", async () => {
    await using yard = await startYard({
      script: family((_, request) => request.lastToolResult ?? spawn("grandchild")),
    });
    yard.user(1).says("spawn child");
    await yard.idle();

    expect(childRequests(yard).map(taskOf)).toEqual(["child", "child"]);
    expect(yard.user(1).received().at(-1)).toContain("maxSpawnDepth is 1");
  });

  test("fan-out is capped, and children beyond the slots wait their turn", async () => {
    const held = gate();
    await using yard = await startYard({
      config: limits({ maxChildrenPerAgent: 3, maxConcurrent: 2 }),
      script: family((task) => held.opened.then(() => task)),
    });
    yard.user(1).says("spawn a b c d");
    await yard.user(1).sees("Started.");
    await eventually("two children", () => childRequests(yard).length === 2);

    expect(await yard.call("runs.list", { status: "queued" })).toMatchObject([{ label: "c" }]);
    expect(await useTool(yard, 1, "sessions_spawn", { task: "e" })).toContain("maxChildrenPerAgent");
    held.open();
    await yard.idle();
    expect(childRequests(yard).map(said).sort()).toEqual(["a", "b", "c"]);
  });

  test("another agent needs allowAgents, and then works under its own model and policy", async () => {
    await using yard = await startYard({
      script: answer,
      config: withAgents({
        main: { subagents: { allowAgents: ["ops"] } },
        ops: { tools: { allow: ["read"] } },
        vault: {},
      }),
    });

    expect(await useTool(yard, 1, "sessions_spawn", { task: "t", agentId: "vault" })).toContain(
      "You may spawn: main, ops",
    );
    expect(await useTool(yard, 1, "sessions_spawn", { task: "t", agentId: "Ops" })).toContain("agent:ops:subagent:");
    await yard.idle();
    expect(childRequests(yard)).toMatchObject([{ model: "ops", tools: ["read"] }]);
  });

  test("the model cannot choose a dearer model or a longer time than the operator did", async () => {
    await using yard = await startYard({
      config: limits({ model: "stub/cheap", runTimeoutSeconds: 2 }),
      script: family(() => never),
    });
    await useTool(yard, 1, "sessions_spawn", { task: "t", model: "stub/m", runTimeoutSeconds: 9999 });
    await yard.user(1).sees("timed out after 2 s");

    expect(childRequests(yard).map((request) => request.model)).toEqual(["cheap"]);
  });

  test("spawning in a circle runs into the tree's one budget", async () => {
    await using yard = await startYard({
      config: limits({}, { budget: { run: { steps: 7 } } }),
      script: family(
        () => "again",
        (request) => (request.lastToolResult ? "Started." : spawn("more")),
      ),
    });
    yard.user(1).says("spawn first");
    await yard.idle();

    expect(yard.model.requests).toHaveLength(7);
    expect(yard.user(1).received().join()).toContain("budget of 7 steps");
  });

  test("cancelling a finished turn stops all that it left running, for good", async () => {
    await using yard = await startYard({
      config: limits({ maxSpawnDepth: 2 }),
      script: family((task, request) =>
        task === "inner" || request.lastToolResult ? never : call("sessions_spawn", { task: "inner" }),
      ),
    });
    const ada = yard.user(1);
    ada.says("spawn outer");
    await ada.sees("Started.");
    await eventually("both children to hang", () => childRequests(yard).length === 3);
    const root = (await yard.call("runs.list", {})).find((run) => run.parentId === null)!;

    expect((await yard.call("runs.cancel", { id: root.id })).cancelled).toHaveLength(2);
    await yard.restart();
    await yard.idle();
    expect(yard.model.requests).toHaveLength(5);
    expect(ada.received()).toEqual(["Started.", expect.stringMatching(/"outer"[^]*cancelled/)]);
  });
});
