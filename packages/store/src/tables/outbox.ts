import type { Address, DeliveryStatus } from "@switchyard/protocol";
import type { Selectable } from "kysely";
import { Table } from "../database.ts";
import type { Schema } from "../schema.ts";

export interface Delivery {
  id: number;
  address: Address;
  runId: string | null;
  text: string;
  status: DeliveryStatus;
  /** The platform's ids of the parts sent so far. */
  messageIds: string[];
  /** Tries of the current part that certainly did not arrive. */
  failures: number;
  /** Tries of the current part that may have arrived. */
  doubts: number;
  error: string | null;
  createdAt: number;
}

/** Names a chat, with all its threads. */
export function chatKey({ channel, accountId, chatId }: Address): string {
  return `${channel}:${accountId}:${chatId}`;
}

export class Outbox extends Table {
  async add(message: { address: Address; text: string; status: "pending" | "sent"; runId?: string }): Promise<number> {
    const { id } = await this.db
      .insertInto("outbox")
      .values({
        chat: chatKey(message.address),
        address: JSON.stringify(message.address),
        run_id: message.runId ?? null,
        status: message.status,
        message_ids: "[]",
        created_at: this.context.now(),
        text: message.text,
      })
      .returning("id")
      .executeTakeFirstOrThrow();
    return id;
  }

  async get(id: number): Promise<Delivery> {
    return toDelivery(await this.db.selectFrom("outbox").selectAll().where("id", "=", id).executeTakeFirstOrThrow());
  }

  /** Only the holder of the delivery's job may call this. */
  async save({ id, status, messageIds, failures, doubts, error }: Delivery): Promise<void> {
    await this.db
      .updateTable("outbox")
      .set({ status, message_ids: JSON.stringify(messageIds), failures, doubts, error })
      .where("id", "=", id)
      .execute();
  }

  /** Newest first. */
  async withStatus(statuses: DeliveryStatus[], limit: number): Promise<Delivery[]> {
    const query = this.db.selectFrom("outbox").selectAll().where("status", "in", statuses);
    return (await query.orderBy("id", "desc").limit(limit).execute()).map(toDelivery);
  }

  /** Newest first. */
  async sentTo(address: Address, limit: number): Promise<Delivery[]> {
    const query = this.db.selectFrom("outbox").selectAll().where("chat", "=", chatKey(address));
    return (await query.orderBy("id", "desc").limit(limit).execute()).map(toDelivery);
  }

  async count(statuses: DeliveryStatus[]): Promise<number> {
    const { count } = await this.db
      .selectFrom("outbox")
      .select((eb) => eb.fn.countAll<number>().as("count"))
      .where("status", "in", statuses)
      .executeTakeFirstOrThrow();
    return count;
  }
}

function toDelivery(row: Selectable<Schema["outbox"]>): Delivery {
  return {
    id: row.id,
    address: JSON.parse(row.address) as Address,
    runId: row.run_id,
    text: row.text,
    status: row.status,
    messageIds: JSON.parse(row.message_ids) as string[],
    failures: row.failures,
    doubts: row.doubts,
    error: row.error,
    createdAt: row.created_at,
  };
}
