import type { Kysely } from "kysely";
import { required } from "./columns.ts";
import type { Dialect } from "./dialect.ts";

export async function createRounds({ schema }: Kysely<unknown>, dialect: Dialect): Promise<void> {
  await schema
    .createTable("rounds")
    .$call(dialect.serialKey("id"))
    .addColumn("phase", "text", required)
    .addColumn("source", "text", required)
    .addColumn("state", "text", required)
    .addColumn("watch", "text", required)
    .addColumn("result", "text")
    .addColumn("created_at", "bigint", required)
    .addColumn("closed_at", "bigint")
    .execute();
  await schema
    .createTable("round_events")
    .$call(dialect.serialKey("id"))
    .addColumn("round_id", "integer", required)
    .addColumn("kind", "text", required)
    .addColumn("message_id", "text")
    .addColumn("sender", "text")
    .addColumn("at", "bigint", required)
    .addColumn("body", "text", required)
    .addUniqueConstraint("round_messages_once", ["round_id", "message_id"])
    .execute();
  await schema.createIndex("round_events_in_order").on("round_events").columns(["round_id", "id"]).execute();
  await schema.createIndex("round_events_by_sender").on("round_events").columns(["round_id", "sender", "id"]).execute();
}
