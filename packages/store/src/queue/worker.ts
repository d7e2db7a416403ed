// Claims jobs as commits announce them. Timers serve only what is due later and leases in use,
// so an idle worker does nothing.

import { setTimeout as sleep } from "node:timers/promises";
import { MAX_TIMER_MS } from "@switchyard/protocol";
import type { Store } from "../store.ts";
import { type AttemptOptions, attempt } from "./attempt.ts";
import type { Job } from "./jobs.ts";
import { Lease, LeaseLostError } from "./lease.ts";

export interface WorkerOptions extends Omit<AttemptOptions, "retryMs"> {
  /** How many jobs of a pool may run at once. Asked anew at each claim. */
  slotsOf: (pool: string) => number;
  leaseMs?: number;
  retryMs?: number;
}

export class Worker {
  readonly #store: Store;
  readonly #options: Required<WorkerOptions>;
  readonly #attempts = new Map<Lease, Promise<void>>();
  readonly #busySlots = new Map<string, number>();
  /** Pools that may have a job due. */
  readonly #duePools = new Set<string>();
  #claiming: Promise<void> | undefined;
  #alarm: { at: number; timer: NodeJS.Timeout } | undefined;
  #heartbeat: NodeJS.Timeout | undefined;
  #state: "new" | "working" | "stopped" = "new";

  constructor(store: Store, options: WorkerOptions) {
    this.#store = store;
    this.#options = { leaseMs: 30_000, retryMs: 500, ...options };
  }

  async start(): Promise<void> {
    this.#state = "working";
    this.#store.signals.on("jobReady", this.#onReady).on("jobRemoved", this.#onRemoved);
    await this.#scan();
  }

  /** Call when `slotsOf` may have grown. */
  wake(): void {
    if (this.#state !== "working" || this.#claiming || this.#claimable().length === 0) return;
    this.#claiming = this.#claim().finally(() => {
      this.#claiming = undefined;
      this.wake();
    });
  }

  /** Resolves when nothing runs and nothing can be claimed, or after `limitMs`. */
  async drain(limitMs: number): Promise<void> {
    const timeUp = sleep(limitMs, "time up", { ref: false });
    while (this.#claiming || this.#attempts.size > 0) {
      const work = this.#claiming ? [this.#claiming] : this.#attempts.values();
      if ((await Promise.race([timeUp, ...work])) === "time up") return;
    }
  }

  /** Aborts what runs and gives it back to the queue, with no attempt counted against it. */
  async stop(limitMs: number): Promise<void> {
    this.#state = "stopped";
    await this.#claiming;
    for (const lease of this.#attempts.keys()) lease.abort(new Error("The worker is stopping."));
    await this.drain(limitMs);
    this.#store.signals.off("jobReady", this.#onReady).off("jobRemoved", this.#onRemoved);
    clearTimeout(this.#alarm?.timer);
    clearTimeout(this.#heartbeat);
  }

  readonly #onReady = (pool: string, dueAt: number): void => {
    if (dueAt > this.#store.now()) return this.#scanAt(dueAt);
    this.#duePools.add(pool);
    this.wake();
  };

  readonly #onRemoved = (id: number): void => {
    for (const lease of this.#attempts.keys()) {
      if (lease.job.id === id && !lease.isSettled) lease.abort(new LeaseLostError());
    }
  };

  #freeSlots(pool: string): number {
    return this.#options.slotsOf(pool) - (this.#busySlots.get(pool) ?? 0);
  }

  #claimable(): string[] {
    return [...this.#duePools].filter((pool) => this.#freeSlots(pool) > 0);
  }

  async #claim(): Promise<void> {
    try {
      const jobs = await this.#store.transaction(async (tx) => {
        const claimed: Job[] = [];
        for (const pool of this.#claimable()) {
          const free = this.#freeSlots(pool);
          this.#duePools.delete(pool);
          const batch = await tx.jobs.claim(pool, free, this.#options.leaseMs);
          if (batch.length === free) this.#duePools.add(pool);
          claimed.push(...batch);
        }
        return claimed;
      });
      for (const job of jobs) this.#begin(job);
    } catch (error) {
      this.#duePools.clear();
      this.#recoverLater(error);
    }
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
        this.wake();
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
    if (this.#state !== "working") return;
    this.#heartbeat ??= setTimeout(() => void this.#beat(), this.#options.leaseMs / 3);
  }

  /** Renews our leases and takes back those that ran out. Goes on for as long as any job runs. */
  async #beat(): Promise<void> {
    this.#heartbeat = undefined;
    try {
      const running = await this.#store.transaction(async (tx) => {
        for (const lease of this.#attempts.keys()) {
          const holds = await tx.jobs.renew(lease.job, this.#options.leaseMs);
          if (!holds) tx.afterCommit(() => lease.abort(new LeaseLostError()));
        }
        await tx.jobs.reclaim(this.#store.now());
        return tx.jobs.count("running");
      });
      if (running > 0) this.#keepBeating();
    } catch (error) {
      this.#recoverLater(error);
    }
  }

  #recoverLater(error: unknown): void {
    this.#options.log.error({ err: error }, "The queue cannot write to the store, and will try again");
    this.#scanAt(this.#store.now() + this.#options.retryMs * 10);
    this.#keepBeating();
  }

  #scanAt(at: number): void {
    if (this.#state !== "working" || (this.#alarm && this.#alarm.at <= at)) return;
    clearTimeout(this.#alarm?.timer);
    const ring = (): void => {
      this.#alarm = undefined;
      this.#scan().catch((error: unknown) => this.#recoverLater(error));
    };
    this.#alarm = { at, timer: setTimeout(ring, Math.min(at - this.#store.now(), MAX_TIMER_MS)) };
  }

  async #scan(): Promise<void> {
    const { jobs } = this.#store.read;
    const next = await jobs.nextDueAfter(this.#store.now());
    if (next !== undefined) this.#scanAt(next);
    for (const { pool, dueAt } of await jobs.firstDue()) this.#onReady(pool, dueAt);
    if ((await jobs.count("running")) > 0) this.#keepBeating();
  }
}
