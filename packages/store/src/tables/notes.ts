import type { UserMessage } from "@switchyard/protocol";
import { Table } from "../database.ts";
import { prepared } from "../prepared.ts";

const ANYONE = "";

const deleteNotes = prepared((db, { conversation, senderId }: { conversation: string; senderId: string }) =>
  db
    .deleteFrom("notes")
    .where("conversation", "=", conversation)
    .where("kept_for", "in", [ANYONE, senderId])
    .returning(["id", "body"]),
);

/** What a conversation's next turn reads first, though it starts no turn by itself. */
export class Notes extends Table {
  /** With `senderId` it waits for that sender's turn. Only the newest `limit` of theirs, or of the rest, are kept. */
  async add(
    conversation: string,
    message: UserMessage,
    { senderId = ANYONE, limit }: { senderId?: string; limit: number },
  ): Promise<void> {
    await this.db
      .insertInto("notes")
      .values({ conversation, kept_for: senderId, body: JSON.stringify(message) })
      .execute();
    const newest = this.db
      .selectFrom("notes")
      .select("id")
      .where("conversation", "=", conversation)
      .where("kept_for", "=", senderId)
      .orderBy("id", "desc")
      .limit(limit);
    await this.db
      .deleteFrom("notes")
      .where("conversation", "=", conversation)
      .where("kept_for", "=", senderId)
      .where("id", "not in", newest)
      .execute();
  }

  /** Returns each note that this sender's turn may read once, oldest first. */
  async take(conversation: string, senderId: string): Promise<UserMessage[]> {
    const rows = await deleteNotes(this.db, { conversation, senderId });
    return rows.sort((a, b) => a.id - b.id).map((row) => JSON.parse(row.body) as UserMessage);
  }

  async clear(conversation: string): Promise<void> {
    await this.db.deleteFrom("notes").where("conversation", "=", conversation).execute();
  }
}
