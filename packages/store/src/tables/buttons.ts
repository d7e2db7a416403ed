import { Table } from "../database.ts";

/** Who may press: anyone who may talk there, or the senders with these ids. */
export type Pressers = "anyone" | string[];

export interface StoredButton {
  id: string;
  /** The message that shows it. */
  deliveryId: number;
  /** Names the code that a press runs, which gets `value`. */
  action: string;
  value: string;
  pressers: Pressers;
  expiresAt: number;
}

/** A platform only ever carries a button's id. What it does and who may press it stay here. */
export class Buttons extends Table {
  async add(buttons: StoredButton[]): Promise<void> {
    await this.db.deleteFrom("buttons").where("expires_at", "<=", this.context.now()).execute();
    const rows = buttons.map(({ id, deliveryId, action, value, pressers, expiresAt }) => ({
      id,
      delivery_id: deliveryId,
      action,
      value,
      pressers: JSON.stringify(pressers),
      expires_at: expiresAt,
    }));
    if (rows.length > 0) await this.db.insertInto("buttons").values(rows).execute();
  }

  /** Nothing once it has expired or its message's choice is made. */
  async find(id: string): Promise<StoredButton | undefined> {
    const row = await this.db
      .selectFrom("buttons")
      .select(["id", "delivery_id as deliveryId", "action", "value", "pressers", "expires_at as expiresAt"])
      .where("id", "=", id)
      .where("expires_at", ">", this.context.now())
      .executeTakeFirst();
    return row && { ...row, pressers: JSON.parse(row.pressers) as Pressers };
  }

  /** Ends all of a message's buttons. */
  async spend(deliveryId: number): Promise<void> {
    await this.db.deleteFrom("buttons").where("delivery_id", "=", deliveryId).execute();
  }
}
