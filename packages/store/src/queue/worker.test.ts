import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { setImmediate as nextTurn } from "node:timers/promises";
import { eventually, gate } from "@switchyard/testkit";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { type Engine, onEachEngine, silent } from "../conformance/engines.fixture.ts";
import { type JobHandler, MAX_ATTEMPTS } from "./attempt.ts";
import type { NewJob } from "./jobs.ts";
import { type Lease, LeaseLostError } from "./lease.ts";
import { Worker, type WorkerOptions } from "./worker.ts";

async function queueOf(
  engine: Engine,
  run: JobHandler["run"],
  options: Partial<WorkerOptions> = {},
  onClaim?: JobHandler["onClaim"],
) {
  const { store, ...scratch } = await engine.open();
  const abandoned: string[] = [];
  const abandon: JobHandler["abandon"] = async (_tx, job, reason) => void abandoned.push(`${job.subject}: ${reason}`);
  const worker = new Worker(store, {
    log: silent,
    slotsOf: () => 2,
    retryMs: 1,
    handlers: { test: { run, abandon, onClaim } },
    ...options,
  });
  const isEmpty = async () =>
    store.transaction(async ({ jobs }) => (await jobs.count("ready")) + (await jobs.count("running")) === 0);
  return {
    store,
    worker,
    abandoned,
    add: (subject: string, job: Partial<NewJob> = {}) =>
      store.transaction((tx) => tx.jobs.enqueue({ kind: "test", subject, lane: "lane", pool: "pool", ...job })),
    emptied: () => eventually("the queue to empty", isEmpty),
    async [Symbol.asyncDispose]() {
      await worker.stop(1000);
      await scratch[Symbol.asyncDispose]();
    },
  };
}

