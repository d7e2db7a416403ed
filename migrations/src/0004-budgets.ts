import type { Kysely } from "kysely";
import { counter, required } from "./columns.ts";

export async function createBudgets({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("spending")
    .addColumn("scope", "text", (column) => column.primaryKey())
    .addColumn("steps", "bigint", counter)
    .addColumn("tokens", "bigint", counter)
    .addColumn("unpriced_tokens", "bigint", counter)
    .addColumn("usd", "double precision", counter)
    .addColumn("ms", "bigint", counter)
    .addColumn("holds", "integer", counter)
    .addColumn("held_tokens", "bigint", counter)
    .addColumn("held_usd", "double precision", counter)
    .addColumn("last_tokens", "bigint", counter)
    .addColumn("last_usd", "double precision", counter)
    .addColumn("extensions", "integer", counter)
    .addColumn("warnings", "integer", counter)
    .execute();
  await schema
    .createTable("reservations")
    .addColumn("run_id", "text", (column) => column.primaryKey())
    .addColumn("body", "text", required)
    .execute();
}
