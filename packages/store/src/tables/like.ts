import { type RawBuilder, sql } from "kysely";

/** The column holds these pieces in this order, in any letter case. They are only ever text, never a pattern. */
export function contains(column: string, ...pieces: string[]): RawBuilder<boolean> {
  const pattern = `%${pieces.map((piece) => piece.replace(/[!%_]/g, "!$&")).join("%")}%`;
  return sql<boolean>`lower(${sql.ref(column)}) like lower(${pattern}) escape '!'`;
}
