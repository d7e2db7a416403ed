// A person's hand on runs, from the command line and from chat.
import { eventually, gate, type ModelScript, type ScriptedReply, startYard, type Yard } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { launch } from "./cli.fixture.ts";
import { replyTo } from "./people.fixture.ts";
import { answer, asked, call, isWake, never, said, spawn, taskOf } from "./scripts.ts";
import { commandRuns, exec, sleeper } from "./shell.fixture.ts";

const refused: ScriptedReply = { error: { status: 401, message: "Bad key" } };

/** A parent that makes `start` as its call, and passes on whatever comes back. */
function family(start: ScriptedReply, child: ModelScript): ModelScript {
  return (request) => {
    if (taskOf(request)) return child(request);
    if (isWake(request)) return `Result: ${said(request)}`;
    return request.lastToolResult ? `Got: ${request.lastToolResult}` : start;
  };
}

const peek = (yard: Yard, id: string) => yard.call("runs.peek", { id });

const runOf = (yard: Yard, label: string, status: string) =>
  eventually(`"${label}" to be ${status}`, async () =>
    (await yard.call("runs.list", {})).find((run) => run.label === label && run.status === status),
  );

const atRest = (yard: Yard, id: string) =>
  eventually("the pause to take hold", async () => (await peek(yard, id)).run.waitsFor === "resume");

test("a pause shows at once, covers the tree and outlives kill -9, and a steer is read on resuming", async () => {
  const held = gate();
  await using yard = await startYard({
    script: family(call("delegate_task", { goal: "count", ownedPaths: ["tally"], budget: { steps: 7 } }), (request) =>
      request.messages.length === 1
        ? held.opened.then(() => call("write", { path: "tally", content: "3" }))
        : answer(request),
    ),
  });
  yard.user(1).says("stock");
  await asked(yard, (request) => !!taskOf(request));
  const [turn, child] = [await runOf(yard, "stock", "waiting"), await runOf(yard, "count", "running")];
  expect((await peek(yard, turn.id)).waitingOn).toEqual([`"count" (${child.id.slice(-6)})`]);

  expect((await yard.cli("runs", "pause", turn.id.slice(-6))).stdout).toContain("Paused 2 runs");
  expect((await peek(yard, child.id)).run).toMatchObject({ status: "running", isPaused: true });
  held.open();
  await atRest(yard, child.id);
  await yard.crash();
  await yard.start();

  expect((await yard.cli("runs", "steer", child.id, "-", { stdin: "red ones\r\n" })).stdout).toContain(
    "when it is resumed",
  );
  const follower = launch(yard, "runs", "peek", child.id, "--follow");
  await follower.shows("write(");
  await atRest(yard, child.id);
  expect(yard.model.requests).toHaveLength(2);

  await yard.cli("runs", "resume", turn.id);
  await yard.user(1).sees(/Got:.*re: red ones/);
  const { stdout, code } = await follower.ended;
  expect(stdout).toMatch(
    /\((paused)\)[^]*Budget: +task: 1 of 7 steps[^]*May change: tally[^]*write\([^]*re: red ones\n$/,
  );
  expect(code).toBe(0);
  expect(await yard.cli("runs", "pause", turn.id)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("already ended"),
  });
  expect((await yard.call("audit.list", {})).map(({ action }) => action)).toEqual(
    expect.arrayContaining(["runs.pause", "runs.steer", "runs.resume"]),
  );
});

test("a retried turn has a fresh budget, goes on from its transcript and answers its chat, once", async () => {
  await using yard = await startYard({
    config: (config) => Object.assign(config.agents.defaults, { budget: { run: { steps: 1 } } }),
    script: (request) => (request.toolResults.length > 0 ? "Written." : call("write", { path: "a", content: "b" })),
  });
  yard.user(1).says("write it");
  const { id, failure } = await runOf(yard, "write it", "failed");
  expect(failure).toBe("budget_exceeded");

  const tries = await Promise.allSettled([yard.call("runs.retry", { id }), yard.call("runs.retry", { id })]);
  expect(tries).toMatchObject([
    { status: "fulfilled" },
    { reason: { message: expect.stringContaining("already retried") } },
  ]);
  await yard.user(1).sees("Written.");
  await yard.idle();
  expect(yard.model.requests).toHaveLength(2);
  const { retriedAs } = await peek(yard, id);
  await expect(yard.call("runs.retry", { id: retriedAs! })).rejects.toThrow("succeeded");
});

