// One attempt at a claimed job: run its handler, and settle whatever the handler did not.
import { backoffMs, errorMessage, type Logger } from "@switchyard/protocol";
import type { Transaction } from "../store.ts";
import type { Job } from "./jobs.ts";
import { type Lease, LeaseLostError } from "./lease.ts";

/** Attempts in a row without progress, each ended by a crash or an error, before a job is set aside. */
export const MAX_ATTEMPTS = 5;

export interface JobHandler {
  /** May store in the claim's commit what `run` would store first. `run` must do without, since not every feed calls it. */
  onClaim?(tx: Transaction, job: Job): Promise<void>;
  run(lease: Lease): Promise<void>;
  /** Tells whoever waits for the job that it was set aside. */
  abandon(tx: Transaction, job: Job, reason: string): Promise<void>;
}

/** During an upgrade, a newer node may know a kind of job that this one does not. */
const LEAVE_TO_OTHERS: JobHandler = { run: (lease) => lease.passOn(), abandon: () => Promise.resolve() };

export interface AttemptOptions {
  handlers: Record<string, JobHandler>;
  log: Logger;
  /** The wait after a handler's first error. It doubles with each further one. */
  retryMs: number;
}

/** Rejects only when the store cannot write. The lease then runs out, and the job is claimed again. */
export async function attempt(lease: Lease, { handlers, log, retryMs }: AttemptOptions): Promise<void> {
  const { job } = lease;
  const handler = handlers[job.kind] ?? (lease.hasUnlikePeer ? LEAVE_TO_OTHERS : undefined);
  if (!handler || job.attempts > MAX_ATTEMPTS) return abandon(lease, handler, log);
  try {
    await handler.run(lease);
    if (!lease.isSettled) await lease.transaction((tx) => lease.finish(tx));
  } catch (error) {
    if (error instanceof LeaseLostError || lease.signal.reason instanceof LeaseLostError) return;
    if (lease.signal.aborted) return lease.transaction((tx) => lease.postpone(tx, 0));
    log.error({ err: error, job: job.id, kind: job.kind, attempt: job.attempts }, "A job failed");
    const delayMs = backoffMs(job.attempts, retryMs, 60_000);
    await lease.transaction((tx) => lease.postpone(tx, delayMs, errorMessage(error)));
  }
}

async function abandon(lease: Lease, handler: JobHandler | undefined, log: Logger): Promise<void> {
  const { job } = lease;
  const reason = handler ? reasonToAbandon(job) : `this version has no handler for "${job.kind}" jobs`;
  const setAside = async (tx: Transaction): Promise<void> => {
    await lease.setAside(tx, reason);
    await tx.events.append({ event: "job.abandoned", payload: { jobId: job.id, kind: job.kind, reason } });
  };
  log.error({ job: job.id, kind: job.kind, subject: job.subject, reason }, "A job was set aside");
  try {
    await lease.transaction(async (tx) => {
      await setAside(tx);
      await handler?.abandon(tx, job, reason);
    });
  } catch (error) {
    // Whatever breaks the job may break its report too, and the lane must go on all the same.
    log.error({ err: error, job: job.id }, "Nobody could be told of the job that was set aside");
    await lease.transaction(setAside);
  }
}

function reasonToAbandon(job: Job): string {
  if (job.error) return `it failed ${MAX_ATTEMPTS} times in a row (${job.error})`;
  return `it was interrupted ${MAX_ATTEMPTS} times in a row, each time because the gateway went down`;
}
