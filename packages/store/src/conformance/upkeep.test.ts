import { DAY_MS, type Retention } from "@switchyard/protocol";
import { expect } from "vitest";
import type { Transaction } from "../store.ts";
import type { SweepPlace } from "../upkeep/upkeep.ts";
import {
  ada,
  addCard,
  address,
  addRun,
  arrival,
  bo,
  CHAT,
  done,
  idsOf,
  openSession,
  origin,
  partial,
  said,
} from "./samples.fixture.ts";
import { conform, START } from "./tables.fixture.ts";

const abandoned = (jobId: number) => ({ event: "job.abandoned", payload: { jobId, kind: "k", reason: "" } }) as const;

/** Without the tables that a gateway writes to when it joins a cluster. */
async function filledTables(tx: Transaction) {
  const tables = (await tx.upkeep.tables()).filter(({ name, rows }) => rows > 0 && !["nodes", "events"].includes(name));
  return Object.fromEntries(tables.map(({ name, rows }) => [name, rows]));
}

async function addHistory(tx: Transaction, now: number) {
  await openSession(tx);
  const run = await addRun(tx, "r1");
  const { id } = await tx.sessionsOf("main").append(CHAT, "r1", said("Hello"));
  await tx.messageIndex.termsOf("main", ada).add(id, ["hello"]);
  await tx.modelCalls.add(run, "m", { input: 1, output: 2, cacheRead: 0, cacheWrite: 0, usd: 0.5 });
  await tx.inbox.add(arrival("a", "Hello"));
  await tx.outbox.add({ address, text: "Hi", format: "plain", runId: "r1" }, "sent");
  await tx.audit.add({ actor: "telegram:1", action: "/stop", detail: "", error: "refused" });
  await addCard(tx, { status: "done", createdAt: now, updatedAt: now });
  await tx.teams.add(partial({ origin, createdAt: now, endedAt: now }));
  await tx.rounds.add({ origin }, partial({ phase: "closed" }));
}

conform("upkeep", {
  async "events are read in order from any number on"({ events }) {
    const before = await events.lastSeq();
    for (const jobId of [1, 2, 3]) await events.append(abandoned(jobId));
    const [first, second] = await events.after(before, 2);
    expect([first, second]).toMatchObject([abandoned(1), abandoned(2)]);
    expect(await events.after(second!.seq, 9)).toEqual([{ ...abandoned(3), seq: await events.lastSeq() }]);
    expect(await events.haveExpiredAfter(before)).toBe(false);
  },

  async "the audit trail is filtered by the start of an action, and by words"({ audit }) {
    const first = await audit.add({ actor: "Ada", action: "runs.stop", detail: "r1", error: null });
    const second = await audit.add({ actor: "Bo", action: "board.runs", detail: "for ada", error: null });
    const concluded = await audit.conclude(first.id, "refused");
    expect(concluded).toEqual({ ...first, at: START, error: "refused" });
    expect(await audit.list({ action: "runs", limit: 9 })).toEqual([concluded]);
    expect(await audit.list({ search: "ADA", limit: 9 })).toEqual([second, concluded]);
    expect(await audit.list({ before: first.id, limit: 9 })).toEqual([]);
  },

  async "unreadable rows are found beyond the first page, and mended or removed"(tx) {
    const { damage } = tx;
    await addRun(tx, "r1");
    await addRun(tx, "r2", { parentId: "r1", origin: null as never });
    for (let place = 100; place < 301; place++) await tx.workflows.saveUnit("r1", partial({ key: String(place) }));
    await tx.workflows.saveUnit("r1", { key: "last", toJSON: () => 0 } as never);
    const jobId = await tx.jobs.enqueue({ kind: "run", subject: "r2", lane: "l", pool: "p" });

    expect(await damage.find("in-use")).toMatchObject([{ table: "runs", key: { id: "r2" }, columns: ["origin"] }]);
    const [run, unit] = await damage.find("all");
    expect(unit).toMatchObject({ table: "workflow_units", key: { run_id: "r1", key: "last" } });
    expect([await damage.mend(run!), await damage.mend(unit!)]).toEqual([true, false]);
    await damage.remove(unit!);
    expect([await damage.find("all"), (await tx.runs.get("r2")).origin]).toEqual([[], origin]);
    expect(await damage.jobsOf("run", "r2")).toEqual([jobId]);
    expect(await tx.upkeep.jobIn("l")).toEqual({ id: jobId, state: "ready" });
  },

  async "a sweep leaves of old work only what it cost"(tx, clock) {
    await addHistory(tx, clock.now);
    await tx.runs.end("r1", done);
    await tx.hookCalls.add({ hook: "h", status: "pending", target: "nobody" }, {});
    clock.now += 40 * DAY_MS;
    const each = { days: 30, max: 1000 };
    const limits = partial<Retention>({
      runs: each,
      events: each,
      audit: each,
      deliveries: each,
      history: each,
      projects: each,
      undelivered: each,
      signedCalls: each,
      inbox: { ...each, heldDays: 2 },
      sessions: each,
    });
    let place: SweepPlace | undefined;
    do place = (await tx.upkeep.prune(limits, place)).next;
    while (place);

    expect(await filledTables(tx)).toEqual({ hook_calls: 1, usage_totals: 1 });
    expect(await tx.modelCalls.byDay(41, 0)).toMatchObject([{ day: "2026-01-10", calls: 1, usd: 0.5 }]);
  },

  async "erasing a person leaves what is another's"(tx, clock) {
    await addHistory(tx, clock.now);
    await tx.pairing.pair({ ...address, senderId: "1", senderName: "Ada", isOwner: true });
    const group = "agent:main:telegram:group:9";
    await openSession(tx, group, bo);
    await addRun(tx, "r2", { sessionKey: group, origin: { ...origin, audience: bo, sender: { id: "2", name: "Bo" } } });
    await tx.sessionsOf("main").append(group, "r2", said('⟦"Ada" (id 1)⟧\nsecret'));
    const subject = { senders: [{ channel: "telegram", id: "1" }], audiences: [ada.id] };
    expect(await tx.upkeep.erase({ senders: [], audiences: [] })).toEqual({ removed: {}, sharedSessions: [] });
    expect(await tx.upkeep.liveTreesOf(subject)).toEqual(["r1"]);

    expect((await tx.upkeep.erase(subject)).sharedSessions).toEqual([group]);
    expect(await filledTables(tx)).toEqual({ audit: 1, messages: 1, runs: 1, sessions: 1, usage_totals: 1 });
    expect(idsOf(await tx.runs.live())).toEqual(["r2"]);
    expect(await tx.sessionsOf("main").last(group, 9)).toMatchObject([{ message: said("⟦An erased message⟧\n") }]);
    expect(await tx.audit.list({ limit: 9 })).toMatchObject([{ actor: "(erased)", error: "(erased)" }]);
  },
});
