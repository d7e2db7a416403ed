import type { Address } from "@switchyard/protocol";
import type { Selectable } from "kysely";
import { Table } from "../database.ts";
import { prepared } from "../prepared.ts";
import type { Schema } from "../schema.ts";

export interface Person {
  channel: string;
  accountId: string;
  senderId: string;
  senderName: string;
}

export interface PairingRequest extends Person {
  code: string;
  address: Address;
  expiresAt: number;
}

export interface PairedSender extends Person {
  isOwner: boolean;
}

const selectPairings = prepared((db, { channel, senderId }: { channel: string; senderId: string }) =>
  db
    .selectFrom("paired_senders")
    .selectAll()
    .where("channel", "=", channel)
    .where("sender_id", "=", senderId)
    .orderBy("account_id"),
);

export class Pairing extends Table {
  /** Those that have not expired, oldest first. */
  async requests(): Promise<PairingRequest[]> {
    const query = this.db.selectFrom("pairing_requests").selectAll().where("expires_at", ">", this.context.now());
    return (await query.orderBy("expires_at").orderBy("code").execute()).map(toRequest);
  }

  async addRequest(request: PairingRequest): Promise<void> {
    await this.db.deleteFrom("pairing_requests").where("expires_at", "<=", this.context.now()).execute();
    await this.db
      .insertInto("pairing_requests")
      .values({
        ...personColumns(request),
        code: request.code,
        address: JSON.stringify(request.address),
        expires_at: request.expiresAt,
      })
      .execute();
  }

  /** Removes the request and returns it, so that a code works once. */
  async takeRequest(channel: string, code: string): Promise<PairingRequest | undefined> {
    const row = await this.db
      .deleteFrom("pairing_requests")
      .where("channel", "=", channel)
      .where("code", "=", code)
      .where("expires_at", ">", this.context.now())
      .returningAll()
      .executeTakeFirst();
    return row && toRequest(row);
  }

  async pair(sender: PairedSender): Promise<void> {
    await this.db
      .insertInto("paired_senders")
      .values({ ...personColumns(sender), is_owner: Number(sender.isOwner) })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }

  async revoke(channel: string, senderId: string): Promise<number> {
    const { numDeletedRows } = await this.db
      .deleteFrom("paired_senders")
      .where("channel", "=", channel)
      .where("sender_id", "=", senderId)
      .executeTakeFirstOrThrow();
    return Number(numDeletedRows);
  }

  /** One for each account on which the sender is paired. */
  async pairingsOf(channel: string, senderId: string): Promise<PairedSender[]> {
    return (await selectPairings(this.db, { channel, senderId })).map(toPairedSender);
  }

  /** Owners first. */
  async paired(): Promise<PairedSender[]> {
    const query = this.db.selectFrom("paired_senders").selectAll().orderBy("is_owner", "desc");
    return (await query.orderBy("channel").orderBy("sender_id").orderBy("account_id").execute()).map(toPairedSender);
  }
}

type PersonRow = Omit<Schema["paired_senders"], "is_owner">;

function personColumns({ channel, accountId, senderId, senderName }: Person): PersonRow {
  return { channel, account_id: accountId, sender_id: senderId, sender_name: senderName };
}

function toPerson(row: PersonRow): Person {
  return { channel: row.channel, accountId: row.account_id, senderId: row.sender_id, senderName: row.sender_name };
}

function toRequest(row: Selectable<Schema["pairing_requests"]>): PairingRequest {
  return { ...toPerson(row), code: row.code, address: JSON.parse(row.address) as Address, expiresAt: row.expires_at };
}

function toPairedSender(row: Selectable<Schema["paired_senders"]>): PairedSender {
  return { ...toPerson(row), isOwner: row.is_owner === 1 };
}
