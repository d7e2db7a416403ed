import type { Kysely } from "kysely";
import { counter, required } from "./columns.ts";
import type { Dialect } from "./dialect.ts";

export async function createHooks({ schema }: Kysely<unknown>, dialect: Dialect): Promise<void> {
  await schema
    .createTable("hook_calls")
    .$call(dialect.serialKey("id"))
    .addColumn("hook", "text", required)
    .addColumn("status", "text", required)
    .addColumn("key_digest", "text")
    .addColumn("body_digest", "text")
    .addColumn("target", "text", required)
    .addColumn("run_id", "text")
    .addColumn("card_id", "bigint")
    .addColumn("error", "text")
    .addColumn("repeats", "integer", counter)
    .addColumn("received_at", "bigint", required)
    .addUniqueConstraint("hook_calls_key", ["key_digest", "hook"])
    .execute();
  await schema.createIndex("hook_calls_by_body").unique().on("hook_calls").columns(["body_digest", "hook"]).execute();
  await schema.createIndex("hook_calls_by_status").on("hook_calls").columns(["hook", "status"]).execute();
  await schema.createIndex("hook_calls_by_card").on("hook_calls").column("card_id").execute();
  await schema.createIndex("hook_calls_by_age").on("hook_calls").columns(["body_digest", "received_at"]).execute();
}
