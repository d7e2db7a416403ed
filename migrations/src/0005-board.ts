import type { Kysely } from "kysely";
import { counter, required } from "./columns.ts";
import type { Dialect } from "./dialect.ts";

export async function createBoard({ schema }: Kysely<unknown>, dialect: Dialect): Promise<void> {
  await schema
    .createTable("cards")
    .$call(dialect.serialKey("id"))
    .addColumn("board", "text", required)
    .addColumn("tenant", "text")
    .addColumn("audience", "text", required)
    .addColumn("assignee", "text")
    .addColumn("status", "text", required)
    .addColumn("priority", "integer", required)
    .addColumn("not_before", "bigint", counter)
    .addColumn("live_key", "text", (column) => column.unique())
    .addColumn("completed_at", "bigint")
    .addColumn("body", "text", required)
    .execute();
  await schema
    .createIndex("cards_to_start")
    .on("cards")
    .columns(["status", "assignee", "priority desc", "id"])
    .execute();
  await schema.createIndex("cards_by_audience").on("cards").columns(["audience", "id"]).execute();
  await schema
    .createTable("card_links")
    .addColumn("parent_id", "bigint", required)
    .addColumn("child_id", "bigint", required)
    .addPrimaryKeyConstraint("card_links_key", ["child_id", "parent_id"])
    .execute();
  await schema.createIndex("card_links_by_parent").on("card_links").columns(["parent_id", "child_id"]).execute();
  await schema
    .createTable("card_attempts")
    .$call(dialect.serialKey("id"))
    .addColumn("card_id", "bigint", required)
    .addColumn("body", "text", required)
    .execute();
  await schema.createIndex("card_attempts_by_card").on("card_attempts").columns(["card_id", "id"]).execute();
  await schema
    .createTable("card_entries")
    .$call(dialect.serialKey("id"))
    .addColumn("card_id", "bigint", required)
    .addColumn("kind", "text", required)
    .addColumn("author", "text", required)
    .addColumn("text", "text", required)
    .addColumn("at", "bigint", required)
    .execute();
  await schema.createIndex("card_entries_by_card").on("card_entries").columns(["card_id", "id"]).execute();
  await schema
    .createTable("card_artifacts")
    .addColumn("card_id", "bigint", required)
    .addColumn("name", "text", required)
    .addColumn("media_type", "text", required)
    .addColumn("bytes", "integer", required)
    .addColumn("base64", "text", required)
    .addPrimaryKeyConstraint("card_artifacts_key", ["card_id", "name"])
    .execute();
}
