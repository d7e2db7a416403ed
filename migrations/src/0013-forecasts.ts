import type { Kysely } from "kysely";
import { required } from "./columns.ts";
import type { Dialect } from "./dialect.ts";

export async function createForecasts({ schema }: Kysely<unknown>, dialect: Dialect): Promise<void> {
  await schema
    .createTable("forecast_moves")
    .$call(dialect.serialKey("id"))
    .addColumn("round_id", "integer", required)
    .addColumn("at", "bigint", required)
    .addColumn("body", "text", required)
    .execute();
  await schema.createIndex("forecast_moves_in_order").on("forecast_moves").columns(["round_id", "id"]).execute();
}
