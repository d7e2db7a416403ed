import type { ContentPart, Inbound } from "@switchyard/protocol";
import { Table } from "../database.ts";
import { prepared } from "../prepared.ts";
import { conversationKey } from "./chat-keys.ts";
import type { Origin } from "./run-terms.ts";

/** What became of one attachment. */
export interface Fetched {
  name: string;
  /** In the agent's workspace. */
  path?: string;
  image?: ContentPart;
  transcript?: string;
  problem?: string;
}

export interface HeldMessage {
  inboxId: number;
  heldAt: number;
  message: Inbound;
  agentId: string;
  origin: Origin;
  /** The setting that chose the agent. */
  routedBy: string;
  /** For a part of an album without a mention: the setting that asks for one, which another part may yet have. */
  lacksMention?: string;
  /** One for each attachment that is dealt with, in their order. */
  fetched: Fetched[];
  /** Tries begun at the next attachment. */
  tries: number;
}

const selectHeld = prepared((db, { conversation }: { conversation: string }) =>
  db.selectFrom("held_messages").select("body").where("conversation", "=", conversation).orderBy("inbox_id"),
);

/** Admitted messages that wait for their attachments, or behind a message that does. */
export class HeldMessages extends Table {
  async add(held: HeldMessage): Promise<void> {
    await this.db
      .insertInto("held_messages")
      .values({
        inbox_id: held.inboxId,
        conversation: conversationKey(held.origin.address),
        body: JSON.stringify(held),
      })
      .execute();
  }

  async save(held: HeldMessage): Promise<void> {
    const body = JSON.stringify(held);
    await this.db.updateTable("held_messages").set({ body }).where("inbox_id", "=", held.inboxId).execute();
  }

  async find(inboxId: number): Promise<HeldMessage | undefined> {
    const query = this.db.selectFrom("held_messages").select("body").where("inbox_id", "=", inboxId);
    const row = await query.executeTakeFirst();
    return row && (JSON.parse(row.body) as HeldMessage);
  }

  /** Oldest first. */
  async in(conversation: string): Promise<HeldMessage[]> {
    return (await selectHeld(this.db, { conversation })).map((row) => JSON.parse(row.body) as HeldMessage);
  }

  /** False when it was already gone. */
  async remove(inboxId: number): Promise<boolean> {
    const removed = await this.db.deleteFrom("held_messages").where("inbox_id", "=", inboxId).executeTakeFirstOrThrow();
    return removed.numDeletedRows === 1n;
  }

  async count(): Promise<number> {
    const query = this.db.selectFrom("held_messages").select((eb) => eb.fn.countAll<number>().as("count"));
    return (await query.executeTakeFirstOrThrow()).count;
  }
}
