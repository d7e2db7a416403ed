// One node's writer. As with SQLite, one transaction writes at a time: all nodes take turns by one advisory lock. So no
// rule needs a second proof for Postgres, nothing deadlocks, and ids commit in their order. Transactions that wait
// together become savepoints of one commit.
import { errorCode, errorMessage } from "@switchyard/protocol";
import type { Kysely } from "kysely";
import pg from "pg";
import { CommitInDoubtError, type Scope, type Signal, StoreError } from "../database.ts";
import type { Schema } from "../schema.ts";
import { addTask, type Task } from "../task.ts";
import { type DatabaseClock, NOW } from "./clock.ts";
import { kyselyOver } from "./connection.ts";
import { inTurn, type Send } from "./in-turn.ts";
import { WRITE_LOCK } from "./lock-keys.ts";

/** Bounds how long one node keeps the others waiting. */
const MAX_BATCH = 32;

/** Lost connections, lack of resources, shutdowns, I/O errors and a server that only reads. */
const OUTAGE = /^(08|53|57P|58|25006|25P03|XX)/;

const KEY_TOO_LONG = "54000";
const SHORTEN_KEY = "A name is too long for Postgres to index, and nothing was stored. Keep it under 2,000 bytes.";

export interface WriterPorts {
  options: pg.ClientConfig;
  clock: DatabaseClock;
  /** How long the server lets a silent node keep the lock. */
  silenceMs: number;
  /** The node that must still be a member for a write to count. Nothing for a command that is no node. */
  member: () => string | undefined;
  /** Statements that commit with the batch, and make its signals known. */
  publish: (signals: Signal[]) => string[];
}

interface Link {
  client: pg.Client;
  send: Send;
  db: Kysely<Schema>;
  /** Of the first statement that has failed in the body under way. Postgres refuses all that follow it. */
  fault?: Error;
}

interface Outcome {
  settlements: (() => void)[];
  signals: Signal[];
  hasFailed: boolean;
}

export class Writer {
  problem: string | undefined;
  readonly #ports: WriterPorts;
  readonly #queue: Task[] = [];
  #link: Link | undefined;
  #flushing: Promise<void> | undefined;

  constructor(ports: WriterPorts) {
    this.#ports = ports;
  }

  transaction<Result>(body: (scope: Scope) => Promise<Result>): Promise<Result> {
    const done = addTask(this.#queue, body);
    this.#flushing ??= this.#flush();
    return done;
  }

  /** Fails the batch under way. The next one connects anew. */
  disconnect(): void {
    this.#link?.client.end().catch(() => {});
    this.#link = undefined;
  }

  async close(): Promise<void> {
    while (this.#flushing) await this.#flushing;
    this.disconnect();
  }

  async #flush(): Promise<void> {
    while (this.#queue.length > 0) {
      await new Promise((resolve) => setImmediate(resolve));
      for (const settle of await this.#commit()) queueMicrotask(settle);
    }
    this.#flushing = undefined;
  }

  /** Returns what to tell the callers, who must hear nothing before the commit. */
  async #commit(): Promise<(() => void)[]> {
    let batch: Task[] | undefined;
    let isCommitting = false;
    try {
      const link = await this.#begin();
      // Taken only now, so that all who came while the lock was another node's share this turn.
      batch = this.#queue.splice(0, MAX_BATCH);
      const outcomes: Outcome[] = [];
      for (const task of batch) {
        if (outcomes.at(-1)?.hasFailed === false) await link.send("release task; savepoint task");
        link.fault = undefined;
        outcomes.push(await this.#runInSavepoint(link, task));
      }
      const statements = this.#ports.publish(outcomes.flatMap(({ signals }) => signals));
      isCommitting = true;
      // Releasing fails if a statement has failed unnoticed. A bare commit would roll back without a word.
      await link.send(["release task", ...statements, "commit"].join(";"));
      this.problem = undefined;
      return outcomes.flatMap(({ settlements }) => settlements);
    } catch (error) {
      this.disconnect();
      this.problem = `The store cannot write (${errorMessage(error) || errorCode(error)}). Check that Postgres runs, has room and can be reached.`;
      const failure = new (isCommitting ? CommitInDoubtError : StoreError)(this.problem, { cause: error });
      return (batch ?? this.#queue.splice(0)).map((task) => () => task.reject(failure));
    }
  }

  async #begin(): Promise<Link> {
    const { clock, member } = this.#ports;
    const link = this.#link ?? (await this.#connect());
    const nodeId = member();
    const isMember = nodeId ? `exists (select from nodes where id = ${pg.escapeLiteral(nodeId)})` : "true";
    const askedAt = performance.now();
    const results = await link.send(
      `begin isolation level read committed; select pg_advisory_xact_lock(${WRITE_LOCK});
       select ${NOW} as now, ${isMember} as "isMember"; savepoint task`,
    );
    const [, , { rows }] = results as unknown as [unknown, unknown, { rows: [{ now: number; isMember: boolean }] }];
    if (!rows[0].isMember) throw new Error("the other gateways have given this one up, and it is joining again");
    clock.note(rows[0].now, askedAt);
    return link;
  }

  async #connect(): Promise<Link> {
    const { options, silenceMs } = this.#ports;
    const client = new pg.Client({ ...options, idle_in_transaction_session_timeout: silenceMs });
    const send = inTurn(client);
    const noteFault = (error: Error): never => {
      link.fault ??= error;
      throw error;
    };
    const link: Link = { client, send, db: kyselyOver((query) => send(query).catch(noteFault)) };
    client.on("error", () => {
      if (this.#link === link) this.disconnect();
    });
    await client.connect();
    this.#link = link;
    return link;
  }

  async #runInSavepoint(link: Link, task: Task): Promise<Outcome> {
    const effects: (() => void)[] = [];
    const signals: Signal[] = [];
    let isOpen = true;
    const scope: Scope = {
      get db() {
        if (!isOpen) throw new Error("This transaction has ended.");
        return link.db;
      },
      afterCommit: (effect) => effects.push(effect),
      share: (signal) => signals.push(signal),
    };
    try {
      const result = await task.body(scope).finally(() => {
        isOpen = false;
      });
      // A body that has swallowed a statement's error fails all the same, and must not take its batch along.
      if (link.fault) throw link.fault;
      return { settlements: [...effects, () => task.resolve(result)], signals, hasFailed: false };
    } catch (thrown) {
      const { fault } = link;
      if (fault instanceof pg.DatabaseError && OUTAGE.test(fault.code ?? "")) throw fault;
      await link.send("rollback to task");
      const error = errorCode(fault) === KEY_TOO_LONG ? new Error(SHORTEN_KEY, { cause: fault }) : (fault ?? thrown);
      return { settlements: [() => task.reject(error)], signals: [], hasFailed: true };
    }
  }
}
