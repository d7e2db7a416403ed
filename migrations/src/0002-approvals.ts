import type { Kysely } from "kysely";
import { counter, required } from "./columns.ts";
import type { Dialect } from "./dialect.ts";

export async function createApprovals({ schema }: Kysely<unknown>, dialect: Dialect): Promise<void> {
  await schema
    .createTable("approvals")
    .$call(dialect.serialKey("id"))
    .addColumn("kind", "text", required)
    .addColumn("status", "text", required)
    .addColumn("run_id", "text", required)
    .addColumn("call_id", "text", required)
    .addColumn("conversation", "text", required)
    .addColumn("text", "text", required)
    .addColumn("choices", "text", required)
    .addColumn("stages", "text", required)
    .addColumn("decisions", "text", required)
    .addColumn("reply", "text")
    .addColumn("delivery_ids", "text", required)
    .addColumn("expiry_job_id", "bigint", counter)
    .addColumn("created_at", "bigint", required)
    .addColumn("expires_at", "bigint", required)
    .execute();
  await schema.createIndex("approvals_by_run").on("approvals").column("run_id").execute();
  await schema.createIndex("approvals_by_call").on("approvals").column("call_id").execute();
  await schema.createIndex("approvals_by_status").on("approvals").columns(["status", "conversation"]).execute();
  await schema
    .createTable("deferred_calls")
    .$call(dialect.serialKey("id"))
    .addColumn("run_id", "text", required)
    .addColumn("call_id", "text", required)
    .addColumn("body", "text", required)
    .execute();
  await schema.createIndex("deferred_calls_by_run").on("deferred_calls").column("run_id").execute();
}
