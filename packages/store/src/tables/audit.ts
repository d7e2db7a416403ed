import type { AuditEntry } from "@switchyard/protocol";
import { sql } from "kysely";
import { Table } from "../database.ts";
import { contains } from "./like.ts";

export class Audit extends Table {
  async add(entry: Omit<AuditEntry, "id" | "at">): Promise<AuditEntry> {
    const values = { ...entry, at: this.context.now() };
    return this.db.insertInto("audit").values(values).returningAll().executeTakeFirstOrThrow();
  }

  async conclude(id: number, error: string | null): Promise<AuditEntry> {
    return this.db.updateTable("audit").set({ error }).where("id", "=", id).returningAll().executeTakeFirstOrThrow();
  }

  /** Newest first. */
  list({
    action,
    search,
    before,
    limit,
  }: {
    action?: string;
    search?: string;
    before?: number;
    limit: number;
  }): Promise<AuditEntry[]> {
    let query = this.db.selectFrom("audit").selectAll();
    if (action) query = query.where(sql<boolean>`substr(action, 1, length(${action})) = ${action}`);
    if (search) query = query.where((eb) => eb.or([contains("actor", search), contains("detail", search)]));
    if (before !== undefined) query = query.where("id", "<", before);
    return query.orderBy("id", "desc").limit(limit).execute();
  }
}
