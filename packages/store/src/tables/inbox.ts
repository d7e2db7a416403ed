import { createHash } from "node:crypto";
import { type Arrival, clip } from "@switchyard/protocol";
import { Table } from "../database.ts";
import { prepared } from "../prepared.ts";
import type { NewRow } from "../schema.ts";
import { boundedKey } from "./bounded-key.ts";
import { contains } from "./like.ts";
import type { Person } from "./pairing.ts";

const EXCERPT_CHARS = 120;

/** What became of a message. */
export interface Fate {
  fate: string;
  /** The key in the configuration that decided it. */
  setting?: string;
  runId?: string;
}

export interface InboxEntry extends Person {
  id: number;
  chatId: string;
  excerpt: string;
  receivedAt: number;
  fate: string;
  setting: string | null;
  runId: string | null;
}

export interface InboxFilter {
  channel?: string;
  senderId?: string;
  chatId?: string;
  search?: string;
  before?: number;
  limit: number;
}

type Entry = Arrival & { messageId: string; text: string };

const insertEntry = prepared((db, row: NewRow<"inbox">) =>
  db
    .insertInto("inbox")
    .values(row)
    .onConflict((conflict) => conflict.doNothing())
    .returning("id"),
);
const updateFate = prepared(
  (db, { id, ...fate }: { id: number } & Pick<NewRow<"inbox">, "fate" | "setting" | "run_id">) =>
    db.updateTable("inbox").set(fate).where("id", "=", id),
);

/** Every message that arrived lately and what became of it. Its unique key makes copies harmless. */
export class Inbox extends Table {
  /** Returns nothing for a copy of a message that is already here. */
  async add({ address, dedupeKey, sender, messageId, text }: Entry): Promise<number | undefined> {
    const [row] = await insertEntry(this.db, {
      channel: address.channel,
      account_id: address.accountId,
      dedupe_key: boundedKey(dedupeKey),
      chat_id: address.chatId,
      message_id: messageId,
      sender_id: sender.id,
      sender_name: sender.name,
      excerpt: clip(text, EXCERPT_CHARS),
      digest: digestOf(text),
      fate: "",
      received_at: this.context.now(),
    });
    return row?.id;
  }

  /** Whether the version of the message before the entry `id` had the same text. */
  async isUnchanged(id: number, { address, messageId, text }: Entry): Promise<boolean> {
    const before = await this.db
      .selectFrom("inbox")
      .select("digest")
      .where("id", "<", id)
      .where("channel", "=", address.channel)
      .where("account_id", "=", address.accountId)
      .where("chat_id", "=", address.chatId)
      .where("message_id", "=", messageId)
      .orderBy("id", "desc")
      .limit(1)
      .executeTakeFirst();
    return before?.digest === digestOf(text);
  }

  async decide(id: number, { fate, setting, runId }: Fate): Promise<void> {
    await updateFate(this.db, { id, fate, setting: setting ?? null, run_id: runId ?? null });
  }

  /** Newest first. */
  list({ channel, senderId, chatId, search, before, limit }: InboxFilter): Promise<InboxEntry[]> {
    let query = this.db
      .selectFrom("inbox")
      .select(["id", "channel", "account_id as accountId", "chat_id as chatId", "sender_id as senderId"])
      .select([
        "sender_name as senderName",
        "excerpt",
        "received_at as receivedAt",
        "fate",
        "setting",
        "run_id as runId",
      ]);
    if (channel) query = query.where("channel", "=", channel);
    if (senderId) query = query.where("sender_id", "=", senderId);
    if (chatId) query = query.where("chat_id", "=", chatId);
    if (search) query = query.where(contains("excerpt", search));
    if (before !== undefined) query = query.where("id", "<", before);
    return query.orderBy("id", "desc").limit(limit).execute();
  }
}

function digestOf(text: string): string {
  return createHash("sha256").update(text).digest("base64url").slice(0, 16);
}
