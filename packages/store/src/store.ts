import { EventEmitter } from "node:events";
import type { StoredEvent } from "@switchyard/protocol";
import type { Cluster } from "./cluster.ts";
import type { Database, Scope, Signals, TableContext } from "./database.ts";
import type { PostgresOptions } from "./postgres/open.ts";
import type { ReadyJob } from "./queue/jobs.ts";
import { openSqlite } from "./sqlite/open.ts";
import { sqliteSpace } from "./sqlite/space.ts";
import { TableSet } from "./table-set.ts";
import { postgresSpace, type Space } from "./upkeep/space.ts";

const RECHECK_MS = 2000;

export type Tables = Pick<TableSet, keyof TableSet>;

export interface Transaction extends Tables {
  /** The time, moved on if need be so that no two calls in this process give the same. */
  nextInstant(): number;
  afterCommit(effect: () => void): void;
  /** Runs another transaction at the end of the same commit, where the database can. Never await it in this one. */
  follow?: Transact;
}

/** Runs inside the transaction that stores the event, so what it does commits with it. */
export type EventListener = (tx: Transaction, event: StoredEvent) => Promise<void>;

export type Transact = <Result>(body: (tx: Transaction) => Promise<Result>) => Promise<Result>;

export class Store {
  /** Sees only what is committed, and cannot write. */
  readonly read: Tables;
  /** Listeners run after the commit, in its order, and must not throw. */
  readonly signals = new EventEmitter<Signals>();
  readonly now: () => number;
  /** Present when the store is in Postgres, even if this is its only gateway. */
  readonly cluster: Cluster | undefined;
  readonly space: Space;
  /** Hears of a job before its commit, and may claim it in the same one. That spares each job a sync of the disk. */
  onJobComing: ((job: ReadyJob, inSameCommit: Transact) => void) | undefined;
  readonly #database: Database;
  readonly #listeners: EventListener[] = [];
  #lastInstant = 0;
  #recheck: NodeJS.Timeout | undefined;

  static async open(file: string, now: () => number = Date.now): Promise<Store> {
    return new Store(await openSqlite(file), sqliteSpace(file), now);
  }

  static async connect(options: PostgresOptions, now?: () => number): Promise<Store> {
    const { openPostgres } = await import("./postgres/open.ts");
    const database = await openPostgres(options);
    return new Store(database, postgresSpace(database.reader), now ?? database.now);
  }

  private constructor(database: Database, space: Space, now: () => number) {
    this.space = space;
    this.#database = database;
    this.now = now;
    this.cluster = database.clusterOf?.(this);
    this.read = this.#tablesIn(database.reader);
  }

  /** Resolves once the changes are on disk. The body may await only its own `tx`. */
  transaction<Result>(body: (tx: Transaction) => Promise<Result>): Promise<Result> {
    const done = this.#database.transaction((scope) => body(this.#tablesIn(scope)));
    done.catch(() => this.#watchForRecovery());
    return done;
  }

  listen(listener: EventListener): void {
    this.#listeners.push(listener);
  }

  /** Why the last write failed, until one succeeds. */
  problem(): string | undefined {
    return this.#database.problem();
  }

  close(): Promise<void> {
    clearTimeout(this.#recheck);
    return this.#database.close();
  }

  /** Only a write shows that the trouble is over, and an idle gateway makes none. */
  #watchForRecovery(): void {
    if (this.#recheck || !this.problem()) return;
    this.#recheck = setTimeout(() => {
      this.#recheck = undefined;
      this.transaction((tx) => tx.marks.set("store", { checked: String(this.now()) })).catch(() => {});
    }, RECHECK_MS).unref();
  }

  readonly #nextInstant = (): number => {
    this.#lastInstant = Math.max(this.#lastInstant + 1, this.now());
    return this.#lastInstant;
  };

  #tablesIn(scope: Scope): Transaction {
    const signals: EventEmitter = this.signals;
    const followInScope = scope.follow;
    const follow: Transact | undefined =
      followInScope && ((body) => followInScope((next) => body(this.#tablesIn(next))));
    const context: TableContext = {
      scope,
      dialect: this.#database.dialect,
      now: this.now,
      nodeId: this.cluster?.nodeId ?? "",
      react: async (event) => {
        for (const listener of this.#listeners) await listener(tx, event);
      },
      signal: (...signal) => {
        const [name, subject] = signal;
        scope.share?.(signal);
        if (name === "jobReady" && follow) this.onJobComing?.(subject, follow);
        // In a cluster, a node's own events come back to it in their place among the others'.
        if (name !== "event" || !this.cluster) scope.afterCommit(() => signals.emit(name, subject));
      },
    };
    const tx: Transaction = Object.assign(new TableSet(context), {
      nextInstant: this.#nextInstant,
      afterCommit: (effect: () => void) => scope.afterCommit(effect),
      follow,
    });
    return tx;
  }
}
