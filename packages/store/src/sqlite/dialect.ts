import type { Dialect } from "@switchyard/migrations";
import { sql } from "kysely";

export const sqliteDialect: Dialect = {
  serialKey: (name) => (table) => table.addColumn(name, "integer", (column) => column.primaryKey().autoIncrement()),
  // It keeps neither the text nor positions. The ascii tokenizer leaves every other script alone.
  createTermIndex: (table) =>
    sql`create virtual table ${sql.table(table)}
      using fts5(terms, content='', contentless_delete=1, detail=none, tokenize='ascii')`,
  putTerms: (table, rowid, terms) =>
    sql`insert or replace into ${sql.table(table)} (rowid, terms) values (cast(${rowid} as integer), ${terms})`,
  findTerms: (table, terms, limit) => sql`select rowid from ${sql.table(table)}
    where ${sql.table(table)} match ${terms.map((term) => `"${term.replaceAll('"', '""')}"`).join(" ")}
    order by rowid desc limit ${limit}`,
};
