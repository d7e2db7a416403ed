// All of this is a cache of the memory files and the transcripts, and is filled when a search is made.
import type { Kysely } from "kysely";
import { required } from "./columns.ts";
import type { Dialect } from "./dialect.ts";

export async function createSearch(db: Kysely<unknown>, dialect: Dialect): Promise<void> {
  const { schema } = db;
  await schema
    .createTable("memory_files")
    .addColumn("scope", "text", required)
    .addColumn("path", "text", required)
    .addColumn("stamp", "text", required)
    .addPrimaryKeyConstraint("memory_files_key", ["scope", "path"])
    .execute();
  await schema
    .createTable("memory_passages")
    .$call(dialect.serialKey("id"))
    .addColumn("scope", "text", required)
    .addColumn("path", "text", required)
    .addColumn("first_line", "integer", required)
    .addColumn("last_line", "integer", required)
    .addColumn("digest", "text", required)
    .addColumn("text", "text", required)
    .execute();
  await schema.createIndex("memory_passages_by_file").on("memory_passages").columns(["scope", "path"]).execute();
  await schema.createIndex("memory_passages_by_digest").on("memory_passages").columns(["scope", "digest"]).execute();
  await schema
    .createTable("memory_vectors")
    .addColumn("scope", "text", required)
    .addColumn("model", "text", required)
    .addColumn("digest", "text", required)
    .addColumn("base64", "text", required)
    .addPrimaryKeyConstraint("memory_vectors_key", ["scope", "model", "digest"])
    .execute();
  await dialect.createTermIndex("memory_terms").execute(db);
  await dialect.createTermIndex("message_terms").execute(db);
}
