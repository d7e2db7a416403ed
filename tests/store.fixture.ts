// Reaches into a yard's store, on whichever database it has.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { queryPostgres, type Yard } from "@switchyard/testkit";
import Sqlite from "better-sqlite3";

export const quoted = (text: string) => `'${text.replaceAll("'", "''")}'`;

/** Runs one statement. */
export async function sql<Row extends object>(yard: Yard, text: string): Promise<Row[]> {
  if (yard.storeUrl) return queryPostgres<Row>(yard.storeUrl, text);
  const store = new Sqlite(join(yard.home, "switchyard.db"));
  try {
    const statement = store.prepare<[], Row>(text);
    if (statement.reader) return statement.all();
    statement.run();
    return [];
  } finally {
    store.close();
  }
}

export async function insertRows(yard: Yard, table: string, rows: Record<string, string | number | null>[]) {
  const values = rows.map((row) =>
    Object.values(row).map((value) => (typeof value === "string" ? quoted(value) : String(value))),
  );
  await sql(yard, `insert into ${table} (${Object.keys(rows[0]!).join()}) values (${values.join("), (")})`);
}

/** All that a stopped gateway has stored, as text. */
export async function storedText(yard: Yard) {
  if (!yard.storeUrl) return readFileSync(join(yard.home, "switchyard.db"), "latin1");
  return JSON.stringify(await sql(yard, "select schema_to_xml('public', false, false, '')"));
}
