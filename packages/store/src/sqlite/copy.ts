// Reads another program's database without touching it.
import { chmodSync, copyFileSync, existsSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Sqlite from "better-sqlite3";

const PARTS = ["", "-wal", "-journal"];
const MAX_ATTEMPTS = 3;

/** Opens a private copy, because even a reader creates and changes the files beside a database. */
export class SqliteCopy {
  readonly #folder = mkdtempSync(join(tmpdir(), "switchyard-copy-"));
  readonly #sqlite: Sqlite.Database;

  constructor(file: string) {
    const copy = join(this.#folder, "copy.db");
    try {
      copyAtRest(file, copy);
      this.#sqlite = new Sqlite(copy, { fileMustExist: true });
    } catch (error) {
      rmSync(this.#folder, { recursive: true, force: true });
      throw error;
    }
  }

  /** Those whose columns have the values of `where`. A table that is missing has none. */
  rows(table: string, where: Readonly<Record<string, string>>): Record<string, unknown>[] {
    if (!this.#sqlite.prepare("select 1 from sqlite_master where type = 'table' and name = ?").get(table)) return [];
    const conditions = ["true", ...Object.keys(where).map((column) => `${quoted(column)} = ?`)];
    const query = `select * from ${quoted(table)} where ${conditions.join(" and ")}`;
    return this.#sqlite.prepare<string[], Record<string, unknown>>(query).all(...Object.values(where));
  }

  close(): void {
    this.#sqlite.close();
    rmSync(this.#folder, { recursive: true, force: true });
  }
}

function copyAtRest(file: string, copy: string): void {
  const stamp = (): string =>
    PARTS.map((part) => statSync(file + part, { throwIfNoEntry: false }))
      .map((stats) => `${stats?.size} ${stats?.mtimeMs}`)
      .join();
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const before = stamp();
    for (const part of PARTS) {
      rmSync(copy + part, { force: true });
      if (!existsSync(file + part)) continue;
      copyFileSync(file + part, copy + part);
      chmodSync(copy + part, 0o600);
    }
    if (stamp() === before) return;
  }
  throw new Error("it keeps changing, so stop the program that writes to it");
}

function quoted(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}
