// Times are milliseconds since 1970, flags are 0 or 1, and structured values are JSON text.
import type { Kysely, SchemaModule } from "kysely";
import { counter, required } from "./columns.ts";
import type { Dialect } from "./dialect.ts";

export async function createBase({ schema }: Kysely<unknown>, dialect: Dialect): Promise<void> {
  await createQueue(schema, dialect);
  await createSessions(schema, dialect);
  await createRuns(schema, dialect);
  await createInbox(schema, dialect);
  await createOutbox(schema, dialect);
  await createPairing(schema);
  await createLogs(schema, dialect);
}

async function createQueue(schema: SchemaModule, dialect: Dialect): Promise<void> {
  await schema
    .createTable("lanes")
    .addColumn("lane", "text", (column) => column.primaryKey())
    .addColumn("size", "integer", required)
    .execute();
  await schema
    .createTable("jobs")
    .$call(dialect.serialKey("id"))
    .addColumn("kind", "text", required)
    .addColumn("subject", "text", required)
    .addColumn("lane", "text", required)
    .addColumn("pool", "text", required)
    .addColumn("priority", "integer", required)
    .addColumn("state", "text", required)
    .addColumn("due_at", "bigint", required)
    .addColumn("attempts", "integer", counter)
    .addColumn("fence", "integer", counter)
    .addColumn("lease_until", "bigint")
    .addColumn("holder", "text", (column) => column.notNull().defaultTo(""))
    .addColumn("error", "text")
    .execute();
  await schema.createIndex("jobs_by_lane").on("jobs").columns(["lane", "state", "id"]).execute();
  await schema.createIndex("jobs_to_claim").on("jobs").columns(["state", "pool", "priority desc", "id"]).execute();

  await schema
    .createTable("nodes")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("joined_at", "bigint", required)
    .addColumn("seen_at", "bigint", required)
    .addColumn("report", "text", required)
    .execute();
}

async function createSessions(schema: SchemaModule, dialect: Dialect): Promise<void> {
  await schema
    .createTable("sessions")
    .addColumn("key", "text", (column) => column.primaryKey())
    .addColumn("agent_id", "text", required)
    .addColumn("audience", "text", required)
    .addColumn("label", "text", required)
    .addColumn("parent_key", "text")
    .addColumn("root_key", "text", required)
    .addColumn("context_from", "bigint", counter)
    .addColumn("context", "text", (column) => column.notNull().defaultTo("{}"))
    .addColumn("private_to", "text")
    .addColumn("choices", "text", (column) => column.notNull().defaultTo("{}"))
    .addColumn("active_at", "bigint", required)
    .execute();
  await schema.createIndex("sessions_by_audience").on("sessions").columns(["agent_id", "audience"]).execute();
  await schema
    .createTable("messages")
    .$call(dialect.serialKey("id"))
    .addColumn("agent_id", "text", required)
    .addColumn("session_key", "text", required)
    .addColumn("run_id", "text", required)
    .addColumn("withheld", "text")
    .addColumn("summary", "text")
    .addColumn("at", "bigint", required)
    .addColumn("body", "text", required)
    .execute();
  await schema.createIndex("messages_by_session").on("messages").columns(["session_key", "id"]).execute();
}

async function createRuns(schema: SchemaModule, dialect: Dialect): Promise<void> {
  await schema
    .createTable("runs")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("parent_id", "text")
    .addColumn("root_id", "text", required)
    .addColumn("agent_id", "text", required)
    .addColumn("session_key", "text", required)
    .addColumn("kind", "text", required)
    .addColumn("label", "text", required)
    .addColumn("depth", "integer", required)
    .addColumn("status", "text", required)
    .addColumn("origin", "text", required)
    .addColumn("job_id", "bigint", required)
    .addColumn("timeout_seconds", "double precision")
    .addColumn("active_ms", "bigint", counter)
    .addColumn("steps", "integer", counter)
    .addColumn("allowances", "text", required)
    .addColumn("control", "text", required)
    .addColumn("artifacts", "text", required)
    .addColumn("terms", "text", required)
    .addColumn("waits_for", "text")
    .addColumn("is_woken", "integer", counter)
    .addColumn("preview_id", "bigint")
    .addColumn("result", "text")
    .addColumn("failure", "text")
    .addColumn("error", "text")
    .addColumn("created_at", "bigint", required)
    .addColumn("started_at", "bigint")
    .addColumn("ended_at", "bigint")
    .execute();
  await schema.createIndex("runs_by_root").on("runs").column("root_id").execute();
  await schema.createIndex("runs_by_session").on("runs").columns(["session_key", "status"]).execute();
  await schema.createIndex("runs_by_status").on("runs").column("status").execute();
  await schema
    .createTable("begun_calls")
    .addColumn("run_id", "text", required)
    .addColumn("call_id", "text", required)
    .addPrimaryKeyConstraint("begun_calls_key", ["run_id", "call_id"])
    .execute();
  await schema
    .createTable("run_inputs")
    .$call(dialect.serialKey("id"))
    .addColumn("run_id", "text", required)
    .addColumn("report_of", "text")
    .addColumn("taken", "integer", counter)
    .addColumn("body", "text", required)
    .execute();
  await schema.createIndex("run_inputs_by_run").on("run_inputs").column("run_id").execute();
}

