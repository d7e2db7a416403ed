import { closeSync, existsSync, openSync } from "node:fs";
import { errorMessage } from "@switchyard/protocol";
import Sqlite from "better-sqlite3";
import { type Database, StoreError } from "../database.ts";
import { Connection } from "./connection.ts";
import { sqliteDialect } from "./dialect.ts";
import { remedyFor } from "./faults.ts";
import { checkFile } from "./format.ts";
import { migrate, needsMigration } from "./migrate.ts";
import { Writer } from "./writer.ts";

/** In KiB, for each connection. The operating system caches the file too. */
const PAGE_CACHE = 4096;

/** Waiting for another program's lock holds up the whole process. */
const BUSY_MS = 500;

export async function openSqlite(file: string): Promise<Database> {
  const opened: Sqlite.Database[] = [];
  const connect = (options: Sqlite.Options): Connection => {
    const sqlite = new Sqlite(file, options);
    opened.push(sqlite);
    sqlite.pragma(`cache_size = -${PAGE_CACHE}`);
    return new Connection(sqlite);
  };
  // The writer closes last, and so folds the log back into the file.
  const closeAll = (): void => {
    for (const sqlite of opened) sqlite.close();
  };

  try {
    checkFile(file);
    // Conversations are private, and SQLite gives its side files the mode of this one.
    if (!existsSync(file)) closeSync(openSync(file, "a", 0o600));
    const reading = connect({ readonly: true });
    const isBehind = needsMigration(reading.sqlite);
    const writing = connect({ timeout: BUSY_MS });
    writing.sqlite.pragma("journal_mode = WAL");
    writing.sqlite.pragma("synchronous = FULL");
    // Savepoints keep their undo data in a temporary file otherwise.
    writing.sqlite.pragma("temp_store = MEMORY");
    if (isBehind) await migrate(writing);
    return databaseOf(reading, new Writer(writing), closeAll);
  } catch (error) {
    closeAll();
    if (error instanceof StoreError) throw error;
    throw new StoreError(`${file} cannot be opened: ${errorMessage(error)}. ${remedyFor(error, file)}`);
  }
}

function databaseOf(reading: Connection, writer: Writer, closeAll: () => void): Database {
  return {
    dialect: sqliteDialect,
    reader: {
      get db() {
        writer.assertOutside();
        return reading.db;
      },
      afterCommit() {
        throw new Error("Only a transaction can change the store.");
      },
    },
    transaction: (body) => writer.transaction(body),
    problem: () => writer.problem,
    async close() {
      await writer.idle();
      closeAll();
    },
  };
}
