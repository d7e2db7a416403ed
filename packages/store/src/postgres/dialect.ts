import type { Dialect } from "@switchyard/migrations";
import { sql } from "kysely";

/** The terms are already split and folded. A tsvector of them would lose, without a word, what lies beyond 1 MB. */
const TERMS = sql`string_to_array(terms, ' ')`;

export const postgresDialect: Dialect = {
  serialKey: (name) => (table) =>
    table.addColumn(name, "bigint", (column) => column.generatedByDefaultAsIdentity().primaryKey()),
  createTermIndex: (table) => sql`do $$ begin
    create table ${sql.table(table)} (rowid bigint primary key, terms text not null);
    create index on ${sql.table(table)} using gin (${TERMS});
  end $$`,
  putTerms: (table, rowid, terms) => sql`insert into ${sql.table(table)} (rowid, terms) values (${rowid}, ${terms})
    on conflict (rowid) do update set terms = excluded.terms`,
  // Without the `+ 0`, the planner walks the primary key and splits every row's terms, whoever's they are.
  findTerms: (table, terms, limit) => sql`select rowid from ${sql.table(table)}
    where ${TERMS} @> ${terms}::text[] order by rowid + 0 desc limit ${limit}`,
};
