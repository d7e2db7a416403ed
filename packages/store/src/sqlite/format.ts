// Whether a file is a store that this program understands. Nothing here writes.
import { closeSync, openSync, readSync, statSync } from "node:fs";
import { migrationsFor } from "@switchyard/migrations";
import Sqlite from "better-sqlite3";
import { DEFAULT_MIGRATION_TABLE } from "kysely";
import { StoreError } from "../database.ts";
import { sqliteDialect } from "./dialect.ts";

export const migrations = migrationsFor(sqliteDialect);
export const CURRENT_FORMAT = Object.keys(migrations).length;

const HEADER = { bytes: 100, magic: "SQLite format 3\0", pageSizeAt: 16, userVersionAt: 60 };

/** How many migrations the store has had. */
export function formatOf(sqlite: Sqlite.Database, name: string = sqlite.name): number {
  const tables = sqlite.prepare<[], string>("select name from sqlite_master where type = 'table'").pluck().all();
  if (tables.length === 0) return 0;
  if (!tables.includes(DEFAULT_MIGRATION_TABLE)) {
    throw new StoreError(`${name} is the database of some other program. Move it away, or choose another home.`);
  }
  const applied = sqlite.prepare<[], string>(`select name from ${DEFAULT_MIGRATION_TABLE}`).pluck().all();
  const version = Number(sqlite.pragma("user_version", { simple: true }));
  if (version > CURRENT_FORMAT || applied.some((each) => !(each in migrations))) throw tooNew(name);
  return applied.length;
}

/** Refuses what SQLite would harm by opening it: it makes side files, and takes a stub for a new database. */
export function checkFile(file: string): void {
  const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  const size = sizeOf(file);
  const hasLog = sizeOf(`${file}-wal`) > 0;
  if (size === 0) {
    if (!hasLog) return;
    throw new StoreError(
      `${file} is missing or empty, but ${file}-wal holds its latest changes. ` +
        "Put the store back, restore a backup, or move that file away too to begin afresh.",
    );
  }
  const header = readHeader(file);
  const isDatabase = header.length === HEADER.bytes && header.toString("latin1").startsWith(HEADER.magic);
  if (!isDatabase) throw new Sqlite.SqliteError("file is not a database", "SQLITE_NOTADB");
  // A full disk can cut the last page short too, but then the log still has it.
  const isCut = size % header.readUInt16BE(HEADER.pageSizeAt) !== 0 && !hasLog;
  if (isCut) throw new Sqlite.SqliteError("its end is missing", "SQLITE_CORRUPT");
  if (header.readInt32BE(HEADER.userVersionAt) > CURRENT_FORMAT) throw tooNew(file);
}

/** Closing a file drops the process's locks on it, so this must come before any connection. */
function readHeader(file: string): Buffer {
  const header = Buffer.alloc(HEADER.bytes);
  const descriptor = openSync(file, "r");
  try {
    return header.subarray(0, readSync(descriptor, header));
  } finally {
    closeSync(descriptor);
  }
}

function tooNew(name: string): StoreError {
  return new StoreError(
    `${name} was written by a newer Switchyard or an unreleased one, and was left untouched. ` +
      "Upgrade this program, restore a backup that this version made, or move the file away to begin afresh.",
  );
}