test("a retried task answers its parent's open call, and once that is closed it is reported", async () => {
  const tasks = [{ goal: "early" }, { goal: "slow" }, { goal: "late", ownedPaths: ["a"] }];
  const held = gate();
  await using yard = await startYard({
    script: family(call("delegate_task", { tasks }), (request) => {
      const [task] = taskOf(request)!.split("\n");
      if (task === "slow") return held.opened.then(() => "slow done");
      return request.text.includes("Go on from where it stopped") ? `${task} mended` : refused;
    }),
  });
  const ada = yard.user(1);
  ada.says("go");
  const [early, late] = [await runOf(yard, "early", "failed"), await runOf(yard, "late", "failed")];
  await yard.cli("runs", "retry", early.id);
  await runOf(yard, "early", "succeeded");
  held.open();
  expect(await ada.sees("Got:")).toMatch(/early mended.*slow done.*"failed"/);

  const script = yard.model.script;
  yard.model.script = family(call("delegate_task", { goal: "rival", ownedPaths: ["a/b"] }), () => never);
  yard.user(2).says("compete");
  const rival = await runOf(yard, "rival", "running");
  await expect(yard.call("runs.retry", { id: late.id })).rejects.toThrow("overlaps");
  await yard.call("runs.cancel", { id: rival.rootId });
  yard.model.script = script;
  await yard.call("runs.retry", { id: late.id });
  await ada.sees("Result: late mended");
});

test("a task or a turn that never began is retried from what it was asked", async () => {
  const tasks = [{ goal: "first" }, { goal: "second" }];
  await using yard = await startYard({
    config: (config) => Object.assign(config.agents.defaults, { subagents: { maxConcurrent: 1 } }),
    script: family(call("delegate_task", { tasks }), () => never),
  });
  const ada = yard.user(1);
  ada.says("go");
  await asked(yard, (request) => !!taskOf(request));
  ada.says("queued behind");
  const [task, turn] = [await runOf(yard, "second", "queued"), await runOf(yard, "queued behind", "queued")];
  await replyTo(yard, "/stop");

  yard.model.script = answer;
  await yard.call("runs.retry", { id: turn.id });
  await ada.sees("re: queued behind");
  await yard.call("runs.retry", { id: task.id });
  await ada.sees("re: re: second");
  expect((await peek(yard, task.id)).steps).toEqual([]);
});

test("a takeover is a conversation that the parent does not hear, until it is handed back or finished", async () => {
  const held = gate();
  await using yard = await startYard({
    script: family(spawn("count"), (request) =>
      held.opened.then(() => (request.lastUserText.includes("Handed back") ? "final" : answer(request))),
    ),
  });
  const ada = yard.user(1);
  ada.says("go");
  const { id } = await runOf(yard, "count", "running");
  const talk = launch(yard, "runs", "takeover", id, "--talk");
  await talk.shows("is yours");
  held.open();
  talk.child.stdin.write("how many?\n");
  await talk.shows("re: how many?");
  expect((await peek(yard, id)).run).toMatchObject({ isTakenOver: true, isPaused: true, endedAt: null });
  expect(yard.model.requests.filter(isWake)).toEqual([]);
  talk.child.stdin.write("/resume\n");
  expect(await talk.ended).toMatchObject({ code: 0, stdout: expect.stringMatching(/re: count[^]*handed back/) });
  await ada.sees("Result: final");

  yard.model.script = family(call("delegate_task", { goal: "stuck" }), () => never);
  yard.user(2).says("tally");
  const stuck = await runOf(yard, "stuck", "running");
  await yard.cli("runs", "takeover", stuck.rootId);
  await yard.cli("runs", "finish", stuck.rootId, "There are", "nine.");
  await yard.user(2).sees("There are nine.\n\n(Written by the operator, who took this over.)");
  expect((await peek(yard, stuck.id)).run.status).toBe("cancelled");
  yard.model.script = answer;
  await replyTo(yard, "thanks", 2);
  expect(yard.model.requests.at(-1)?.lastUserText).toContain("answered in your place⟧\nThere are nine.");

  const outputSchema = { type: "object", required: ["count"] };
  yard.model.script = family(call("delegate_task", { goal: "shaped", outputSchema }), () => never);
  yard.user(3).says("tally");
  const shaped = await runOf(yard, "shaped", "running");
  await expect(yard.call("runs.finish", { id: shaped.id, text: "{}" })).rejects.toThrow(/outputSchema.*count/);
  await yard.call("runs.finish", { id: shaped.id, text: '{"count":9}' });
  await yard.user(3).sees(/Got: .*"count": ?9/s);
});

