import type { Address, DeliveryStatus, FileContent } from "@switchyard/protocol";
import type { Selectable } from "kysely";
import { Table } from "../database.ts";
import { only, prepared } from "../prepared.ts";
import type { DeliveryFormat, Schema, NewRow } from "../schema.ts";
import { chatKey } from "./chat-keys.ts";

export interface NewDelivery {
  address: Address;
  text: string;
  format: DeliveryFormat;
  buttons?: { id: string; label: string }[];
  runId?: string | null;
  /** An earlier delivery, whose message this one's first part is written over. */
  replacesId?: number | null;
}

export interface Delivery extends Required<NewDelivery> {
  id: number;
  status: DeliveryStatus;
  /** By part: its id on the platform, empty if it was given up in doubt, or null if it is to be tried anew. */
  messageIds: (string | null)[];
  /** Tries of the current part that certainly did not arrive. */
  failures: number;
  /** Tries of the current part that may have arrived. */
  doubts: number;
  /** When the first of those began. */
  triedAt: number;
  error: string | null;
  createdAt: number;
}

const insertDelivery = prepared((db, row: NewRow<"outbox">) => db.insertInto("outbox").values(row).returning("id"));
const selectDelivery = prepared((db, { id }: { id: number }) =>
  db.selectFrom("outbox").selectAll().where("id", "=", id),
);
const updateDelivery = prepared((db, { id, ...changes }: { id: number } & Partial<NewRow<"outbox">>) =>
  db.updateTable("outbox").set(changes).where("id", "=", id),
);

export class Outbox extends Table {
  async add(message: NewDelivery, status: "pending" | "sent"): Promise<number> {
    const { id } = only(
      await insertDelivery(this.db, {
        chat: chatKey(message.address),
        address: JSON.stringify(message.address),
        run_id: message.runId ?? null,
        replaces_id: message.replacesId ?? null,
        status,
        message_ids: "[]",
        created_at: this.context.now(),
        format: message.format,
        buttons: JSON.stringify(message.buttons ?? []),
        text: message.text,
      }),
    );
    return id;
  }

  async find(id: number): Promise<Delivery | undefined> {
    const [row] = await selectDelivery(this.db, { id });
    return row && toDelivery(row);
  }

  async get(id: number): Promise<Delivery> {
    const delivery = await this.find(id);
    if (!delivery) throw new Error(`The delivery ${id} is missing from the store.`);
    return delivery;
  }

  /** Only the holder of the delivery's job may call this, or anyone once it has none. */
  async save({ id, status, messageIds, failures, doubts, triedAt, error }: Delivery): Promise<void> {
    await updateDelivery(this.db, {
      id,
      status,
      message_ids: JSON.stringify(messageIds),
      failures,
      doubts,
      tried_at: triedAt,
      error,
    });
  }

  /** The bytes are copied here, so that what is sent is what was accepted. */
  async attachFile(id: number, { mediaType, bytes }: FileContent): Promise<void> {
    const base64 = Buffer.from(bytes).toString("base64");
    await this.db.insertInto("outbox_files").values({ delivery_id: id, media_type: mediaType, base64 }).execute();
  }

  async fileOf({ id, text }: Delivery): Promise<FileContent> {
    const query = this.db.selectFrom("outbox_files").selectAll().where("delivery_id", "=", id);
    const row = await query.executeTakeFirstOrThrow();
    return { name: text, mediaType: row.media_type, bytes: Buffer.from(row.base64, "base64") };
  }

  async dropFile(id: number): Promise<void> {
    await this.db.deleteFrom("outbox_files").where("delivery_id", "=", id).execute();
  }

  /** Newest first. */
  async withStatus(
    statuses: DeliveryStatus[],
    { before, limit }: { before?: number; limit: number },
  ): Promise<Delivery[]> {
    let query = this.db.selectFrom("outbox").selectAll().where("status", "in", statuses);
    if (before !== undefined) query = query.where("id", "<", before);
    return (await query.orderBy("id", "desc").limit(limit).execute()).map(toDelivery);
  }

  /** Newest first. */
  async sentTo(address: Address, filter: { runId?: string; limit: number }): Promise<Delivery[]> {
    let query = this.db.selectFrom("outbox").selectAll().where("chat", "=", chatKey(address));
    if (filter.runId) query = query.where("run_id", "=", filter.runId);
    return (await query.orderBy("id", "desc").limit(filter.limit).execute()).map(toDelivery);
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
    replacesId: row.replaces_id,
    text: row.text,
    format: row.format,
    buttons: JSON.parse(row.buttons) as Delivery["buttons"],
    status: row.status,
    messageIds: JSON.parse(row.message_ids) as Delivery["messageIds"],
    failures: row.failures,
    doubts: row.doubts,
    triedAt: row.tried_at,
    error: row.error,
    createdAt: row.created_at,
  };
}
