// Whole copies of a store: taking one while others write, and checking one before it is trusted.
import { closeSync, openSync, rmSync } from "node:fs";
import { errorCode, errorMessage } from "@switchyard/protocol";
import Sqlite from "better-sqlite3";
import { StoreError } from "../database.ts";
import { remedyFor } from "./faults.ts";
import { formatOf } from "./format.ts";

export interface SnapshotFacts {
  /** How many migrations the store has had. */
  format: number;
  unfinishedRuns: number;
  unsentMessages: number;
}

/** Copies the store as of one commit into a new private file. Deleted rows leave no trace in the copy. */
export function copyStore(sqlite: Sqlite.Database, toFile: string): void {
  closeSync(openSync(toFile, "wx", 0o600));
  try {
    sqlite.prepare("vacuum into ?").run(toFile);
  } catch (error) {
    rmSync(toFile, { force: true });
    throw error;
  }
}

/** For another process than the gateway, which it does not hold up. */
export function snapshotSqlite(file: string, toFile: string): void {
  const explain = (error: unknown): string => {
    const atFault = errorCode(error) === "SQLITE_FULL" ? toFile : file;
    return `The store could not be copied: ${errorMessage(error)}. ${remedyFor(error, atFault)}`;
  };
  reading(file, explain, (sqlite) => copyStore(sqlite, toFile));
}

/** Reads every page. Throws StoreError unless the file is a sound store that this program can open. */
export function checkSnapshot(file: string): SnapshotFacts {
  const explain = (error: unknown): string => `The store is damaged: ${errorMessage(error)}. Use an earlier backup.`;
  return reading(file, explain, (sqlite) => {
    const format = formatOf(sqlite, "The store");
    const verdict = String(sqlite.pragma("integrity_check(1)", { simple: true }));
    if (verdict !== "ok") throw new Error(verdict);
    const count = (rows: string): number =>
      format === 0 ? 0 : Number(sqlite.prepare(`select count(*) from ${rows}`).pluck().get());
    return {
      format,
      unfinishedRuns: count("runs where ended_at is null"),
      unsentMessages: count("outbox where status in ('pending', 'sending')"),
    };
  });
}

function reading<Result>(
  file: string,
  explain: (error: unknown) => string,
  work: (sqlite: Sqlite.Database) => Result,
): Result {
  let sqlite: Sqlite.Database | undefined;
  try {
    sqlite = new Sqlite(file, { readonly: true });
    return work(sqlite);
  } catch (error) {
    if (error instanceof StoreError) throw error;
    throw new StoreError(explain(error));
  } finally {
    sqlite?.close();
  }
}
