// What a node makes of the others: when it gives one up, and what it leaves to a newer one.
import { once } from "node:events";
import { eventually, queryPostgres } from "@switchyard/testkit";
import { afterEach, describe, expect, test, vi } from "vitest";
import { openNode, sharedDatabase, silent } from "../conformance/engines.fixture.ts";
import { Worker, type WorkerOptions } from "../queue/worker.ts";
import type { Store } from "../store.ts";
import { NOW } from "./clock.ts";

async function startWorker(store: Store, handlers: WorkerOptions["handlers"]) {
  const worker = new Worker(store, { log: silent, slotsOf: () => 1, handlers });
  await worker.start();
  return { [Symbol.asyncDispose]: () => worker.stop(1000) };
}

describe.skipIf(!process.env.TEST_POSTGRES_URL)("a node", () => {
  const emptyDatabase = sharedDatabase();
  afterEach(() => void vi.restoreAllMocks());

  test("that is back from an outage gives the others a lease to come back too", async () => {
    const [url, leaseMs] = [await emptyDatabase(), 120_000];
    await using node = await openNode(url, { leaseMs });
    const { nodeId, signals } = node.store.cluster!;
    const [lost, joined] = [once(signals, "lost"), once(signals, "joined")];
    const others = `select id from nodes where id <> '${nodeId}'`;
    await queryPostgres(
      url,
      `select pg_terminate_backend(pid) from pg_stat_activity where application_name = 'switchyard:${nodeId}'`,
    );
    await lost;
    // It holds no lock, which at any other time shows at once that it is gone.
    await queryPostgres(url, `insert into nodes (id, joined_at, seen_at, report) values ('late', 0, ${NOW}, '{}')`);

    await joined;
    await once(signals, "beat");
    await once(signals, "beat");
    expect(await queryPostgres(url, others)).toEqual([{ id: "late" }]);

    const realNow = performance.now.bind(performance);
    vi.spyOn(performance, "now").mockImplementation(() => realNow() + leaseMs);
    await eventually("the late node to be given up", async () => (await queryPostgres(url, others)).length === 0);
  });

  test("leaves an unknown kind of job to a node of another version, and sets it aside once that has left", async () => {
    const url = await emptyDatabase();
    await using newer = await openNode(url, { version: "2" });
    await using older = await openNode(url, { version: "1" });
    const enqueue = (subject: string) =>
      older.store.transaction((tx) => tx.jobs.enqueue({ kind: "novel", subject, lane: subject, pool: "p" }));
    const hasJob = async (condition: string) =>
      (await queryPostgres(url, `select from jobs where ${condition}`)).length;
    await using _olderWorker = await startWorker(older.store, {});

    await enqueue("first");
    await eventually("more claims than a failing job gets", () => hasJob("fence > 7"));
    const ran: string[] = [];
    {
      await using _newerWorker = await startWorker(newer.store, {
        novel: { run: async ({ job }) => void ran.push(job.subject), abandon: async () => {} },
      });
      await eventually("the job to be finished", async () => !(await hasJob("subject = 'first'")));
    }
    expect(ran).toEqual(["first"]);

    await newer.store.cluster!.leave();
    await enqueue("second");
    await eventually("the job to be set aside", () => hasJob("state = 'dead' and error like '%no handler%'"));
  });
});