onEachEngine((engine) => {
  test("what a handler stores with a claim is there when it runs, and a fault in that holds no job up", async () => {
    const seen: Record<string, string | undefined> = {};
    await using queue = await queueOf(
      engine,
      async ({ job }) => void (seen[job.subject] = await queue.store.read.marks.get("claims", job.subject)),
      {},
      async (tx, { subject }) => {
        await tx.marks.set("claims", { [subject]: "stored" });
        if (subject === "faulty") throw new Error("planned");
      },
    );
    await queue.worker.start();
    await Promise.all([queue.add("faulty", { lane: "one" }), queue.add("sound", { lane: "two" })]);
    await queue.emptied();

    expect(seen).toStrictEqual({ faulty: undefined, sound: engine.name === "SQLite" ? "stored" : undefined });
  });

  test("every job succeeds once, in its lane's order and within its pool's slots, though handlers fail", async () => {
    const jobs = fc.array(
      fc.record({ lane: fc.nat(3), pool: fc.constantFrom("1", "2"), failures: fc.nat(2), turns: fc.nat(3) }),
      { maxLength: 20 },
    );
    await fc.assert(
      fc.asyncProperty(jobs, async (plan) => {
        const running = new Set<(typeof plan)[number]>();
        const done: number[] = [];
        const faults: string[] = [];
        await using queue = await queueOf(
          engine,
          async ({ job }) => {
            const planned = plan[Number(job.subject)]!;
            const others = [...running];
            if (others.some(({ lane }) => lane === planned.lane)) faults.push("two jobs of one lane ran at once");
            if (others.filter(({ pool }) => pool === job.pool).length >= Number(job.pool))
              faults.push("a pool overflowed");
            running.add(planned);
            for (let turn = 0; turn < planned.turns; turn++) await nextTurn();
            running.delete(planned);
            if (job.attempts <= planned.failures) throw new Error("planned");
            done.push(Number(job.subject));
          },
          { slotsOf: Number },
        );
        await queue.worker.start();
        await Promise.all(plan.map(({ lane, pool }, index) => queue.add(String(index), { lane: String(lane), pool })));
        await queue.emptied();

        const byLane = (indexes: number[]) => indexes.toSorted((a, b) => plan[a]!.lane - plan[b]!.lane);
        expect(faults).toEqual([]);
        expect(byLane(done)).toEqual(byLane([...plan.keys()]));
      }),
      { numRuns: engine.name === "SQLite" ? 20 : 4 },
    );
  });

  test("a job that keeps failing is set aside and reported, and its lane goes on", async () => {
    const ran: string[] = [];
    await using queue = await queueOf(engine, async ({ job }) => {
      ran.push(job.subject);
      if (job.subject === "bad") throw new Error("broken");
    });
    await queue.worker.start();
    await Promise.all([queue.add("bad"), queue.add("good"), queue.add("alien", { kind: "unknown" })]);
    await queue.emptied();

    expect(ran).toEqual([...Array(MAX_ATTEMPTS).fill("bad"), "good"]);
    expect(queue.abandoned).toEqual([`bad: it failed ${MAX_ATTEMPTS} times in a row (broken)`]);
    expect(await queue.store.read.jobs.count("dead")).toBe(2);
  });

  test("a job that keeps taking the process down is set aside without running again", async () => {
    const run = vi.fn(async () => {});
    await using queue = await queueOf(engine, run);
    await queue.add("poison");
    for (let crash = 0; crash < MAX_ATTEMPTS; crash++) {
      await queue.store.transaction(async ({ jobs }) => {
        await jobs.claim("pool", 1, 1000);
        await jobs.reclaim(Number.MAX_SAFE_INTEGER);
      });
    }
    await queue.worker.start();
    await queue.emptied();

    expect(run).not.toHaveBeenCalled();
    expect(queue.abandoned).toEqual([expect.stringContaining("interrupted 5 times")]);
  });

  test("a lease that nobody renews runs out, and its job runs again", async () => {
    const run = vi.fn(async () => {});
    await using queue = await queueOf(engine, run, { leaseMs: 30 });
    await queue.add("orphan");
    await queue.store.transaction((tx) => tx.jobs.claim("pool", 1, 30));
    await queue.worker.start();
    await queue.emptied();

    expect(run).toHaveBeenCalledWith(expect.objectContaining({ job: expect.objectContaining({ fence: 2 }) }));
  });

  test("a removed job is aborted and can write nothing more", async () => {
    let held: Lease | undefined;
    await using queue = await queueOf(engine, async (lease) => {
      held = lease;
      await once(lease.signal, "abort");
    });
    await queue.worker.start();
    const id = await queue.add("doomed");
    const lease = await eventually("the job to run", () => held);
    await queue.store.transaction((tx) => tx.jobs.remove(id));

    expect(lease.signal.aborted).toBe(true);
    const body = vi.fn(async () => {});
    await expect(lease.transaction(body)).rejects.toBeInstanceOf(LeaseLostError);
    expect(body).not.toHaveBeenCalled();
  });

  test("a parked job keeps its lane but not its slot", async () => {
    const ran: string[] = [];
    await using queue = await queueOf(
      engine,
      async (lease) => {
        const { subject } = lease.job;
        const isFirstRun = !ran.includes(subject);
        ran.push(subject);
        if (subject === "parked" && isFirstRun) await lease.transaction((tx) => lease.park(tx));
      },
      { slotsOf: () => 1 },
    );
    await queue.worker.start();
    const [id] = await Promise.all([queue.add("parked"), queue.add("behind"), queue.add("other", { lane: "other" })]);
    await queue.emptied();
    expect(ran.toSorted()).toEqual(["other", "parked"]);

    await queue.store.transaction((tx) => tx.jobs.resume(id));
    await queue.emptied();
    expect(ran.slice(2)).toEqual(["parked", "behind"]);
  });

  test("a job is never early, and an idle worker leaves the store alone", async () => {
    const ranAt: number[] = [];
    // On Postgres, so short a lease can run out while its claim commits.
    const options = engine.name === "SQLite" ? { leaseMs: 30 } : {};
    const run = async (): Promise<void> => void ranAt.push(queue.store.now());
    await using queue = await queueOf(engine, run, options);
    const dueAt = queue.store.now() + 60;
    await queue.add("later", { dueAt });
    await queue.worker.start();
    await queue.emptied();
    expect(ranAt[0]).toBeGreaterThanOrEqual(dueAt);

    const transaction = vi.spyOn(queue.store, "transaction");
    await new Promise((resolve) => setTimeout(resolve, 200));
    // The last beat finds nothing running, and sets no further one.
    expect(transaction.mock.calls.length).toBeLessThanOrEqual(1);
  });

  test("stopping gives running jobs back with no attempt counted", async () => {
    const started = gate();
    await using queue = await queueOf(engine, async ({ signal }) => {
      started.open();
      await once(signal, "abort");
      signal.throwIfAborted();
    });
    await queue.worker.start();
    await queue.add("long");
    await started.opened;
    await queue.worker.stop(30_000);

    const [job] = await queue.store.transaction((tx) => tx.jobs.claim("pool", 1, 1000));
    expect(job).toMatchObject({ subject: "long", attempts: 1 });
  });

  test("a lane may have a name of any length, and with any characters", async () => {
    const ran: string[] = [];
    await using queue = await queueOf(engine, async ({ job }) => void ran.push(job.subject));
    await queue.worker.start();
    const lanes = [randomBytes(4000).toString("hex"), "x".repeat(513), "null \0 half \ud83d quote ' \\"];
    await Promise.all(lanes.map((lane) => queue.add(String(lane.length), { lane, dueAt: 0.5 })));
    await queue.emptied();
    expect(new Set(ran)).toEqual(new Set(lanes.map((lane) => String(lane.length))));
  });
});
