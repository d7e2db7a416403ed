// Values that SQLite takes without a word, and that Postgres would refuse as they come.
import { randomBytes } from "node:crypto";
import { expect } from "vitest";
import { ada, addCard, addRun, arrival, CHAT, idsOf, openSession, partial, said } from "./samples.fixture.ts";
import { conform, START } from "./tables.fixture.ts";

conform("values", {
  async "a number that is no id finds nothing"(tx) {
    const { id } = await addCard(tx);
    for (const odd of [id + 0.25, 1e21, -1e30, Infinity, NaN]) {
      expect(await tx.cards.find(odd)).toBeUndefined();
      expect(await tx.cards.parentsOf(Array(20).fill(odd))).toEqual([]);
    }
    for (const before of [id + 0.25, 1e21, Infinity])
      expect(idsOf(await tx.cards.list({ before, limit: 9 }))).toEqual([id]);
  },

  async "fractions and endless times are stored, to the nearest whole number at worst"(tx) {
    const run = await addRun(tx, "r");
    await tx.runs.checkpoint({ ...run, activeMs: 10.25 });
    await tx.modelCalls.add(run, "m", { input: 1.25, output: 2, cacheRead: 0, cacheWrite: 0, usd: 1e-7 });
    const ledgers = await tx.spending.add(["a", "b"], { ms: 2.25 });
    await tx.buttons.add([{ id: "b", deliveryId: 1, action: "", value: "", pressers: "anyone", expiresAt: Infinity }]);

    expect((await tx.runs.get("r")).activeMs).toBeCloseTo(10, 0);
    expect(await tx.modelCalls.totalSince(0.5)).toEqual({ calls: 1, tokens: expect.closeTo(3, 0), usd: 1e-7 });
    expect(ledgers.map(({ ms }) => Math.round(ms))).toEqual([2, 2]);
    expect((await tx.buttons.find("b"))?.expiresAt).toBeGreaterThan(START * 1000);
  },

  async "a list may be empty or very long"(tx) {
    await tx.buttons.add([]);
    expect(await tx.spending.add([], { steps: 1 })).toEqual([]);
    expect([await tx.outbox.withStatus([], { limit: 9 }), await tx.outbox.count([])]).toEqual([[], 0]);
    expect([await tx.rounds.eventsOfKind(1, []), await tx.letters.of("team:1", [])]).toEqual([[], []]);
    expect(await tx.messageIndex.termsOf("main", ada).having([], 9)).toEqual([]);

    const odd = ['a"b', "c\\", "{d,e}", "NULL", ""];
    for (const id of odd) await tx.inputs.add(id, said(""));
    expect(await tx.inputs.countUntaken([...odd, ...Array.from({ length: 30_000 }, String)])).toBe(odd.length);
  },

  async "null characters and half characters stay in a message, and do no harm in a key"(tx) {
    const text = "a\0b \ud83d c";
    await openSession(tx, text);
    await tx.sessionsOf("main").append(text, "r", said(text));
    expect(await tx.sessionsOf("main").window(text)).toMatchObject([{ message: said(text) }]);
    const [session] = await tx.sessionsOf("main").list(ada, { limit: 1 });
    expect(await tx.sessionsOf("main").find(session!.key)).toEqual(session);
    await tx.marks.set("s", { [text]: "kept" });
    expect([await tx.marks.get("s", text), await tx.marks.get("s", "a")]).toEqual(["kept", undefined]);
  },

  async "keys that come from outside may have any length"(tx) {
    // Random, so that Postgres cannot compress it to fit.
    const long = randomBytes(4000).toString("hex");
    const [key, twin] = [`${long}a`, `${long}b`];
    await tx.calls.begin("r", key);
    expect([await tx.calls.hasBegun("r", key), await tx.calls.hasBegun("r", twin)]).toEqual([true, false]);

    const wish = { runId: "r", callId: key, conversation: CHAT, text: "", choices: [], stages: [], expiresAt: 0 };
    const approval = await tx.approvals.add({ ...wish, kind: "approval" });
    expect([await tx.approvals.latestFor("r", key, "approval"), await tx.approvals.latestOfCall(twin)]).toEqual([
      approval,
      undefined,
    ]);

    const card = await addCard(tx, {}, key);
    expect([await tx.cards.withKey(key), await tx.cards.withKey(twin)]).toEqual([card, undefined]);
    expect([await tx.inbox.add(arrival(key, "")), await tx.inbox.add(arrival(key, ""))]).toEqual([
      expect.any(Number),
      undefined,
    ]);
    await tx.workflows.saveUnit("r", partial({ key }));
    expect(await tx.workflows.units("r")).toEqual([{ key }]);
    await tx.letters.save(partial({ space: "team:1", messageId: key, recipient: "bo", arrived: [] }));
    expect((await tx.letters.find("team:1", key, "bo"))?.messageId).toBe(key);
  },
});
