// A private SQLite file as one side of a transfer.
import { errorMessage } from "@switchyard/protocol";
import Sqlite from "better-sqlite3";
import { Migrator } from "kysely";
import { StoreError } from "../database.ts";
import { Connection } from "../sqlite/connection.ts";
import { formatOf, migrations } from "../sqlite/format.ts";
import { makePortable, quoted, type Row, STAYING, selectAll, type TablePlan } from "./plan.ts";

const PAGE_ROWS = 2000;
/** Images are stored in their messages. */
const PAGE_CHARS = 2 * 2 ** 20;

export interface Page {
  rows: Row[];
  /** How many of them `makePortable` changed. */
  mended: number;
}

export class SqliteSide {
  readonly #sqlite: Sqlite.Database;

  constructor(file: string) {
    this.#sqlite = new Sqlite(file, { fileMustExist: true });
  }

  /** Opens the transaction that `commit` ends. `name` is what messages call the file. */
  async begin(format: number, name: string): Promise<void> {
    formatOf(this.#sqlite, name);
    this.#sqlite.exec("pragma journal_mode = MEMORY; begin");
    const wanted = Object.fromEntries(Object.entries(migrations).slice(0, format));
    const { db } = new Connection(this.#sqlite);
    const migrator = new Migrator({ db, provider: { getMigrations: () => Promise.resolve(wanted) } });
    const { error } = await migrator.migrateToLatest();
    if (error) throw new StoreError(`A copy of ${name} could not be migrated: ${errorMessage(error)}.`);
    this.#sqlite.pragma(`user_version = ${format}`);
  }

  tables(): TablePlan[] {
    const names = this.#sqlite.prepare<[], string>(`select name from pragma_table_list
      where schema = 'main' and type = 'table' and name not like 'sqlite%' order by name`);
    const columns = this.#sqlite.prepare<[string], { name: string; type: string }>(
      "select name, type from pragma_table_info(?)",
    );
    return names
      .pluck()
      .all()
      .filter((name) => !STAYING.includes(name))
      .map((name) => ({
        name,
        columns: columns.all(name).map((column) => ({ name: column.name, isInteger: /int/i.test(column.type) })),
      }));
  }

  *pages(table: TablePlan): Generator<Page> {
    let page: Page = { rows: [], mended: 0 };
    let chars = 0;
    for (const row of this.#sqlite.prepare<[], Row>(selectAll(table)).iterate()) {
      if (makePortable(row, table)) page.mended += 1;
      page.rows.push(row);
      for (const value of Object.values(row)) chars += typeof value === "string" ? value.length : 0;
      if (page.rows.length < PAGE_ROWS && chars < PAGE_CHARS) continue;
      yield page;
      page = { rows: [], mended: 0 };
      chars = 0;
    }
    if (page.rows.length > 0) yield page;
  }

  inserterFor({ name, columns }: TablePlan): (row: Row) => void {
    const insert = this.#sqlite.prepare(
      `insert into ${quoted(name)} (${columns.map((column) => quoted(column.name)).join(", ")})
        values (${columns.map(() => "?").join(", ")})`,
    );
    return (row) => void insert.run(columns.map((column) => row[column.name]));
  }

  /** By table, the highest id ever given out, even if its row is gone. */
  lastIds(): Map<string, number> {
    return new Map(this.#sqlite.prepare<[], [string, number]>("select name, seq from sqlite_sequence").raw().all());
  }

  setLastIds(lastIds: ReadonlyMap<string, number>): void {
    for (const [table, id] of lastIds) {
      this.#sqlite.prepare("delete from sqlite_sequence where name = ?").run(table);
      this.#sqlite.prepare("insert into sqlite_sequence (name, seq) values (?, ?)").run(table, BigInt(id));
    }
  }

  commit(): void {
    this.#sqlite.exec("commit");
  }

  close(): void {
    this.#sqlite.close();
  }
}
