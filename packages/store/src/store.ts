import { EventEmitter } from "node:events";
import type { Database, Scope, Signals, TableContext } from "./database.ts";
import { Jobs } from "./queue/jobs.ts";
import { openSqlite } from "./sqlite/open.ts";
import { Events } from "./tables/events.ts";
import { Inbox } from "./tables/inbox.ts";
import { ModelCalls } from "./tables/model-calls.ts";
import { Outbox } from "./tables/outbox.ts";
import { Pairing } from "./tables/pairing.ts";
import { RunInputs } from "./tables/run-inputs.ts";
import { Runs } from "./tables/runs.ts";
import { AgentSessions } from "./tables/sessions.ts";

export interface Tables {
  events: Events;
  inbox: Inbox;
  inputs: RunInputs;
  jobs: Jobs;
  modelCalls: ModelCalls;
  outbox: Outbox;
  pairing: Pairing;
  runs: Runs;
  /** A handle that cannot reach any other agent's sessions. */
  sessionsOf(agentId: string): AgentSessions;
}

export interface Transaction extends Tables {
  afterCommit(effect: () => void): void;
}

export class Store {
  /** Sees only what is committed, and cannot write. */
  readonly read: Tables;
  /** Listeners run after the commit, in its order, and must not throw. */
  readonly signals = new EventEmitter<Signals>();
  readonly now: () => number;
  readonly #database: Database;

  static async open(file: string, now: () => number = Date.now): Promise<Store> {
    return new Store(await openSqlite(file), now);
  }

  private constructor(database: Database, now: () => number) {
    this.#database = database;
    this.now = now;
    this.read = this.#tablesIn(database.reader);
  }

  /** Resolves once the changes are on disk. The body may await only its own `tx`. */
  transaction<Result>(body: (tx: Transaction) => Promise<Result>): Promise<Result> {
    return this.#database.transaction((scope) => body(this.#tablesIn(scope)));
  }

  /** Why the last write failed, until one succeeds. */
  problem(): string | undefined {
    return this.#database.problem();
  }

  close(): Promise<void> {
    return this.#database.close();
  }

  #tablesIn(scope: Scope): Transaction {
    const signals: EventEmitter = this.signals;
    const context: TableContext = {
      scope,
      now: this.now,
      signal: (name, ...args) => scope.afterCommit(() => signals.emit(name, ...args)),
    };
    return {
      events: new Events(context),
      inbox: new Inbox(context),
      inputs: new RunInputs(context),
      jobs: new Jobs(context),
      modelCalls: new ModelCalls(context),
      outbox: new Outbox(context),
      pairing: new Pairing(context),
      runs: new Runs(context),
      sessionsOf: (agentId) => new AgentSessions(context, agentId),
      afterCommit: (effect) => scope.afterCommit(effect),
    };
  }
}
