import type { DeliveryEvent, LetterState } from "@switchyard/protocol";
import type { SelectQueryBuilder } from "kysely";
import { Table } from "../database.ts";
import type { Schema } from "../schema.ts";
import { boundedKey } from "./bounded-key.ts";

export interface Letter extends LetterState {
  /** The team or round, such as `round:3`. */
  space: string;
  sender: string;
  /** What kind of message it is, in its space's own terms. */
  type: string;
  text: string;
  /** The attempts that have reached the inbox, whether or not their receipts have come back. */
  arrived: number[];
  /** The run that took it. No other ever does. */
  takenBy?: string;
}

/** A participant who is in the middle of a turn. */
export interface Seat {
  space: string;
  name: string;
  runId: string;
  /** It has been called to another turn since this one was given its input. */
  isCalled: boolean;
}

export class Letters extends Table {
  async save(letter: Letter): Promise<void> {
    const { space, messageId, recipient, outcome, arrived, takenBy } = letter;
    const changing = {
      is_open: Number(outcome === undefined || outcome === "escalated"),
      is_unread: Number(arrived.length > 0 && takenBy === undefined && outcome !== "abandoned"),
      body: JSON.stringify(letter),
    };
    await this.db
      .insertInto("letters")
      .values({ space, message_id: boundedKey(messageId), recipient, ...changing })
      .onConflict((conflict) => conflict.columns(["space", "message_id", "recipient"]).doUpdateSet(changing))
      .execute();
  }

  async find(space: string, messageId: string, recipient: string): Promise<Letter | undefined> {
    const query = this.#in(space).where("message_id", "=", boundedKey(messageId));
    const [letter] = await read(query.where("recipient", "=", recipient));
    return letter;
  }

  /** The letters of these messages, to all their recipients. */
  of(space: string, messageIds: readonly string[]): Promise<Letter[]> {
    return read(this.#in(space).where("message_id", "in", messageIds.map(boundedKey)));
  }

  /** Those that still lack their second receipt, oldest first. */
  open(space: string): Promise<Letter[]> {
    return read(this.#in(space).where("is_open", "=", 1));
  }

  /** Oldest first. */
  unread(space: string, recipient: string, limit: number): Promise<Letter[]> {
    return read(this.#in(space).where("recipient", "=", recipient).where("is_unread", "=", 1).limit(limit));
  }

  /** Newest first. */
  async lastTaken(space: string, recipient: string, limit: number): Promise<Letter[]> {
    const query = this.#in(space).where("recipient", "=", recipient).where("is_unread", "=", 0);
    const letters = await read(query.clearOrderBy().orderBy("id", "desc").limit(limit));
    return letters.filter(({ takenBy }) => takenBy !== undefined);
  }

  async log(space: string, events: readonly DeliveryEvent[]): Promise<void> {
    if (events.length === 0) return;
    const rows = events.map((event) => ({ space, body: JSON.stringify(event) }));
    await this.db.insertInto("delivery_events").values(rows).execute();
  }

  /** Oldest first. */
  async events(space: string, afterId: number, limit: number): Promise<(DeliveryEvent & { id: number })[]> {
    const query = this.db.selectFrom("delivery_events").select(["id", "body"]).where("space", "=", space);
    const rows = await query.where("id", ">", afterId).orderBy("id").limit(limit).execute();
    return rows.map(({ id, body }) => ({ ...(JSON.parse(body) as DeliveryEvent), id }));
  }

  /** 0 when there is none. */
  async lastEventId(space: string): Promise<number> {
    const query = this.db.selectFrom("delivery_events").select("id").where("space", "=", space);
    return (await query.orderBy("id", "desc").limit(1).executeTakeFirst())?.id ?? 0;
  }

  async seats(of: { space: string; name?: string } | { runId: string }): Promise<Seat[]> {
    let query = this.db.selectFrom("seats").selectAll();
    query = "runId" in of ? query.where("run_id", "=", of.runId) : query.where("space", "=", of.space);
    if ("name" in of && of.name !== undefined) query = query.where("name", "=", of.name);
    const rows = await query.orderBy("name").execute();
    return rows.map(({ space, name, run_id, is_called }) => ({
      space,
      name,
      runId: run_id,
      isCalled: is_called === 1,
    }));
  }

  async saveSeat({ space, name, runId, isCalled }: Seat): Promise<void> {
    const changing = { run_id: runId, is_called: Number(isCalled) };
    await this.db
      .insertInto("seats")
      .values({ space, name, ...changing })
      .onConflict((conflict) => conflict.columns(["space", "name"]).doUpdateSet(changing))
      .execute();
  }

  async leaveSeat(runId: string): Promise<void> {
    await this.db.deleteFrom("seats").where("run_id", "=", runId).execute();
  }

  #in(space: string): SelectQueryBuilder<Schema, "letters", { body: string }> {
    return this.db.selectFrom("letters").select("body").where("space", "=", space).orderBy("id");
  }
}

async function read(query: SelectQueryBuilder<Schema, "letters", { body: string }>): Promise<Letter[]> {
  return (await query.execute()).map(({ body }) => JSON.parse(body) as Letter);
}
