import { closeSync, openSync, rmSync } from "node:fs";
import { errorMessage } from "@switchyard/protocol";
import type pg from "pg";
import { StoreError } from "../database.ts";
import { kyselyOver, placeOf } from "../postgres/connection.ts";
import { appliedMigrations } from "../postgres/migrate.ts";
import { visit } from "../postgres/visit.ts";
import type { TransferProgress } from "./plan.ts";
import { FOR_TRANSFER, PostgresSide } from "./postgres-side.ts";
import { SqliteSide } from "./sqlite-side.ts";
import { verifyTables } from "./verify.ts";

/**
 * Writes the database as of one commit, and in the format that it has, to a new SQLite file. It holds up no gateway.
 * False, with no file, if the database has no tables yet.
 */
export function dumpPostgres(url: string, toFile: string, progress: TransferProgress): Promise<boolean> {
  const place = placeOf(url);
  return visit(url, progress.signal, async (client) => {
    await client.query(`begin isolation level repeatable read read only; ${FOR_TRANSFER}`);
    const db = kyselyOver((query) => client.query(query));
    const format = (await appliedMigrations(db, place)).length;
    if (format > 0) await writeFile(client, format, toFile, progress);
    return format > 0;
  }).catch((error: unknown) => {
    if (error instanceof StoreError) throw error;
    throw new StoreError(`${place} could not be copied: ${errorMessage(error)}. Check it, and the room on this disk.`);
  });
}

async function writeFile(client: pg.Client, format: number, file: string, progress: TransferProgress): Promise<void> {
  closeSync(openSync(file, "wx", 0o600));
  const postgres = new PostgresSide(client);
  const sqlite = new SqliteSide(file);
  try {
    await sqlite.begin(format, file);
    for (const table of sqlite.tables()) {
      progress.report(`copying ${table.name}`);
      await postgres.each(table, sqlite.inserterFor(table));
    }
    sqlite.setLastIds(await postgres.lastIds());
    await verifyTables(sqlite, postgres, progress);
    sqlite.commit();
  } catch (error) {
    rmSync(file, { force: true });
    throw error;
  } finally {
    sqlite.close();
  }
}
