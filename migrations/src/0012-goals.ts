import type { Kysely } from "kysely";
import { required } from "./columns.ts";

export async function createGoals({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("goals")
    .addColumn("run_id", "text", (column) => column.primaryKey())
    .addColumn("body", "text", required)
    .execute();
}
