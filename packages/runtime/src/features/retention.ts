// Retention is one standing job. It comes due once a day, and sooner when much has been stored.
import { DAY_MS } from "@switchyard/protocol";
import type { Transaction } from "@switchyard/store";
import type { Services } from "../services.ts";
import type { Feature } from "./feature.ts";

const SWEEP = "sweep";
/** Events and finished jobs between two sweeps, of which a plain turn makes five. */
const CHANGES = { least: 100, most: 5000 };

export function retentionFeature(services: Services): Feature {
  const { store, config, log } = services;
  let changes = 0;
  let isPlanned = false;

  function plan(isUrgent: boolean): void {
    store
      .transaction((tx) => planSweep(tx, isUrgent ? 0 : store.now() + DAY_MS))
      .catch((error: unknown) => log.warn({ err: error }, "Retention could not be planned, and will be later"));
  }

  /** The first change makes sure of the job, so that starting costs nothing. */
  function count(): void {
    const { runs, events, deliveries } = config().retention;
    const enough = Math.max(CHANGES.least, Math.min(CHANGES.most, runs.max, events.max, deliveries.max));
    const isUrgent = ++changes >= enough;
    if (isUrgent) changes = 0;
    if (isUrgent || !isPlanned) plan(isUrgent);
    isPlanned = true;
  }
  store.signals.on("event", count).on("jobRemoved", count);

  return {
    jobs: {
      [SWEEP]: {
        async run(lease) {
          const { sweep } = await import("../data/sweep.ts");
          const { rows, media } = await sweep(services, lease, lease.signal);
          log.debug({ rows, media }, "Retention has swept the store");
          await lease.transaction((tx) => lease.postpone(tx, DAY_MS));
        },
        abandon: (tx) => planSweep(tx, store.now() + DAY_MS),
      },
    },
    pools: { [SWEEP]: 1 },
    stop() {
      store.signals.off("event", count).off("jobRemoved", count);
    },
  };
}

/** A job that is there stays, unless it is waiting and is wanted at once. */
async function planSweep(tx: Transaction, dueAt: number): Promise<void> {
  const job = await tx.upkeep.jobIn(SWEEP);
  if (job && (job.state === "running" || dueAt > 0)) return;
  if (job) await tx.jobs.remove(job.id);
  await tx.jobs.enqueue({ kind: SWEEP, subject: "", lane: SWEEP, pool: SWEEP, dueAt });
}
