import { Table } from "../database.ts";

/** The gateways that share the store. Each keeps its own row, outside any transaction. */
export class Nodes extends Table {
  /** False when it has no row, or has been seen since `seenAt`. */
  async remove(id: string, seenAt?: number): Promise<boolean> {
    let query = this.db.deleteFrom("nodes").where("id", "=", id);
    if (seenAt !== undefined) query = query.where("seen_at", "=", seenAt);
    return (await query.executeTakeFirstOrThrow()).numDeletedRows === 1n;
  }
}
