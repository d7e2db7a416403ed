import { type RawBuilder, sql } from "kysely";

/** The column holds these words, in any letter case. They are only ever text, never a pattern. */
export function contains(column: string, words: string): RawBuilder<boolean> {
  const pattern = `%${words.replace(/[!%_]/g, "!$&")}%`;
  return sql<boolean>`lower(${sql.ref(column)}) like lower(${pattern}) escape '!'`;
}
