// Reads both sides of a transfer again, and compares them.
import { hash } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import { StoreError } from "../database.ts";
import { type Row, type TablePlan, type TransferProgress, toJson } from "./plan.ts";
import type { PostgresSide } from "./postgres-side.ts";
import type { SqliteSide } from "./sqlite-side.ts";

export interface VerifiedTable {
  table: string;
  rows: number;
  digest: string;
}

/** The sum of the rows' hashes, so neither database has to sort. */
class Digest {
  rows = 0;
  #sum = 0n;

  add(row: Row): void {
    this.rows += 1;
    this.#sum += BigInt(`0x${hash("sha256", toJson(row))}`);
  }

  get hex(): string {
    return BigInt.asUintN(256, this.#sum).toString(16).padStart(64, "0");
  }
}

export async function verifyTables(
  sqlite: SqliteSide,
  postgres: PostgresSide,
  progress: TransferProgress,
): Promise<VerifiedTable[]> {
  const verified: VerifiedTable[] = [];
  for (const table of sqlite.tables()) {
    progress.report(`verifying ${table.name}`);
    const inFile = await digestOfFile(sqlite, table, progress.signal);
    const inServer = new Digest();
    await postgres.each(table, (row) => inServer.add(row));
    if (inFile.rows !== inServer.rows || inFile.hex !== inServer.hex) {
      throw new StoreError(
        `The content of the table ${table.name} differs after copying (${inFile.rows} rows in SQLite, ` +
          `${inServer.rows} in Postgres). Check that no trigger or row policy was added to the database.`,
      );
    }
    verified.push({ table: table.name, rows: inFile.rows, digest: inFile.hex });
  }
  return verified;
}

async function digestOfFile(sqlite: SqliteSide, table: TablePlan, signal: AbortSignal): Promise<Digest> {
  const digest = new Digest();
  for (const { rows } of sqlite.pages(table)) {
    for (const row of rows) digest.add(row);
    await setImmediate(undefined, { signal });
  }
  return digest;
}
