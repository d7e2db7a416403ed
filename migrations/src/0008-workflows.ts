import type { Kysely } from "kysely";
import { required } from "./columns.ts";

export async function createWorkflows({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("workflows")
    .addColumn("run_id", "text", (column) => column.primaryKey())
    .addColumn("name", "text", required)
    .addColumn("source", "text", required)
    .addColumn("state", "text", required)
    .execute();
  await schema
    .createTable("workflow_units")
    .addColumn("run_id", "text", required)
    .addColumn("key", "text", required)
    .addColumn("body", "text", required)
    .addPrimaryKeyConstraint("workflow_units_key", ["run_id", "key"])
    .execute();
}
