// Several stores on one database, in one process.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { eventually, gate, queryPostgres } from "@switchyard/testkit";
import { afterEach, describe, expect, test, vi } from "vitest";
import { openNode, sharedDatabase, silent } from "../conformance/engines.fixture.ts";
import { openSession } from "../conformance/samples.fixture.ts";
import type { JobHandler } from "../queue/attempt.ts";
import { type Lease, LeaseLostError } from "../queue/lease.ts";
import { Worker, type WorkerOptions } from "../queue/worker.ts";
import type { Store, Transaction } from "../store.ts";
import { Exchange } from "./exchange.ts";

const enqueue = (tx: Transaction, lane: string) => tx.jobs.enqueue({ kind: "test", subject: lane, lane, pool: "p" });
const note = (tx: Transaction, reason: string) =>
  tx.events.append({ event: "job.abandoned", payload: { jobId: 0, kind: "", reason } });

/** Until the spy is restored, commits send no notice. */
const loseNotices = () => vi.spyOn(Exchange.prototype, "statementsFor").mockReturnValue([]);

function notesHeardBy(store: Store) {
  const reasons: string[] = [];
  store.signals.on("event", (stored) => stored.event === "job.abandoned" && reasons.push(stored.payload.reason));
  return reasons;
}

describe.skipIf(!process.env.TEST_POSTGRES_URL)("two gateways", () => {
  const emptyDatabase = sharedDatabase();
  afterEach(() => void vi.restoreAllMocks());

  async function openPair() {
    const url = await emptyDatabase();
    const [{ store: a }, { store: b }] = [await openNode(url), await openNode(url)];
    const workers: Worker[] = [];
    return {
      url,
      a,
      b,
      async work(store: Store, run: JobHandler["run"], options: Partial<WorkerOptions> = {}) {
        const handlers = { test: { run, abandon: async () => {} } };
        const worker = new Worker(store, { log: silent, slotsOf: () => 4, handlers, ...options });
        workers.push(worker);
        await worker.start();
      },
      async [Symbol.asyncDispose]() {
        await Promise.all(workers.map((worker) => worker.stop(1000)));
        await Promise.all([a.close(), b.close()]);
      },
    };
  }

  test("lose no change that both read, make and write at once", async () => {
    await using pair = await openPair();
    const countUp = async (store: Store) => {
      for (let step = 0; step < 10; step++) {
        await store.transaction(async ({ marks }) =>
          marks.set("s", { n: String(Number((await marks.get("s", "n")) ?? 0) + 1) }),
        );
      }
    };
    await Promise.all([pair.a, pair.b, pair.a, pair.b].map(countUp));
    expect(await pair.b.read.marks.get("s", "n")).toBe("40");
  });

  test("hear each event once and in order, though a commit is late, rolled back, unannounced or large", async () => {
    await using pair = await openPair();
    const { a, b, url } = pair;
    const heard = [a, b].map(notesHeardBy);

    const [begun, mayCommit] = [gate(), gate()];
    const late = a.transaction((tx) =>
      note(tx, "late")
        .then(begun.open)
        .then(() => mayCommit.opened),
    );
    await begun.opened;
    const next = b.transaction((tx) => note(tx, "next"));
    const waiting = "select from pg_stat_activity where datname = current_database() and wait_event = 'advisory'";
    await eventually("the second writer to wait", async () => (await queryPostgres(url, waiting)).length > 0);
    mayCommit.open();
    await Promise.all([late, next]);

    await expect(a.transaction((tx) => note(tx, "undone").then(() => Promise.reject(new Error("no"))))).rejects.toThrow(
      "no",
    );
    const losing = loseNotices();
    await a.transaction((tx) => note(tx, "unannounced"));
    losing.mockRestore();
    const large = "é'\\\0".repeat(10_000);
    await b.transaction((tx) => note(tx, large));
    loseNotices();
    await a.transaction((tx) => note(tx, "unannounced and last"));

    await eventually("the last event", () => heard.every((reasons) => reasons.includes("unannounced and last")));
    for (const reasons of heard)
      expect(reasons).toEqual(["late", "next", "unannounced", large, "unannounced and last"]);
  });

  test("tell each other messages of any size, in order", async () => {
    await using pair = await openPair();
    const heard: string[] = [];
    for (const store of [pair.a, pair.b]) store.cluster!.heard.on("slotFreed", (text) => heard.push(text));
    const messages = ["first", "語".repeat(50_000), "last"];
    for (const text of messages) pair.a.cluster!.tell("slotFreed", text);
    await eventually("the last message", () => heard.includes("last"));
    expect(heard).toEqual(messages);
  });

  test.each([
    { how: "by its notice", leaseMs: 600_000, isLost: false },
    { how: "when its notice is lost", leaseMs: 600, isLost: true },
  ])("cancel each other's job $how", async ({ leaseMs, isLost }) => {
    await using pair = await openPair();
    let held: Lease | undefined;
    const run = async (lease: Lease) => {
      held = lease;
      await once(lease.signal, "abort");
    };
    await pair.work(pair.b, run, { leaseMs });
    const id = await pair.a.transaction((tx) => enqueue(tx, "doomed"));
    const { signal } = await eventually("the job to run", () => held);
    if (isLost) loseNotices();
    await pair.a.transaction((tx) => tx.jobs.remove(id));

    await eventually("the abort", () => signal.aborted);
    expect(signal.reason).toBeInstanceOf(LeaseLostError);
    await expect(held!.transaction((tx) => note(tx, "late"))).rejects.toBeInstanceOf(LeaseLostError);
  });

  test("run the jobs whose tickets are lost, held by a dead node or used up", async () => {
    await using pair = await openPair();
    for (const lane of ["lost", "stuck", "spent"]) await pair.a.transaction((tx) => enqueue(tx, lane));
    await queryPostgres(
      pair.url,
      `delete from graphile_worker._private_jobs where key = 'lost';
       update graphile_worker._private_jobs set locked_by = 'dead', locked_at = now() - interval '1 minute' where key = 'stuck';
       update graphile_worker._private_jobs set attempts = max_attempts where key = 'spent'`,
    );
    const ran: string[] = [];
    await pair.work(pair.b, async ({ job }) => void ran.push(job.subject));
    await eventually("all to run", () => ran.length >= 3);
    expect(ran.sort()).toEqual(["lost", "spent", "stuck"]);
  });

  test("never run out of the numbers that Graphile uses up with each ticket", async () => {
    await using pair = await openPair();
    const ran: string[] = [];
    const add = (lane: string) => pair.a.transaction((tx) => enqueue(tx, lane));
    await add("first");
    await queryPostgres(
      pair.url,
      "select setval(pg_get_serial_sequence('graphile_worker._private_tasks', 'id'), 2147483647 - 5)",
    );
    await pair.work(pair.a, async ({ job }) => void ran.push(job.subject));
    for (let lane = 0; lane < 10; lane++) await add(String(lane));
    await eventually("all to run", () => ran.length >= 11);
    expect(new Set(ran).size).toBe(11);
  });

  test("keep to one cap together", async () => {
    await using pair = await openPair();
    const counts: number[] = [];
    const filled = gate();
    const run: JobHandler["run"] = async (lease) => {
      if (counts.push(await lease.transaction((tx) => tx.jobs.count("running"))) === 3) filled.open();
      await filled.opened;
    };
    for (const store of [pair.a, pair.b]) await pair.work(store, run, { slotsOf: () => 2, capOf: () => 3 });
    await Promise.all(Array.from({ length: 12 }, (_, lane) => pair.a.transaction((tx) => enqueue(tx, String(lane)))));
    await eventually("all to run", () => counts.length === 12);
    expect(Math.max(...counts)).toBe(3);
  });

  test("one that was given up writes nothing until it has joined again", async () => {
    await using pair = await openPair();
    const { a, b } = pair;
    const rejoined = once(b.cluster!.signals, "joined");
    const [removed, mayCommit] = [gate(), gate()];
    const dismissal = a.transaction((tx) =>
      tx.nodes
        .remove(b.cluster!.nodeId)
        .then(removed.open)
        .then(() => mayCommit.opened),
    );
    await removed.opened;
    const stale = b.transaction((tx) => tx.marks.set("s", { k: "stale" }));
    mayCommit.open();
    await expect(stale).rejects.toThrow("cannot write");
    await dismissal;
    expect(await a.read.marks.get("s", "k")).toBeUndefined();

    await rejoined;
    await b.transaction((tx) => tx.marks.set("s", { k: "fresh" }));
    expect([await a.read.marks.get("s", "k"), b.problem()]).toEqual(["fresh", undefined]);
  });

  test("hold a lock one at a time, and hand it on", async () => {
    await using pair = await openPair();
    const log: string[] = [];
    const hold = (name: "a" | "b") => {
      const stop = new AbortController();
      const ended = pair[name].cluster!.holding("account", stop.signal, async (held) => {
        log.push(`${name} takes`);
        await once(held, "abort");
        log.push(`${name} lets go`);
      });
      return () => Promise.resolve(stop.abort()).then(() => ended);
    };
    const stopA = hold("a");
    await eventually("the first holder", () => log.length === 1);
    const stopB = hold("b");
    await once(pair.b.cluster!.signals, "beat");
    await stopA();
    await eventually("the second holder", () => log.length === 3);
    await stopB();
    expect(log).toEqual(["a takes", "a lets go", "b takes", "b lets go"]);
  });

  test("take the time from the database, whatever their own date", async () => {
    const realNow = Date.now;
    vi.spyOn(Date, "now").mockImplementation(() => realNow() + 365 * 86_400_000);
    await using pair = await openPair();
    const serverTime = "select extract(epoch from clock_timestamp())::float8 * 1000 as now";
    const [server] = await queryPostgres<{ now: number }>(pair.url, serverTime);
    for (const store of [pair.a, pair.b]) expect(Math.abs(store.now() - server!.now)).toBeLessThan(60_000);
  });

  test("a refused statement fails its own transaction alone, even if the body swallows the error", async () => {
    await using pair = await openPair();
    const { a } = pair;
    const results = await Promise.allSettled([
      a.transaction((tx) => tx.calls.begin("r", "a")),
      a.transaction((tx) => tx.calls.begin("r", "a").catch(() => {})),
      a.transaction((tx) => openSession(tx, randomBytes(4000).toString("hex"))),
      a.transaction((tx) => tx.calls.begin("r", "b")),
    ]);
    expect(results).toMatchObject([
      { status: "fulfilled" },
      { reason: { message: expect.stringContaining("duplicate key") } },
      { reason: { message: expect.stringContaining("Keep it under 2,000 bytes") } },
      { status: "fulfilled" },
    ]);
    expect([await pair.b.read.calls.hasBegun("r", "b"), a.problem()]).toEqual([true, undefined]);
  });
});
