import { setTimeout as sleep } from "node:timers/promises";
import { CommitInDoubtError, StoreError } from "../database.ts";
import type { Store, Transaction } from "../store.ts";
import type { Job } from "./jobs.ts";

const PASS_ON_MS = 100;
const WAIT_MS = 500;
/** Ten minutes. The job then starts again from its last checkpoint. */
const MAX_WAITS = 1200;

/** The job was removed or given to another worker. Whatever its old worker was doing is void. */
export class LeaseLostError extends Error {
  constructor() {
    super("The job no longer belongs to this worker.");
  }
}

/** A worker's hold on one job. A handler writes only through it, and settles it in its last transaction. */
export class Lease {
  readonly job: Job;
  /** Whether the job has been finished, parked, postponed or set aside. */
  isSettled = false;
  readonly #store: Store;
  readonly #leaseMs: number;
  readonly #abort = new AbortController();

  constructor(store: Store, job: Job, leaseMs: number) {
    this.#store = store;
    this.job = job;
    this.#leaseMs = leaseMs;
  }

  /** Aborted when the lease is lost or the worker stops. */
  get signal(): AbortSignal {
    return this.#abort.signal;
  }

  abort(reason: Error): void {
    if (!this.isSettled) this.#abort.abort(reason);
  }

  /** Rejects with LeaseLostError, having written nothing, unless the lease still holds. */
  async transaction<Result>(body: (tx: Transaction) => Promise<Result>): Promise<Result> {
    const { result, checkedAt } = await this.#commit(body);
    // A process that was paused here would go on to send or to run a tool for a job that is now another's.
    const isStale = this.#store.cluster && performance.now() - checkedAt > this.#leaseMs / 2;
    if (isStale && !this.isSettled) await this.transaction(() => Promise.resolve());
    return result;
  }

  /** Gives the job back for another node to take. The pause keeps the nodes from passing it round in a spin. */
  async passOn(): Promise<void> {
    await sleep(PASS_ON_MS, undefined, { signal: this.signal });
    await this.transaction((tx) => this.postpone(tx, 0));
  }

  /** Whether some node runs another version of the program. */
  get hasUnlikePeer(): boolean {
    return new Set(this.#store.cluster?.nodes().map(({ report }) => report.version)).size > 1;
  }

  async noteProgress(tx: Transaction): Promise<void> {
    if (this.job.attempts === 1) return;
    await tx.jobs.noteProgress(this.job.id);
    tx.afterCommit(() => {
      this.job.attempts = 1;
    });
  }

  finish(tx: Transaction): Promise<void> {
    return this.#settle(tx).remove(this.job.id);
  }

  /** Keeps the lane and gives up the worker's slot, until something resumes the job. */
  park(tx: Transaction): Promise<void> {
    return this.#settle(tx).park(this.job.id);
  }

  /** With an `error`, this attempt counts towards setting the job aside. */
  postpone(tx: Transaction, delayMs: number, error?: string): Promise<void> {
    return this.#settle(tx).release(this.job.id, this.#store.now() + Math.ceil(delayMs), error);
  }

  setAside(tx: Transaction, reason: string): Promise<void> {
    return this.#settle(tx).setAside(this.job.id, reason);
  }

  /** Waits out an outage of the store, since what is to be written may be an answer that has been paid for. */
  async #commit<Result>(body: (tx: Transaction) => Promise<Result>): Promise<{ result: Result; checkedAt: number }> {
    for (let waits = 0; ; waits += 1) {
      try {
        return await this.#store.transaction(async (tx) => {
          const checkedAt = performance.now();
          if (!(await tx.jobs.isHeld(this.job))) throw new LeaseLostError();
          return { result: await body(tx), checkedAt };
        });
      } catch (error) {
        const mayWait = error instanceof StoreError && !(error instanceof CommitInDoubtError) && waits < MAX_WAITS;
        if (!mayWait || !(await sleep(WAIT_MS, true, { signal: this.signal }).catch(() => false))) throw error;
      }
    }
  }

  #settle(tx: Transaction): Transaction["jobs"] {
    tx.afterCommit(() => {
      this.isSettled = true;
    });
    return tx.jobs;
  }
}
