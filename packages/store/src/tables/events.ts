import type { StoredEvent } from "@switchyard/protocol";
import { Table } from "../database.ts";
import { only, prepared } from "../prepared.ts";
import type { NewRow } from "../schema.ts";

const insertEvent = prepared((db, row: NewRow<"events">) => db.insertInto("events").values(row).returning("seq"));

export class Events extends Table {
  async append(stored: StoredEvent): Promise<void> {
    const { seq } = only(
      await insertEvent(this.db, {
        event: stored.event,
        at: this.context.now(),
        payload: JSON.stringify(stored.payload),
      }),
    );
    this.context.signal("event", { ...stored, seq });
    await this.context.react(stored);
  }

  /** Oldest first. */
  async after(seq: number, limit: number): Promise<(StoredEvent & { seq: number })[]> {
    const rows = await this.db
      .selectFrom("events")
      .selectAll()
      .where("seq", ">", seq)
      .orderBy("seq")
      .limit(limit)
      .execute();
    return rows.map((row) => ({
      ...({ event: row.event, payload: JSON.parse(row.payload) } as StoredEvent),
      seq: row.seq,
    }));
  }

  /** Whether retention has removed an event that came after `seq`. */
  async haveExpiredAfter(seq: number): Promise<boolean> {
    const first = await this.db.selectFrom("events").select("seq").orderBy("seq").limit(1).executeTakeFirst();
    return first !== undefined && first.seq > seq + 1;
  }

  async lastSeq(): Promise<number> {
    const last = await this.db.selectFrom("events").select("seq").orderBy("seq", "desc").limit(1).executeTakeFirst();
    return last?.seq ?? 0;
  }
}
