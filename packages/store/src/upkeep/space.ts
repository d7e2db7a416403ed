import { sql } from "kysely";
import type { Scope } from "../database.ts";
import { TABLE_RULES } from "./rules.ts";

/** The room that a database takes. Each kind measures and frees it in its own way. */
export interface Space {
  /** `freeBytes` are part of `bytes`, and are reused by the next writes. */
  measure(): Promise<{ bytes: number; freeBytes: number }>;
  /** Frees the room of deleted rows. Of those, SQLite then has no byte left in its files. */
  compact(): Promise<void>;
}

/** A full vacuum would lock every gateway out for longer than its leases last, so that is left to the operator. */
export function postgresSpace(reader: Scope): Space {
  return {
    async measure() {
      const { rows } = await sql<{ bytes: number }>`select pg_database_size(current_database()) as bytes`.execute(
        reader.db,
      );
      return { bytes: rows[0]?.bytes ?? 0, freeBytes: 0 };
    },
    async compact() {
      await sql`vacuum ${sql.join(Object.keys(TABLE_RULES).map((name) => sql.table(name)))}`.execute(reader.db);
    },
  };
}
