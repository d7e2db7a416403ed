import type { Kysely } from "kysely";
import { required } from "./columns.ts";
import type { Dialect } from "./dialect.ts";

export async function createSchedules({ schema }: Kysely<unknown>, dialect: Dialect): Promise<void> {
  await schema
    .createTable("schedules")
    .$call(dialect.serialKey("id"))
    .addColumn("agent_id", "text", required)
    .addColumn("body", "text", required)
    .execute();
  await schema
    .createTable("schedule_occurrences")
    .$call(dialect.serialKey("id"))
    .addColumn("schedule_id", "bigint", required)
    .addColumn("status", "text", required)
    .addColumn("delivery_id", "bigint")
    .addColumn("body", "text", required)
    .execute();
  await schema
    .createIndex("schedule_occurrences_by_schedule")
    .on("schedule_occurrences")
    .columns(["schedule_id", "id"])
    .execute();
}
