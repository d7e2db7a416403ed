import { eventually, gate, type ScriptedReply, startYard, type Yard } from "@switchyard/testkit";
import { describe, expect, test } from "vitest";
import { childRequests, family, limits } from "./children.fixture.ts";
import { answer, asked, isWake, never, said, spawn, taskOf, useTool } from "./scripts.ts";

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