test("a shell command says that it cannot be paused or steered", async () => {
  await using yard = await startYard({
    config: (config) =>
      Object.assign(config, { commands: { ownerAllowFrom: ["telegram:1"] }, tools: { exec: { mode: "full" } } }),
  });
  await exec(yard, sleeper(), { background: true });
  const [{ id } = { id: "" }] = await commandRuns(yard);
  await expect(yard.call("runs.pause", { id })).rejects.toThrow("cannot be paused");
  await expect(yard.call("runs.steer", { id, text: "faster" })).rejects.toThrow("cannot be steered");
  await yard.call("runs.cancel", { id: id.slice(-6) });
  expect((await yard.call("runs.get", { id: id.slice(-6) })).run).toMatchObject({ id, status: "cancelled" });
});

test("in chat a conversation controls its own runs, their starter directs them, and an owner reaches all", async () => {
  const held = gate();
  await using yard = await startYard({
    config(config) {
      config.commands = { ownerAllowFrom: ["telegram:9"], allowFrom: { telegram: ["*"] } };
      config.channels.telegram.groups = { "-55": { allowFrom: [1, 2, 9], requireMention: false } };
    },
    script: (request) => (taskOf(request) === "private" ? never : held.opened.then(() => answer(request))),
  });
  const group = yard.bot.group(-55);
  const inGroup = (id: number, text: string) => {
    const before = group.sent.length;
    group.post({ from: { id, is_bot: false, first_name: `Member ${id}` }, text });
    return eventually(`a reply to ${text}`, () => group.sent[before]?.text);
  };
  await inGroup(1, "/subagents spawn shared");
  await replyTo(yard, "/subagents spawn private");
  const shared = (await runOf(yard, "shared", "running")).id.slice(-6);
  const secret = (await runOf(yard, "private", "running")).id.slice(-6);

  const listed = await inGroup(9, "/runs");
  expect(listed).toContain(`${shared} running: shared`);
  expect(listed).not.toContain("private");
  expect(await inGroup(9, `/runs peek ${secret}`)).toContain("There is no run");
  expect(await replyTo(yard, `/runs stop ${secret}`, 2)).toContain("There is no run");
  expect(await replyTo(yard, `/runs peek ${secret.toUpperCase()}`, 9)).toMatch(/running[^]*Brief: private/);
  for (const line of ["steer ID no", "takeover ID", "finish ID no", "retry ID"]) {
    expect(await inGroup(2, `/runs ${line.replace("ID", shared)}`)).toContain("Only the person who began");
  }
  expect(await inGroup(2, `/runs pause ${shared}`)).toContain("Paused 1 run");
  expect(await inGroup(1, `/runs steer ${shared}`)).toContain("/runs steer <id> <message>");

  expect(await replyTo(yard, `/runs takeover ${shared}`, 9)).toContain("is yours");
  expect(await inGroup(2, `/runs resume ${shared}`)).toContain("Only the person who began");
  held.open();
  await yard.user(9).sees("re: shared");
  yard.user(9).says(`/runs steer ${shared} and the red ones?`);
  await yard.user(9).sees("re: and the red ones?");
  await replyTo(yard, `/runs finish ${shared} Twelve.`, 9);
  await eventually("the group to hear", () => group.sent.some(({ text }) => /^re: Twelve\.\s+\(Written by/.test(text)));
  expect(group.sent.some(({ text }) => text.includes("red ones"))).toBe(false);

  expect(await replyTo(yard, `/runs stop ${secret}`, 9)).toBe("Stopped 1 run.");
  await yard.user(1).sees("someone in another chat stopped it");
  expect(await replyTo(yard, `/runs retry ${secret}`)).toContain("goes on as run");
});
