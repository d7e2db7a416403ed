// The names of advisory locks, as SQL.
import pg from "pg";

export function lockKey(name: string): string {
  return lockKeyOfColumn(pg.escapeLiteral(name));
}

export function lockKeyOfColumn(column: string): string {
  return `hashtextextended('switchyard:' || ${column}, 0)`;
}

/** Whoever writes holds this until the commit. */
export const WRITE_LOCK = lockKey("write");
