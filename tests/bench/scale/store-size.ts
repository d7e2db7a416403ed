import { join } from "node:path";
import Database from "better-sqlite3";

/** The pages in use, and the rows of each table that has any. The gateway may be running. */
export function storeSize(home: string) {
  const db = new Database(join(home, "switchyard.db"), { readonly: true });
  const number = (sql: string) => db.prepare(sql).pluck().get() as number;
  const tables = db.prepare("select name from pragma_table_list where schema = 'main' and type = 'table'").pluck();
  const counts = (tables.all() as string[]).map((name) => [name, number(`select count(*) from "${name}"`)] as const);
  const bytes = (number("pragma page_count") - number("pragma freelist_count")) * number("pragma page_size");
  db.close();
  return { mb: bytes / 2 ** 20, rows: Object.fromEntries(counts.filter(([, rows]) => rows > 0)) };
}
