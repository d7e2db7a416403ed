import type { UserMessage } from "@switchyard/protocol";
import { Table } from "../database.ts";
import type { NoteKind } from "../schema.ts";

/** What a conversation's next turn reads first, though it starts no turn by itself. */
export class Notes extends Table {
  /** Keeps only the newest `limit` of this kind. */
  async add(conversation: string, kind: NoteKind, message: UserMessage, limit: number): Promise<void> {
    await this.db
      .insertInto("notes")
      .values({ conversation, kind, body: JSON.stringify(message) })
      .execute();
    const newest = this.db
      .selectFrom("notes")
      .select("id")
      .where("conversation", "=", conversation)
      .where("kind", "=", kind)
      .orderBy("id", "desc")
      .limit(limit);
    await this.db
      .deleteFrom("notes")
      .where("conversation", "=", conversation)
      .where("kind", "=", kind)
      .where("id", "not in", newest)
      .execute();
  }

  /** Returns each note once, oldest first. */
  async take(conversation: string): Promise<UserMessage[]> {
    const query = this.db.deleteFrom("notes").where("conversation", "=", conversation).returning(["id", "body"]);
    return (await query.execute()).sort((a, b) => a.id - b.id).map((row) => JSON.parse(row.body) as UserMessage);
  }
}
