import { setImmediate } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import type { Space } from "../upkeep/space.ts";

const TERM_INDEXES = ["memory_terms", "message_terms"];

export function sqliteSpace(file: string): Space {
  /** A connection of its own keeps its temporary data on disk, where the writer's has it in memory. */
  async function connected<Result>(work: (sqlite: Sqlite.Database) => Result): Promise<Result> {
    // The writer's batches run wholly in microtasks, so none is open here.
    await setImmediate();
    const sqlite = new Sqlite(file, { fileMustExist: true });
    try {
      return work(sqlite);
    } finally {
      sqlite.close();
    }
  }
  return { measure: () => connected(measure), compact: () => connected(compact) };
}

function measure(sqlite: Sqlite.Database): { bytes: number; freeBytes: number } {
  const read = (name: string): number => Number(sqlite.pragma(name, { simple: true }));
  return { bytes: read("page_count") * read("page_size"), freeBytes: read("freelist_count") * read("page_size") };
}

/** secure_delete would tax every write, and reach neither the full-text indexes nor what was deleted without it. */
function compact(sqlite: Sqlite.Database): void {
  sqlite.pragma("synchronous = FULL");
  // A full-text index only marks a document as deleted, until its segments are merged.
  for (const table of TERM_INDEXES) sqlite.exec(`insert into ${table}(${table}) values ('optimize')`);
  sqlite.exec("vacuum");
  const isBlocked = sqlite.pragma("wal_checkpoint(TRUNCATE)", { simple: true }) !== 0;
  if (isBlocked) throw new Error("another program, such as a backup, is reading the store");
}
