import type { Logger } from "@switchyard/protocol";
import type { Store, Transaction } from "../store.ts";
import type { Job } from "./jobs.ts";

/** A worker, as the feed that brings it jobs sees it. */
export interface Crew {
  store: Store;
  log: Logger;
  leaseMs: number;
  /** How long to wait before asking a store again that has failed. */
  recoverMs: number;
  freeSlots(pool: string): number;
  /** How many jobs of the pool may run on all nodes together, if that has a limit. */
  capOf(pool: string): number | undefined;
  /** Gives the job's handler its say in the commit of `tx`, which has claimed the job. Never rejects. */
  prepare(tx: Transaction, job: Job): Promise<void>;
  begin(job: Job): void;
  /** Call when a job may be running that no worker has. Its lease then runs out. */
  watchLeases(): void;
}

/** Finds the jobs that are due, and claims them for a worker. */
export interface Feed {
  /** The claims under way, if there are any. */
  readonly claiming: Promise<unknown> | undefined;
  start(): Promise<void>;
  /** Slots may have come free. `pool` names the one in which an attempt has just ended. */
  wake(pool?: string): void;
  /** Resolves once nothing more will be claimed. */
  stop(): Promise<void>;
}
