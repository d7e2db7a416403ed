import { type Kysely, sql } from "kysely";
import type { Schema } from "../schema.ts";

/** By table, how many rows have gone. */
export type Tally = Partial<Record<keyof Schema, number>>;

/** Well within what any database takes in one statement. */
const MAX_VALUES = 500;

export function chunksOf<Item>(items: Iterable<Item>): Item[][] {
  const all = [...items];
  const count = Math.ceil(all.length / MAX_VALUES);
  return Array.from({ length: count }, (_, index) => all.slice(index * MAX_VALUES, (index + 1) * MAX_VALUES));
}

/** Runs a query with a list of values, however long or empty that is. */
export async function selectIn<Value, Row>(
  values: Iterable<Value>,
  query: (chunk: Value[]) => { execute(): Promise<Row[]> },
): Promise<Row[]> {
  const pages: Row[][] = [];
  for (const chunk of chunksOf(values)) pages.push(await query(chunk).execute());
  return pages.flat();
}

/** Deletes within one transaction, and counts. */
export class Remover {
  readonly db: Kysely<Schema>;
  readonly tally: Tally = {};

  constructor(db: Kysely<Schema>) {
    this.db = db;
  }

  async remove<Name extends keyof Schema>(
    table: Name,
    column: keyof Schema[Name] & string,
    values: Iterable<string | number>,
  ): Promise<void> {
    for (const chunk of chunksOf(values)) {
      const query = sql`delete from ${sql.table(table)} where ${sql.ref(column)} in (${sql.join(chunk)})`;
      this.count(table, Number((await query.execute(this.db)).numAffectedRows));
    }
  }

  async removeMarks(scope: string, keys: Iterable<string>): Promise<void> {
    const marks = this.db.deleteFrom("marks").where("scope", "=", scope).returning("key");
    this.count("marks", (await selectIn(keys, (chunk) => marks.where("key", "in", chunk))).length);
  }

  count(table: keyof Schema, rows: number): void {
    if (rows > 0) this.tally[table] = (this.tally[table] ?? 0) + rows;
  }
}
