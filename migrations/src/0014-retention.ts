import type { Kysely } from "kysely";
import { counter, required } from "./columns.ts";

export async function createRetention({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("usage_totals")
    .addColumn("at", "bigint", required)
    .addColumn("agent_id", "text", required)
    .addColumn("model", "text", required)
    .addColumn("calls", "bigint", counter)
    .addColumn("input_tokens", "bigint", counter)
    .addColumn("output_tokens", "bigint", counter)
    .addColumn("cache_read_tokens", "bigint", counter)
    .addColumn("cache_write_tokens", "bigint", counter)
    .addColumn("usd", "double precision")
    .addPrimaryKeyConstraint("usage_totals_key", ["at", "agent_id", "model"])
    .execute();

  await schema.alterTable("messages").addColumn("audience", "text").execute();
  await schema.alterTable("messages").addColumn("sender", "text").execute();
  await schema.createIndex("messages_by_run").on("messages").columns(["run_id", "session_key"]).execute();
  await schema.createIndex("buttons_by_delivery").on("buttons").column("delivery_id").execute();
  await schema.createIndex("buttons_by_expiry").on("buttons").column("expires_at").execute();
}
