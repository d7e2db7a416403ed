import type { CardAttempt, CardEntry, FileContent } from "@switchyard/protocol";
import type { Selectable } from "kysely";
import { Table } from "../database.ts";
import type { Schema } from "../schema.ts";

export interface Attempt extends CardAttempt {
  /** How often its worker has been told to complete or block. */
  reminders: number;
}

/** What a card gathers: attempts, history and artifacts. */
export class CardRecords extends Table {
  async addAttempt(attempt: Omit<Attempt, "id">): Promise<Attempt> {
    const insert = this.db
      .insertInto("card_attempts")
      .values({ card_id: attempt.cardId, body: JSON.stringify(attempt) });
    return { ...attempt, ...(await insert.returning("id").executeTakeFirstOrThrow()) };
  }

  async saveAttempt({ id, ...attempt }: Attempt): Promise<void> {
    await this.db
      .updateTable("card_attempts")
      .set({ body: JSON.stringify(attempt) })
      .where("id", "=", id)
      .execute();
  }

  async attempt(id: number): Promise<Attempt> {
    return toAttempt(
      await this.db.selectFrom("card_attempts").selectAll().where("id", "=", id).executeTakeFirstOrThrow(),
    );
  }

  /** The latest, oldest first. */
  async attempts(cardId: number, limit: number): Promise<Attempt[]> {
    const query = this.db.selectFrom("card_attempts").selectAll().where("card_id", "=", cardId);
    return (await query.orderBy("id", "desc").limit(limit).execute()).reverse().map(toAttempt);
  }

  async addEntry({ cardId, kind, by, text }: Omit<CardEntry, "id" | "at">): Promise<void> {
    const row = { card_id: cardId, kind, author: by, text, at: this.context.now() };
    await this.db.insertInto("card_entries").values(row).execute();
  }

  /** The latest, oldest first. */
  async entries(cardId: number, { kind, limit }: { kind?: string; limit: number }): Promise<CardEntry[]> {
    const all = this.db
      .selectFrom("card_entries")
      .select(["id", "card_id as cardId", "kind", "author as by", "text", "at"])
      .where("card_id", "=", cardId);
    const query = kind === undefined ? all : all.where("kind", "=", kind);
    return (await query.orderBy("id", "desc").limit(limit).execute()).reverse();
  }

  async addArtifact(cardId: number, { name, mediaType, bytes }: FileContent): Promise<void> {
    const content = { media_type: mediaType, bytes: bytes.length, base64: Buffer.from(bytes).toString("base64") };
    await this.db
      .insertInto("card_artifacts")
      .values({ card_id: cardId, name, ...content })
      .onConflict((conflict) => conflict.columns(["card_id", "name"]).doUpdateSet(content))
      .execute();
  }

  artifacts(cardId: number): Promise<{ name: string; bytes: number }[]> {
    const query = this.db.selectFrom("card_artifacts").select(["name", "bytes"]).where("card_id", "=", cardId);
    return query.orderBy("name").execute();
  }

  async artifact(cardId: number, name: string): Promise<FileContent | undefined> {
    const query = this.db.selectFrom("card_artifacts").selectAll().where("card_id", "=", cardId);
    const row = await query.where("name", "=", name).executeTakeFirst();
    return row && { name, mediaType: row.media_type, bytes: Buffer.from(row.base64, "base64") };
  }
}

function toAttempt({ id, body }: Selectable<Schema["card_attempts"]>): Attempt {
  return { ...(JSON.parse(body) as Attempt), id };
}
