// What moves between two databases, and in what form.
import { DEFAULT_MIGRATION_LOCK_TABLE, DEFAULT_MIGRATION_TABLE } from "kysely";
import { UPGRADE_COPY_MARK } from "../sqlite/migrate.ts";

export type Row = Record<string, unknown>;

export interface TablePlan {
  name: string;
  columns: { name: string; isInteger: boolean }[];
}

export interface TransferProgress {
  signal: AbortSignal;
  report: (text: string) => void;
}

/**
 * SQLite's full-text indexes cannot be read back. They stay behind with all that says how far they have got, so the
 * next search builds them anew. Vectors cost money and are found by their text's digest, so those do move.
 */
const SEARCH_CACHES = ["memory_terms", "message_terms", "memory_files", "memory_passages"];
const SEARCH_PROGRESS_SCOPE = "message-index";

export const STAYING = [DEFAULT_MIGRATION_TABLE, DEFAULT_MIGRATION_LOCK_TABLE, "nodes", ...SEARCH_CACHES];

/** The same statement serves both databases. */
export function selectAll({ name, columns }: TablePlan): string {
  const all = `select ${columns.map((column) => quoted(column.name)).join(", ")} from ${quoted(name)}`;
  if (name !== "marks") return all;
  const { scope, key } = UPGRADE_COPY_MARK;
  return `${all} where scope <> '${SEARCH_PROGRESS_SCOPE}' and not (scope = '${scope}' and key = '${key}')`;
}

export function quoted(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

/** Mends in place what only SQLite can hold: a null character, and a fraction in a column of integers. */
export function makePortable(row: Row, { columns }: TablePlan): boolean {
  let isChanged = false;
  for (const { name, isInteger } of columns) {
    const value = row[name];
    if (typeof value === "string") row[name] = value.replaceAll("\0", "\uFFFD");
    if (typeof value === "number" && isInteger) row[name] = Math.round(value);
    isChanged ||= row[name] !== value;
  }
  return isChanged;
}

/** JSON would turn an infinity into null. Postgres reads its name. */
export function toJson(value: Row | Row[]): string {
  return JSON.stringify(value, (_, each: unknown) =>
    typeof each === "number" && !Number.isFinite(each) ? String(each) : each,
  );
}
