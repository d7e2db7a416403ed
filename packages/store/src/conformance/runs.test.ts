import { DAY_MS } from "@switchyard/protocol";
import { expect } from "vitest";
import { address, addRun, CHAT, done, idsOf, origin, partial, said } from "./samples.fixture.ts";
import { conform, START } from "./tables.fixture.ts";

const usage = { input: 10, output: 5, cacheRead: 2, cacheWrite: 1, usd: 0.25 };

conform("runs", {
  async "a run waits, is woken, and ends once"(tx, clock) {
    const { runs } = tx;
    const run = await addRun(tx, "r", { timeoutSeconds: 1.5 });
    expect(run).toMatchObject({
      status: "queued",
      origin,
      timeoutSeconds: 1.5,
      activeMs: 0,
      createdAt: START,
      endedAt: null,
    });
    await runs.checkpoint({ ...run, status: "running" });
    clock.now += 9;
    await runs.checkpoint({ ...run, status: "waiting", activeMs: 9, steps: 2 });
    expect(await runs.noteWake("r")).toMatchObject({ status: "waiting", activeMs: 9, steps: 2 });
    expect([await runs.takeWake("r"), await runs.takeWake("r")]).toEqual([true, false]);

    await runs.requeue("r", 5);
    await runs.setPreview("r", 6);
    await runs.setControl("r", { isPaused: true });
    await runs.setArtifacts("r", { branch: "b" });
    expect(await runs.lock("r")).toMatchObject({
      status: "queued",
      jobId: 5,
      previewId: 6,
      artifacts: { branch: "b" },
    });
    expect(await runs.controlOf("r")).toEqual({ isPaused: true });
    expect(await tx.runReports.list({ id: "r", limit: 1 })).toMatchObject([{ startedAt: START, isPaused: true }]);

    const ended = await runs.end("r", { status: "failed", result: null, error: "no" });
    expect(ended).toMatchObject({ failure: "permanent", error: "no", endedAt: START + 9 });
    expect([await runs.end("r", done), await runs.noteWake("r")]).toEqual([undefined, undefined]);
  },

  async "a tree is listed in the order of its jobs, with its cost"(tx) {
    const { runs, runReports } = tx;
    const root = await addRun(tx, "r1", { jobId: 1 });
    const child = await addRun(tx, "r2x", { jobId: 3, parentId: "r1", kind: "child", sessionKey: "c" });
    await addRun(tx, "r3", { jobId: 2, parentId: "r1", kind: "child", sessionKey: "d" });
    await runs.end("r1", done);
    for (const run of [root, child, child]) await tx.modelCalls.add(run, "m", usage);

    expect(idsOf(await runs.tree("r1"))).toEqual(["r1", "r3", "r2x"]);
    expect([idsOf(await runs.live()), await runs.live(CHAT)]).toEqual([["r3", "r2x"], []]);
    expect(idsOf(await runs.startedBy(CHAT, { liveOnly: true, limit: 9 }))).toEqual(["r2x", "r3"]);
    expect([await runs.isTreeLive("r1"), (await runs.latestIn(CHAT))?.id]).toEqual([true, "r1"]);
    expect(await runs.countLive()).toEqual({ queued: 2, running: 0, waiting: 0 });
    expect(await runReports.list({ rootsOnly: true, status: "queued", agentId: "main", limit: 9 })).toMatchObject([
      { id: "r1", tokens: 18, outputTokens: 5, usd: 0.25, tree: { runs: 3, live: 2, tokens: 54, usd: 0.75 } },
    ]);
    expect(idsOf(await runReports.list({ kind: "child", rootId: "r1", before: "r3", limit: 9 }))).toEqual(["r2x"]);
    expect(await runReports.idsEndingIn("2X", 9)).toEqual(["r2x"]);
    expect(await runReports.latestIds(CHAT, 2)).toEqual(["r3", "r2x"]);
  },

  async "usage adds up by local day and by tree, and has no price where none is known"(tx, clock) {
    const { modelCalls } = tx;
    const [first, second] = [await addRun(tx, "r1"), await addRun(tx, "r2")];
    await modelCalls.add(first, "priced", usage);
    await modelCalls.add(second, "free", { ...usage, usd: undefined });
    clock.now += DAY_MS / 4;
    await modelCalls.add(first, "priced", usage);

    const tokens = { agentId: "main", calls: 1, inputTokens: 13, cachedTokens: 2, outputTokens: 5 };
    expect(await modelCalls.byDay(2, 7 * 60)).toEqual([
      { ...tokens, day: "2026-01-10", model: "free", usd: null },
      { ...tokens, day: "2026-01-10", model: "priced", usd: 0.25 },
      { ...tokens, day: "2026-01-11", model: "priced", usd: 0.25 },
    ]);
    expect(await modelCalls.byTree({ days: 1, utcOffset: 0, agentId: "main", limit: 9 })).toMatchObject([
      { rootId: "r1", calls: 2, usd: 0.5 },
      { rootId: "r2", calls: 1, usd: null },
    ]);
    expect(await modelCalls.totalSince(START, CHAT)).toEqual({ calls: 3, tokens: 54, usd: 0.5 });
    expect(await modelCalls.totalSince(START, "other")).toEqual({ calls: 0, tokens: 0, usd: 0 });
  },

  async "spending adds once to each scope, and a reservation is taken once"({ spending }) {
    await spending.add(["b", "a", "b"], { tokens: 3_000_000_000, usd: 0.5, holds: 1 });
    const sums = { tokens: 3_000_000_000, lastTokens: 3_000_000_000, usd: 0.5, lastUsd: 0.5 };
    expect(await spending.add(["a"], { ms: 7, holds: -1 })).toMatchObject([{ ...sums, ms: 7, holds: 0 }]);
    expect(await spending.read(["c", "b", "a"])).toMatchObject([{ scope: "a" }, { ...sums, scope: "b", holds: 1 }]);

    const reservation = { scopes: ["a"], heldTokens: 1, heldUsd: 0.1, presumed: { steps: 1 } };
    await spending.keepReservation("r", reservation);
    expect([await spending.takeReservation("r"), await spending.takeReservation("r")]).toEqual([
      reservation,
      undefined,
    ]);
  },

  async "inputs are taken once and in order"({ inputs }) {
    await inputs.add("r", said("a"), "child");
    await inputs.add("r", said("b"));
    expect([await inputs.peek("r"), await inputs.countUntaken(["r", "s"])]).toEqual([[said("a"), said("b")], 2]);
    expect([await inputs.take("r"), await inputs.take("r")]).toEqual([[said("a"), said("b")], []]);
    expect(await inputs.readerOfReport("child")).toBe("r");
    expect(await inputs.clear("r")).toEqual(["child"]);
  },

  async "calls are known until they are forgotten"({ calls }) {
    for (const id of ["b", "a", "c"]) await calls.defer("r", partial({ id, name: "exec" }));
    await calls.begin("r", "a");
    expect([await calls.hasBegun("r"), await calls.hasBegun("r", "b")]).toEqual([true, false]);
    await calls.forget("r", "a");
    expect([await calls.hasBegun("r"), idsOf(await calls.deferred("r"))]).toEqual([false, ["b", "c"]]);
    await calls.forget("r");
    expect(await calls.deferred("r")).toEqual([]);
  },

  async "an approval is found by its call until it is spent"({ approvals }) {
    const wish = { kind: "approval" as const, runId: "r", conversation: address.chatId, text: "May I?", choices: [] };
    const terms = { stages: [["owners"]], expiresAt: START + 9 };
    const first = await approvals.add({ ...wish, ...terms, callId: "a" });
    const second = await approvals.add({ ...wish, ...terms, callId: "b" });
    expect(first).toMatchObject({ ...wish, ...terms, status: "pending", reply: null, createdAt: START });
    expect(await approvals.lock(first.id)).toEqual(first);
    expect(await approvals.pending({ runId: "r" })).toEqual([first, second]);
    expect(await approvals.isRefused("r")).toBe(false);

    const denied = { ...first, status: "denied" as const, reply: "no", deliveryIds: [3], expiryJobId: 4 };
    await approvals.save(denied);
    expect([await approvals.isRefused("r"), await approvals.countPending()]).toEqual([true, 1]);
    expect(await approvals.pending({ conversation: "1" })).toEqual([second]);
    expect(await approvals.list({ all: false, limit: 9 })).toEqual([second]);
    expect(await approvals.list({ all: true, before: second.id, limit: 9 })).toEqual([denied]);
    expect(await approvals.latestFor("r", "a", "approval")).toEqual(denied);
    await approvals.spend("r", "a");
    expect([await approvals.latestOfCall("a"), await approvals.latestOfCall("b")]).toEqual([undefined, second]);
  },
});
