import { truncateSync } from "node:fs";
import { errorCode } from "@switchyard/protocol";
import Sqlite from "better-sqlite3";

export interface FileLock {
  release(): void;
}

/**
 * Takes the operating system's lock on a file, through SQLite because Node has no call for it.
 * The lock dies with its process, so none is ever stale and no process id is trusted.
 * Returns nothing when another process holds it.
 */
export function tryLock(file: string): FileLock | undefined {
  // A process that was just killed may take a moment to let go.
  const sqlite = new Sqlite(file, { timeout: 500 });
  try {
    sqlite.pragma("journal_mode = MEMORY");
    sqlite.exec("begin exclusive");
    return { release: () => sqlite.close() };
  } catch (error) {
    sqlite.close();
    if (errorCode(error) === "SQLITE_BUSY") return undefined;
    if (errorCode(error) !== "SQLITE_NOTADB") throw error;
    // Something wrote into the file. Its content means nothing.
    truncateSync(file);
    return tryLock(file);
  }
}