async function createInbox(schema: SchemaModule, dialect: Dialect): Promise<void> {
  await schema
    .createTable("inbox")
    .$call(dialect.serialKey("id"))
    .addColumn("channel", "text", required)
    .addColumn("account_id", "text", required)
    .addColumn("dedupe_key", "text", required)
    .addColumn("chat_id", "text", required)
    .addColumn("message_id", "text", required)
    .addColumn("sender_id", "text", required)
    .addColumn("sender_name", "text", required)
    .addColumn("excerpt", "text", required)
    .addColumn("digest", "text", required)
    .addColumn("run_id", "text")
    .addColumn("fate", "text", required)
    .addColumn("setting", "text")
    .addColumn("received_at", "bigint", required)
    .addUniqueConstraint("inbox_once", ["channel", "account_id", "dedupe_key"])
    .execute();
  await schema.createIndex("inbox_by_age").on("inbox").column("received_at").execute();
  await schema
    .createTable("held_messages")
    .addColumn("inbox_id", "bigint", (column) => column.primaryKey())
    .addColumn("conversation", "text", required)
    .addColumn("body", "text", required)
    .execute();
  await schema.createIndex("held_by_conversation").on("held_messages").column("conversation").execute();
  await schema
    .createTable("notes")
    .$call(dialect.serialKey("id"))
    .addColumn("conversation", "text", required)
    .addColumn("kept_for", "text", required)
    .addColumn("body", "text", required)
    .execute();
  await schema.createIndex("notes_by_conversation").on("notes").columns(["conversation", "id"]).execute();
  await schema
    .createTable("marks")
    .addColumn("scope", "text", required)
    .addColumn("key", "text", required)
    .addColumn("value", "text", required)
    .addPrimaryKeyConstraint("marks_key", ["scope", "key"])
    .execute();
}

async function createOutbox(schema: SchemaModule, dialect: Dialect): Promise<void> {
  await schema
    .createTable("outbox")
    .$call(dialect.serialKey("id"))
    .addColumn("chat", "text", required)
    .addColumn("address", "text", required)
    .addColumn("run_id", "text")
    .addColumn("replaces_id", "bigint")
    .addColumn("status", "text", required)
    .addColumn("failures", "integer", counter)
    .addColumn("doubts", "integer", counter)
    .addColumn("tried_at", "bigint", counter)
    .addColumn("message_ids", "text", required)
    .addColumn("error", "text")
    .addColumn("created_at", "bigint", required)
    .addColumn("format", "text", required)
    .addColumn("buttons", "text", required)
    .addColumn("text", "text", required)
    .execute();
  await schema.createIndex("outbox_by_chat").on("outbox").columns(["chat", "id"]).execute();
  await schema.createIndex("outbox_by_status").on("outbox").column("status").execute();
  await schema
    .createTable("outbox_files")
    .addColumn("delivery_id", "bigint", (column) => column.primaryKey())
    .addColumn("media_type", "text", required)
    .addColumn("base64", "text", required)
    .execute();
  await schema
    .createTable("buttons")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("delivery_id", "bigint", required)
    .addColumn("action", "text", required)
    .addColumn("value", "text", required)
    .addColumn("pressers", "text", required)
    .addColumn("expires_at", "bigint", required)
    .execute();
}

async function createPairing(schema: SchemaModule): Promise<void> {
  await schema
    .createTable("pairing_requests")
    .addColumn("channel", "text", required)
    .addColumn("account_id", "text", required)
    .addColumn("sender_id", "text", required)
    .addColumn("sender_name", "text", required)
    .addColumn("code", "text", (column) => column.notNull().unique())
    .addColumn("address", "text", required)
    .addColumn("expires_at", "bigint", required)
    .addPrimaryKeyConstraint("pairing_requests_key", ["channel", "account_id", "sender_id"])
    .execute();
  await schema
    .createTable("paired_senders")
    .addColumn("channel", "text", required)
    .addColumn("sender_id", "text", required)
    .addColumn("account_id", "text", required)
    .addColumn("sender_name", "text", required)
    .addColumn("is_owner", "integer", required)
    .addPrimaryKeyConstraint("paired_senders_key", ["channel", "sender_id", "account_id"])
    .execute();
}

async function createLogs(schema: SchemaModule, dialect: Dialect): Promise<void> {
  await schema
    .createTable("events")
    .$call(dialect.serialKey("seq"))
    .addColumn("event", "text", required)
    .addColumn("at", "bigint", required)
    .addColumn("payload", "text", required)
    .execute();
  await schema
    .createTable("model_calls")
    .$call(dialect.serialKey("id"))
    .addColumn("run_id", "text", required)
    .addColumn("agent_id", "text", required)
    .addColumn("root_id", "text", required)
    .addColumn("origin_key", "text", required)
    .addColumn("model", "text", required)
    .addColumn("input_tokens", "integer", required)
    .addColumn("output_tokens", "integer", required)
    .addColumn("cache_read_tokens", "integer", required)
    .addColumn("cache_write_tokens", "integer", required)
    .addColumn("usd", "double precision")
    .addColumn("at", "bigint", required)
    .execute();
  await schema.createIndex("model_calls_by_time").on("model_calls").column("at").execute();
  await schema.createIndex("model_calls_by_origin").on("model_calls").column("origin_key").execute();
  await schema.createIndex("model_calls_by_run").on("model_calls").columns(["root_id", "run_id"]).execute();
  await schema
    .createTable("audit")
    .$call(dialect.serialKey("id"))
    .addColumn("at", "bigint", required)
    .addColumn("actor", "text", required)
    .addColumn("action", "text", required)
    .addColumn("detail", "text", required)
    .addColumn("error", "text")
    .execute();
}
