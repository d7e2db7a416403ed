// The feed of a gateway that has its store to itself. It claims jobs in the commits that bring them,
// and its timer serves only what is due later, so an idle worker does nothing.
import type { Transact } from "../store.ts";
import { Alarm } from "./alarm.ts";
import type { Crew, Feed } from "./feed.ts";
import type { Job, ReadyJob } from "./jobs.ts";

export class LocalFeed implements Feed {
  claiming: Promise<void> | undefined;
  readonly #crew: Crew;
  /** Pools that may have a job due. */
  readonly #duePools = new Set<string>();
  readonly #alarm: Alarm;
  #isOpen = false;

  constructor(crew: Crew) {
    this.#crew = crew;
    this.#alarm = new Alarm(crew.store.now, () => {
      this.#scan().catch((error: unknown) => this.#recoverLater(error));
    });
  }

  async start(): Promise<void> {
    this.#isOpen = true;
    this.#crew.store.onJobComing = this.#onReady;
    await this.#scan();
  }

  wake(): void {
    this.#claimIn(this.#ownTransaction);
  }

  async stop(): Promise<void> {
    this.#isOpen = false;
    this.#crew.store.onJobComing = undefined;
    this.#alarm.clear();
    await this.claiming;
  }

  readonly #onReady = ({ pool, dueAt }: Pick<ReadyJob, "pool" | "dueAt">, transact: Transact): void => {
    if (dueAt > this.#crew.store.now()) return this.#scanAt(dueAt);
    this.#duePools.add(pool);
    this.#claimIn(transact);
  };

  readonly #ownTransaction: Transact = (body) => this.#crew.store.transaction(body);

  #claimIn(transact: Transact): void {
    if (!this.#isOpen || this.claiming || this.#claimable().length === 0) return;
    this.claiming = this.#claim(transact).finally(() => {
      this.claiming = undefined;
      this.wake();
    });
  }

  #claimable(): string[] {
    return [...this.#duePools].filter((pool) => this.#crew.freeSlots(pool) > 0);
  }

  async #claim(transact: Transact): Promise<void> {
    const crew = this.#crew;
    try {
      const { jobs, preparations } = await transact(async (tx) => {
        const claimed: Job[] = [];
        for (const pool of this.#claimable()) {
          const free = crew.freeSlots(pool);
          this.#duePools.delete(pool);
          const batch = await tx.jobs.claim(pool, free, crew.leaseMs);
          if (batch.length === free) this.#duePools.add(pool);
          claimed.push(...batch);
        }
        return { jobs: claimed, preparations: claimed.map((job) => crew.prepare(tx, job)) };
      });
      await Promise.all(preparations);
      for (const job of jobs) crew.begin(job);
    } catch (error) {
      this.#duePools.clear();
      this.#recoverLater(error);
    }
  }

  #recoverLater(error: unknown): void {
    const { log, store, recoverMs } = this.#crew;
    log.error({ err: error }, "The queue cannot write to the store, and will try again");
    this.#scanAt(store.now() + recoverMs);
  }

  #scanAt(at: number): void {
    if (this.#isOpen) this.#alarm.set(at);
  }

  async #scan(): Promise<void> {
    const { store } = this.#crew;
    const { jobs } = store.read;
    const next = await jobs.nextDueAfter(store.now());
    if (next !== undefined) this.#scanAt(next);
    for (const first of await jobs.firstDue()) this.#onReady(first, this.#ownTransaction);
    if ((await jobs.count("running")) > 0) this.#crew.watchLeases();
  }
}
