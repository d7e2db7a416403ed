// The one writer. Transactions that arrive together become savepoints of one commit, and the event loop
// runs between commits. A batch runs wholly in microtasks, so no other code can run in the middle of it.
import { errorCode, errorMessage } from "@switchyard/protocol";
import { type Scope, StoreError } from "../database.ts";
import { addTask, type Task } from "../task.ts";
import type { Connection } from "./connection.ts";
import { HEADROOM_BYTES, mayBeOutOfRoom, remedyFor } from "./faults.ts";

/** Bounds how long one batch keeps timers and sockets waiting. */
const MAX_BATCH = 64;

const DISK_FAULT = /^SQLITE_(FULL|IOERR|CORRUPT|READONLY|CANTOPEN|NOTADB|BUSY)/;

export class Writer {
  problem: string | undefined;
  readonly #connection: Connection;
  readonly #queue: Task[] = [];
  #flushing: Promise<void> | undefined;
  #inBatch = false;
  #isOutOfRoom = false;
  #rejectOnStall: ((error: Error) => void) | undefined;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** The outer handle would not see the transaction's writes, and would wait for it forever. */
  assertOutside(): void {
    if (this.#inBatch) throw new Error("Inside a transaction, use its own handle and not the store's.");
  }

  transaction<Result>(body: (scope: Scope) => Promise<Result>): Promise<Result> {
    this.assertOutside();
    const done = addTask(this.#queue, body);
    this.#flushing ??= this.#flush();
    return done;
  }

  async idle(): Promise<void> {
    while (this.#flushing) await this.#flushing;
  }

  async #flush(): Promise<void> {
    while (this.#queue.length > 0) {
      await new Promise((resolve) => setImmediate(resolve));
      this.#inBatch = true;
      const settlements = await this.#commit(this.#queue.splice(0, MAX_BATCH));
      this.#inBatch = false;
      for (const settle of settlements) queueMicrotask(settle);
    }
    this.#flushing = undefined;
  }

  /** Returns what to tell the callers, who must hear nothing before the commit. */
  async #commit(batch: Task[]): Promise<(() => void)[]> {
    const connection = this.#connection;
    try {
      if (this.#isOutOfRoom) this.#proveRoom();
      connection.run("begin immediate");
      const settlements: (() => void)[] = [];
      // The batch grows while it is walked, by the transactions that follow.
      for (const task of batch) settlements.push(...(await this.#runInSavepoint(task, batch)));
      connection.run("commit");
      this.problem = undefined;
      return settlements;
    } catch (error) {
      if (connection.sqlite.inTransaction) connection.run("rollback");
      this.#isOutOfRoom ||= mayBeOutOfRoom(error);
      this.problem = `The store cannot write (${errorMessage(error)}). ${remedyFor(error, connection.sqlite.name)}`;
      const failure = new StoreError(this.problem, { cause: error });
      return batch.map((task) => () => task.reject(failure));
    }
  }

  /**
   * On a full disk a small write may still fit. It would claim a job whose answer, once paid for, does not. So nothing
   * is written until a large write fits. That one is rolled back, and the log keeps the room that it took.
   */
  #proveRoom(): void {
    const { sqlite } = this.#connection;
    const cacheSize = Number(sqlite.pragma("cache_size", { simple: true }));
    // Without a cache the pages go to the disk before any commit.
    sqlite.pragma("cache_size = 0");
    try {
      sqlite.exec(`begin immediate; create table headroom as select zeroblob(${HEADROOM_BYTES}); rollback`);
      this.#isOutOfRoom = false;
    } finally {
      sqlite.pragma(`cache_size = ${cacheSize}`);
    }
  }

  async #runInSavepoint(task: Task, batch: Task[]): Promise<(() => void)[]> {
    const connection = this.#connection;
    const effects: (() => void)[] = [];
    let isOpen = true;
    const scope: Scope = {
      get db() {
        if (!isOpen) throw new Error("This transaction has ended.");
        return connection.db;
      },
      afterCommit: (effect) => effects.push(effect),
      follow: (body) => addTask(batch, body),
    };
    connection.run("savepoint task");
    try {
      const result = await this.#withoutStalling(task.body(scope));
      return [...effects, () => task.resolve(result)];
    } catch (error) {
      // SQLite may have given up the whole batch, so none of it counts.
      if (DISK_FAULT.test(errorCode(error) ?? "")) throw error;
      connection.run("rollback to task");
      return [() => task.reject(error)];
    } finally {
      isOpen = false;
      if (connection.sqlite.inTransaction) connection.run("release task");
    }
  }

  /** A tick asked for from a microtask comes once all microtasks are done. A body unsettled by then awaits I/O. */
  #withoutStalling(work: Promise<unknown>): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (!this.#rejectOnStall) process.nextTick(() => this.#onMicrotasksDone());
      this.#rejectOnStall = reject;
      work.then(resolve, reject);
    });
  }

  #onMicrotasksDone(): void {
    const reject = this.#rejectOnStall;
    this.#rejectOnStall = undefined;
    if (this.#inBatch) reject?.(new Error("A transaction may await only the store."));
  }
}
