// Takes one person's part out of the conversations that they shared with others.
import { type ContentPart, LIVE_STATUSES, type Message, type UserMessage } from "@switchyard/protocol";
import { type Kysely, sql } from "kysely";
import type { Schema } from "../schema.ts";
import { contains } from "../tables/like.ts";
import type { Subject } from "./holdings.ts";
import { idsOf, removeMessages } from "./removals.ts";
import { type Remover, selectIn } from "./remover.ts";

/** Users cannot write these brackets, so each begins a header of the gateway's. */
const BEFORE_HEADER = /^(?=⟦)/m;

/** Call once their runs and their own sessions have gone. Gives the keys of the sessions that it changed. */
export async function eraseFromShared(remover: Remover, subject: Subject): Promise<string[]> {
  const { db } = remover;
  const senders = subject.senders.map(({ channel, id }) => `${channel}:${id}`);
  const messages = db.selectFrom("messages").select(["id", "session_key"]);
  const turns = await messages.where(sql<string>`lower(sender)`, "in", senders).execute();
  await removeMessages(remover, idsOf(turns));
  const keys = new Set(turns.map((message) => message.session_key));

  // What they said without addressing the bot was given to someone else's turn, or waits for the next.
  for (const { channel, id } of subject.senders) {
    const tag = `(id ${id})`;
    for (const row of await messages.select("body").where(contains("body", tag)).execute()) {
      const isElsewhere = !new RegExp(`^agent:[^:]+:(${channel}|main)(:|$)`).test(row.session_key);
      const body = isElsewhere ? undefined : withoutOverheard(row.body, tag);
      if (body === undefined) continue;
      await db.updateTable("messages").set({ body }).where("id", "=", row.id).execute();
      await remover.remove("message_terms", "rowid", [row.id]);
      keys.add(row.session_key);
    }
    for (const row of await db.selectFrom("run_inputs").selectAll().where(contains("body", tag)).execute()) {
      const body = withoutOverheard(row.body, tag);
      if (body !== undefined) await db.updateTable("run_inputs").set({ body }).where("id", "=", row.id).execute();
    }
    const notes = await db.selectFrom("notes").selectAll().where("conversation", "like", `${channel}:%`).execute();
    const theirs = notes.filter((note) => note.kept_for.toLowerCase() === id || withoutOverheard(note.body, tag));
    await remover.remove("notes", "id", idsOf(theirs));
  }

  // A session that all share is named after whoever opened it.
  const audiences = subject.audiences.map((id) => `person:${id}`);
  await db.updateTable("sessions").set({ audience: "", label: "" }).where("audience", "in", audiences).execute();
  await db.updateTable("sessions").set({ private_to: null }).where("private_to", "in", audiences).execute();
  await selectIn(keys, (chunk) =>
    db
      .updateTable("messages")
      .set({ summary: null })
      .where("session_key", "in", chunk)
      .where("summary", "is not", null),
  );
  for (const key of keys) await startAfresh(db, key);
  await remover.removeMarks("harness", keys);
  return [...keys].sort();
}

/** Nothing when no part of the message is under a header with this tag. */
function withoutOverheard(body: string, tag: string): string | undefined {
  const message = JSON.parse(body) as Message;
  if (message.role !== "user") return undefined;
  // A sender's name cannot hold a quotation mark, so only the gateway can have written a tag after one.
  const isTheirs = (piece: string): boolean => /^⟦.*⟧/.exec(piece)?.[0].toLowerCase().includes(`" ${tag}`) ?? false;
  const content = message.content.map((part): ContentPart => {
    if (part.type !== "text") return part;
    const pieces = part.text.split(BEFORE_HEADER).map((piece) => (isTheirs(piece) ? "⟦An erased message⟧\n" : piece));
    return { ...part, text: pieces.join("") };
  });
  const erased = JSON.stringify({ ...message, content } satisfies UserMessage);
  return erased === JSON.stringify(message) ? undefined : erased;
}

/** A summary may hold their words, and a history with gaps is not one that providers take. A live run keeps its own. */
async function startAfresh(db: Kysely<Schema>, key: string): Promise<void> {
  const messages = db.selectFrom("messages").select("id").where("session_key", "=", key).limit(1);
  const liveRuns = db
    .selectFrom("runs")
    .select("id")
    .where("session_key", "=", key)
    .where("status", "in", LIVE_STATUSES);
  const firstLive = await messages.where("run_id", "in", liveRuns).orderBy("id").executeTakeFirst();
  const last = await messages.orderBy("id", "desc").executeTakeFirst();
  const context_from = firstLive?.id ?? (last?.id ?? 0) + 1;
  await db.updateTable("sessions").set({ context_from, context: "{}" }).where("key", "=", key).execute();
}
