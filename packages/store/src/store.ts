import { EventEmitter } from "node:events";
import type { StoredEvent } from "@switchyard/protocol";
import type { Cluster } from "./cluster.ts";
import type { Database, Scope, Signals, TableContext } from "./database.ts";
import type { PostgresOptions } from "./postgres/open.ts";
import { Jobs } from "./queue/jobs.ts";
import { openSqlite } from "./sqlite/open.ts";
import { sqliteSpace } from "./sqlite/space.ts";
import { Approvals } from "./tables/approvals.ts";
import { Audit } from "./tables/audit.ts";
import { Buttons } from "./tables/buttons.ts";
import { Calls } from "./tables/calls.ts";
import { CardRecords } from "./tables/card-records.ts";
import { Cards } from "./tables/cards.ts";
import { Damage } from "./tables/damage.ts";
import { Events } from "./tables/events.ts";
import { HeldMessages } from "./tables/held-messages.ts";
import { HookCalls } from "./tables/hook-calls.ts";
import { Inbox } from "./tables/inbox.ts";
import { Letters } from "./tables/letters.ts";
import { Marks } from "./tables/marks.ts";
import { MemoryIndex } from "./tables/memory-index.ts";
import { MessageIndex } from "./tables/message-index.ts";
import { ModelCalls } from "./tables/model-calls.ts";
import { Nodes } from "./tables/nodes.ts";
import { Notes } from "./tables/notes.ts";
import { Outbox } from "./tables/outbox.ts";
import { Pairing } from "./tables/pairing.ts";
import { Rounds } from "./tables/rounds.ts";
import { RunInputs } from "./tables/run-inputs.ts";
import { RunReports } from "./tables/run-reports.ts";
import { Runs } from "./tables/runs.ts";
import { Schedules } from "./tables/schedules.ts";
import { SessionReports } from "./tables/session-reports.ts";
import { AgentSessions } from "./tables/sessions.ts";
import { Spending } from "./tables/spending.ts";
import { Teams } from "./tables/teams.ts";
import { Forecasts } from "./tables/forecasts.ts";
import { Goals } from "./tables/goals.ts";
import { Workflows } from "./tables/workflows.ts";
import { postgresSpace, type Space } from "./upkeep/space.ts";
import { Upkeep } from "./upkeep/upkeep.ts";

const RECHECK_MS = 2000;

export interface Tables {
  approvals: Approvals;
  audit: Audit;
  buttons: Buttons;
  calls: Calls;
  cardRecords: CardRecords;
  cards: Cards;
  damage: Damage;
  events: Events;
  held: HeldMessages;
  hookCalls: HookCalls;
  inbox: Inbox;
  inputs: RunInputs;
  jobs: Jobs;
  letters: Letters;
  teams: Teams;
  marks: Marks;
  memoryIndexOf(scope: string): MemoryIndex;
  messageIndex: MessageIndex;
  modelCalls: ModelCalls;
  nodes: Nodes;
  notes: Notes;
  outbox: Outbox;
  pairing: Pairing;
  rounds: Rounds;
  runReports: RunReports;
  runs: Runs;
  schedules: Schedules;
  sessionReports: SessionReports;
  spending: Spending;
  upkeep: Upkeep;
  workflows: Workflows;
  goals: Goals;
  forecasts: Forecasts;
  /** A handle that cannot reach any other agent's sessions. */
  sessionsOf(agentId: string): AgentSessions;
}

export interface Transaction extends Tables {
  /** The time, moved on if need be so that no two calls in this process give the same. */
  nextInstant(): number;
  afterCommit(effect: () => void): void;
}

/** Runs inside the transaction that stores the event, so what it does commits with it. */
export type EventListener = (tx: Transaction, event: StoredEvent) => Promise<void>;

export class Store {
  /** Sees only what is committed, and cannot write. */
  readonly read: Tables;
  /** Listeners run after the commit, in its order, and must not throw. */
  readonly signals = new EventEmitter<Signals>();
  readonly now: () => number;
  /** Present when the store is in Postgres, even if this is its only gateway. */
  readonly cluster: Cluster | undefined;
  readonly space: Space;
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
        // In a cluster, a node's own events come back to it in their place among the others'.
        if (name !== "event" || !this.cluster) scope.afterCommit(() => signals.emit(name, subject));
      },
    };
    const tx: Transaction = {
      approvals: new Approvals(context),
      audit: new Audit(context),
      buttons: new Buttons(context),
      calls: new Calls(context),
      cardRecords: new CardRecords(context),
      cards: new Cards(context),
      damage: new Damage(context),
      events: new Events(context),
      held: new HeldMessages(context),
      hookCalls: new HookCalls(context),
      inbox: new Inbox(context),
      inputs: new RunInputs(context),
      jobs: new Jobs(context),
      letters: new Letters(context),
      teams: new Teams(context),
      marks: new Marks(context),
      memoryIndexOf: (name) => new MemoryIndex(context, name),
      messageIndex: new MessageIndex(context),
      modelCalls: new ModelCalls(context),
      nodes: new Nodes(context),
      notes: new Notes(context),
      outbox: new Outbox(context),
      pairing: new Pairing(context),
      rounds: new Rounds(context),
      runReports: new RunReports(context),
      runs: new Runs(context),
      schedules: new Schedules(context),
      sessionReports: new SessionReports(context),
      spending: new Spending(context),
      upkeep: new Upkeep(context),
      workflows: new Workflows(context),
      goals: new Goals(context),
      forecasts: new Forecasts(context),
      sessionsOf: (agentId) => new AgentSessions(context, agentId),
      nextInstant: this.#nextInstant,
      afterCommit: (effect) => scope.afterCommit(effect),
    };
    return tx;
  }
}
