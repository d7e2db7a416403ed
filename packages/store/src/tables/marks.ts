import { sql } from "kysely";
import { Table } from "../database.ts";
import { prepared } from "../prepared.ts";
import type { NewRow } from "../schema.ts";

const selectValue = prepared((db, { scope, key }: { scope: string; key: string }) =>
  db.selectFrom("marks").select("value").where("scope", "=", scope).where("key", "=", key),
);
const upsertMark = prepared((db, row: NewRow<"marks">) =>
  db
    .insertInto("marks")
    .values(row)
    .onConflict((conflict) => conflict.columns(["scope", "key"]).doUpdateSet({ value: row.value })),
);

/** Small named values that outlive a restart, such as an account's read cursors. Each owner has a scope. */
export class Marks extends Table {
  async get(scope: string, key: string): Promise<string | undefined> {
    const [row] = await selectValue(this.db, { scope, key });
    return row?.value;
  }

  async list(scope: string, prefix: string): Promise<Map<string, string>> {
    const rows = await this.db
      .selectFrom("marks")
      .select(["key", "value"])
      .where("scope", "=", scope)
      .where(sql<boolean>`substr(key, 1, length(${prefix})) = ${prefix}`)
      .orderBy("key")
      .execute();
    return new Map(rows.map((row) => [row.key, row.value]));
  }

  /** `null` removes one. */
  async set(scope: string, changes: Record<string, string | null>): Promise<void> {
    for (const [key, value] of Object.entries(changes)) {
      if (value === null) {
        await this.db.deleteFrom("marks").where("scope", "=", scope).where("key", "=", key).execute();
      } else {
        await upsertMark(this.db, { scope, key, value });
      }
    }
  }
}
