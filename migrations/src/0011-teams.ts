import type { Kysely } from "kysely";
import { required } from "./columns.ts";
import type { Dialect } from "./dialect.ts";

export async function createTeams({ schema }: Kysely<unknown>, dialect: Dialect): Promise<void> {
  await schema
    .createTable("teams")
    .$call(dialect.serialKey("id"))
    .addColumn("audience", "text", required)
    .addColumn("is_live", "integer", required)
    .addColumn("body", "text", required)
    .execute();
  await schema
    .createTable("team_messages")
    .$call(dialect.serialKey("id"))
    .addColumn("team_id", "integer", required)
    .addColumn("body", "text", required)
    .execute();
  await schema.createIndex("team_messages_by_team").on("team_messages").columns(["team_id", "id"]).execute();
}
