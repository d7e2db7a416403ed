import type { Dialect } from "@switchyard/migrations";
import { sql } from "kysely";

/** The terms are already split and folded, so no parser or dictionary may touch them. */
const LEXEMES = sql`array_to_tsvector(array_remove(string_to_array(terms, ' '), ''))`;

export const postgresDialect: Dialect = {
  serialKey: (name) => (table) =>
    table.addColumn(name, "bigint", (column) => column.generatedByDefaultAsIdentity().primaryKey()),
  createTermIndex: (table) => sql`do $$ begin
    create table ${sql.table(table)} (rowid bigint primary key, terms text not null);
    create index on ${sql.table(table)} using gin (${LEXEMES});
  end $$`,
  hasTerms: (_table, terms) =>
    sql<boolean>`${LEXEMES} @@ cast(${terms.map((term) => `'${term.replace(/['\\]/g, "\\$&")}'`).join(" & ")} as tsquery)`,
};
