// What the store needs of a database. The tables are written against this alone.
import type { Dialect } from "@switchyard/migrations";
import type { StoredEvent } from "@switchyard/protocol";
import type { Kysely } from "kysely";
import type { Cluster } from "./cluster.ts";
import type { ReadyJob, RemovedJob } from "./queue/jobs.ts";
import type { Schema } from "./schema.ts";
import type { Store } from "./store.ts";

export interface Scope {
  /** Throws when used outside the scope's lifetime, so it is looked up for every query. */
  readonly db: Kysely<Schema>;
  /** Runs once the transaction has committed, and never if it has not. */
  afterCommit(effect: () => void): void;
  /** Makes a signal known to the other nodes, with the commit. */
  share?(signal: Signal): void;
  /** Runs another transaction at the end of the same commit. */
  follow?: <Result>(body: (scope: Scope) => Promise<Result>) => Promise<Result>;
}

export interface Database {
  readonly dialect: Dialect;
  readonly reader: Scope;
  /** Present when several gateways can share the database. Called once. */
  clusterOf?(store: Store): Cluster;
  transaction<Result>(body: (scope: Scope) => Promise<Result>): Promise<Result>;
  /** Why the last write failed, until one succeeds. */
  problem(): string | undefined;
  close(): Promise<void>;
}

/** What is announced in process after a commit. */
export interface Signals {
  event: [event: StoredEvent & { seq: number }];
  jobReady: [job: ReadyJob];
  jobRemoved: [job: RemovedJob];
}

export type Signal = { [Name in keyof Signals]: [Name, ...Signals[Name]] }[keyof Signals];

export interface TableContext {
  scope: Scope;
  dialect: Dialect;
  now: () => number;
  /** Empty without a cluster. */
  nodeId: string;
  /** Runs the listeners of an event, inside the transaction that stores it. */
  react: (event: StoredEvent) => Promise<void>;
  signal: (...signal: Signal) => void;
}

export abstract class Table {
  protected readonly context: TableContext;

  constructor(context: TableContext) {
    this.context = context;
  }

  protected get db(): Kysely<Schema> {
    return this.context.scope.db;
  }
}

/** The store cannot be opened. The message has the cause and the remedy. */
export class StoreError extends Error {}

/** The connection broke during a commit, which may or may not have happened. */
export class CommitInDoubtError extends StoreError {}

/** Its server does not answer, which waiting may mend. */
export class StoreUnreachableError extends StoreError {}
