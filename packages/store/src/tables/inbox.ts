import type { Inbound } from "@switchyard/protocol";
import { Table } from "../database.ts";

/** Every message that arrived lately and what became of it. Its unique key makes copies harmless. */
export class Inbox extends Table {
  /** Returns nothing for a copy of a message that is already here. */
  async add({ address, dedupeKey, sender }: Inbound): Promise<number | undefined> {
    const row = await this.db
      .insertInto("inbox")
      .values({
        channel: address.channel,
        account_id: address.accountId,
        dedupe_key: dedupeKey,
        chat_id: address.chatId,
        sender_id: sender.id,
        received_at: this.context.now(),
      })
      .onConflict((conflict) => conflict.doNothing())
      .returning("id")
      .executeTakeFirst();
    return row?.id;
  }

  async decide(id: number, fate: string, runId?: string): Promise<void> {
    await this.db
      .updateTable("inbox")
      .set({ fate, run_id: runId ?? null })
      .where("id", "=", id)
      .execute();
  }

  async forgetBefore(time: number): Promise<void> {
    await this.db.deleteFrom("inbox").where("received_at", "<", time).execute();
  }
}
