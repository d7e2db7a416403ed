// What the store needs of a database. The tables are written against this alone.
import type { Dialect } from "@switchyard/migrations";
import type { StoredEvent } from "@switchyard/protocol";
import type { Kysely } from "kysely";
import type { Schema } from "./schema.ts";

export interface Scope {
  /** Throws when used outside the scope's lifetime, so it is looked up for every query. */
  readonly db: Kysely<Schema>;
  /** Runs once the transaction has committed, and never if it has not. */
  afterCommit(effect: () => void): void;
}

export interface Database {
  readonly dialect: Dialect;
  readonly reader: Scope;
  transaction<Result>(body: (scope: Scope) => Promise<Result>): Promise<Result>;
  /** Why the last write failed, until one succeeds. */
  problem(): string | undefined;
  close(): Promise<void>;
}

/** What is announced in process after a commit. */
export interface Signals {
  event: [event: StoredEvent & { seq: number }];
  jobReady: [pool: string, dueAt: number];
  jobRemoved: [id: number];
}

export interface TableContext {
  scope: Scope;
  dialect: Dialect;
  now: () => number;
  /** Runs the listeners of an event, inside the transaction that stores it. */
  react: (event: StoredEvent) => Promise<void>;
  signal: <Name extends keyof Signals>(name: Name, ...args: Signals[Name]) => void;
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
