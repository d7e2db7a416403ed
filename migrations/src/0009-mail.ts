import type { Kysely } from "kysely";
import { required } from "./columns.ts";
import type { Dialect } from "./dialect.ts";

export async function createMail({ schema }: Kysely<unknown>, dialect: Dialect): Promise<void> {
  await schema
    .createTable("letters")
    .$call(dialect.serialKey("id"))
    .addColumn("space", "text", required)
    .addColumn("message_id", "text", required)
    .addColumn("recipient", "text", required)
    .addColumn("is_open", "integer", required)
    .addColumn("is_unread", "integer", required)
    .addColumn("body", "text", required)
    .addUniqueConstraint("letters_once", ["space", "message_id", "recipient"])
    .execute();
  await schema.createIndex("letters_open").on("letters").columns(["space", "is_open", "id"]).execute();
  await schema.createIndex("letters_unread").on("letters").columns(["space", "recipient", "is_unread", "id"]).execute();
  await schema
    .createTable("delivery_events")
    .$call(dialect.serialKey("id"))
    .addColumn("space", "text", required)
    .addColumn("body", "text", required)
    .execute();
  await schema.createIndex("delivery_events_by_space").on("delivery_events").columns(["space", "id"]).execute();
  await schema
    .createTable("seats")
    .addColumn("space", "text", required)
    .addColumn("name", "text", required)
    .addColumn("run_id", "text", (column) => column.notNull().unique())
    .addColumn("is_called", "integer", required)
    .addPrimaryKeyConstraint("seats_key", ["space", "name"])
    .execute();
}
