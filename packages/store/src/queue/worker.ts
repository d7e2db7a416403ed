// Runs the jobs that its feed claims, within each pool's slots, and keeps their leases.
import { setTimeout as sleep } from "node:timers/promises";
import type { Store, Transaction } from "../store.ts";
import { type AttemptOptions, attempt } from "./attempt.ts";
import type { Crew, Feed } from "./feed.ts";
import type { Job } from "./jobs.ts";
import { Lease, LeaseLostError } from "./lease.ts";
import { LocalFeed } from "./local-feed.ts";

export interface WorkerOptions extends Omit<AttemptOptions, "retryMs"> {
  /** How many jobs of a pool may run at once on this node. Asked anew at each claim. */
  slotsOf: (pool: string) => number;
  /** How many may run on all nodes together, if that has a limit. */
  capOf?: Crew["capOf"];
  leaseMs?: number;
  retryMs?: number;
}

export class Worker {
  readonly #store: Store;
  readonly #options: Required<WorkerOptions>;
  readonly #feed: Feed;
  readonly #attempts = new Map<Lease, Promise<void>>();
  readonly #busySlots = new Map<string, number>();
  #heartbeat: NodeJS.Timeout | undefined;
  #isWorking = false;

  constructor(store: Store, options: WorkerOptions) {
    this.#store = store;
    this.#options = { leaseMs: store.cluster?.leaseMs ?? 30_000, retryMs: 500, capOf: () => undefined, ...options };
    const { log, leaseMs, retryMs, capOf, slotsOf } = this.#options;
    const crew: Crew = {
      store,
      log,
      leaseMs,
      capOf,
      recoverMs: retryMs * 10,
      freeSlots: (pool) => slotsOf(pool) - (this.#busySlots.get(pool) ?? 0),
      prepare: (tx, job) => this.#prepare(tx, job),
      begin: (job) => this.#begin(job),
      watchLeases: () => this.#keepBeating(),
    };
    this.#feed = store.cluster?.feedFor(crew) ?? new LocalFeed(crew);
  }

  /** How many jobs it is running. */
  get load(): number {
    return this.#attempts.size;
  }

  async start(): Promise<void> {
    this.#isWorking = true;
    this.#store.signals.on("jobRemoved", this.#onRemoved);
    this.#store.cluster?.signals.on("joined", this.#beat);
    await this.#feed.start();
  }

  /** Call when `slotsOf` may have grown. */
  wake(): void {
    this.#feed.wake();
  }

  /** Resolves when nothing runs and nothing is being claimed, or after `limitMs`. */
  async drain(limitMs: number): Promise<void> {
    const timeUp = sleep(limitMs, "time up", { ref: false });
    while (this.#feed.claiming || this.#attempts.size > 0) {
      const work = this.#feed.claiming ? [this.#feed.claiming] : this.#attempts.values();
      if ((await Promise.race([timeUp, ...work])) === "time up") return;
    }
  }

  /** Aborts what runs and gives it back to the queue, with no attempt counted against it. */
  async stop(limitMs: number): Promise<void> {
    this.#isWorking = false;
    await this.#feed.stop();
    for (const lease of this.#attempts.keys()) lease.abort(new Error("The worker is stopping."));
    await this.drain(limitMs);
    this.#store.signals.off("jobRemoved", this.#onRemoved);
    this.#store.cluster?.signals.off("joined", this.#beat);
    clearTimeout(this.#heartbeat);
  }

  readonly #onRemoved = ({ id }: { id: number }): void => {
    for (const lease of this.#attempts.keys()) {
      if (lease.job.id === id && !lease.isSettled) lease.abort(new LeaseLostError());
    }
  };

  async #prepare(tx: Transaction, job: Job): Promise<void> {
    const handler = this.#options.handlers[job.kind];
    if (!handler?.onClaim) return;
    // The attempt meets the same fault, and reports it.
    await tx.follow?.(async (next) => handler.onClaim?.(next, job)).catch(() => {});
  }

  #begin(job: Job): void {
    const lease = new Lease(this.#store, job, this.#options.leaseMs);
    this.#countSlot(job.pool, +1);
    const done = attempt(lease, this.#options)
      .catch((error: unknown) => {
        if (!(error instanceof LeaseLostError)) this.#recoverLater(error);
      })
      .finally(() => {
        this.#attempts.delete(lease);
        this.#countSlot(job.pool, -1);
        this.#feed.wake(job.pool);
      });
    this.#attempts.set(lease, done);
    this.#keepBeating();
  }

  #countSlot(pool: string, change: number): void {
    const busy = (this.#busySlots.get(pool) ?? 0) + change;
    if (busy === 0) this.#busySlots.delete(pool);
    else this.#busySlots.set(pool, busy);
  }

  #keepBeating(): void {
    if (this.#isWorking) this.#heartbeat ??= setTimeout(this.#beat, this.#options.leaseMs / 3);
  }

  /** Renews our leases and takes back those that ran out. Goes on for as long as any job runs. */
  readonly #beat = (): void => {
    clearTimeout(this.#heartbeat);
    this.#heartbeat = undefined;
    const beat = this.#store.transaction(async (tx) => {
      const leases = [...this.#attempts.keys()];
      const jobs = leases.map(({ job }) => job);
      const held = await tx.jobs.renewAll(jobs, this.#options.leaseMs);
      for (const lease of leases.filter(({ job }) => !held.has(job))) {
        tx.afterCommit(() => lease.abort(new LeaseLostError()));
      }
      await tx.jobs.reclaim(this.#store.now());
      if ((await tx.jobs.count("running")) > 0) tx.afterCommit(() => this.#keepBeating());
    });
    beat.catch((error: unknown) => this.#recoverLater(error));
  };

  #recoverLater(error: unknown): void {
    this.#options.log.error({ err: error }, "The queue cannot write to the store, and will try again");
    this.#keepBeating();
  }
}
