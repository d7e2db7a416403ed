import type { Kysely } from "kysely";

export async function indexCardAudiences({ schema }: Kysely<unknown>): Promise<void> {
  await schema.createIndex("cards_by_audience").on("cards").columns(["audience", "id"]).execute();
}
