// Loads a SQLite store into an empty Postgres database, in one transaction that commits only once it is verified.
import { randomUUID } from "node:crypto";
import { constants, copyFileSync, existsSync } from "node:fs";
import { errorMessage } from "@switchyard/protocol";
import type pg from "pg";
import { StoreError } from "../database.ts";
import { STORE_ID_MARK } from "../identity.ts";
import { clientOptions, openPool, placeOf } from "../postgres/connection.ts";
import { lockKey, WRITE_LOCK } from "../postgres/lock-keys.ts";
import { liveNodeIds, migrate } from "../postgres/migrate.ts";
import { explainOpening, visit } from "../postgres/visit.ts";
import { remedyFor } from "../sqlite/faults.ts";
import { CURRENT_FORMAT, checkFile } from "../sqlite/format.ts";
import { quoted, type TablePlan, type TransferProgress } from "./plan.ts";
import { FOR_TRANSFER, PostgresSide } from "./postgres-side.ts";
import { SqliteSide } from "./sqlite-side.ts";
import { type VerifiedTable, verifyTables } from "./verify.ts";

export interface LoadOptions extends TransferProgress {
  /** Nothing may write to it meanwhile. It is only read, as a plain file. */
  file: string;
  /** Where its working copy goes. The caller removes that. */
  draft: string;
  url: string;
}

export interface Loaded {
  storeId: string;
  tables: VerifiedTable[];
  /** Rows that had a null character, or a fraction where Postgres wants an integer. */
  mendedRows: number;
  unfinishedJobs: number;
}

export async function loadPostgres(options: LoadOptions): Promise<Loaded> {
  const { url, signal } = options;
  const sqlite = await openDraft(options);
  try {
    await createTables(url);
    return await visit(url, signal, (client) => load(sqlite, client, options));
  } catch (error) {
    if (error instanceof StoreError) throw error;
    throw new StoreError(`The copy failed: ${errorMessage(error)}. Check that Postgres runs and has room.`);
  } finally {
    sqlite.close();
  }
}

/** Even a reader changes the files beside a store, and an older format needs migrating. */
async function openDraft({ file, draft, report }: LoadOptions): Promise<SqliteSide> {
  report("reading the store");
  let sqlite: SqliteSide | undefined;
  try {
    checkFile(file);
    for (const part of ["", "-wal"]) {
      if (existsSync(file + part)) copyFileSync(file + part, draft + part, constants.COPYFILE_FICLONE);
    }
    sqlite = new SqliteSide(draft);
    await sqlite.begin(CURRENT_FORMAT, file);
    return sqlite;
  } catch (error) {
    sqlite?.close();
    if (error instanceof StoreError) throw error;
    throw new StoreError(`${file} cannot be read: ${errorMessage(error)}. ${remedyFor(error, file)}`);
  }
}

async function createTables(url: string): Promise<void> {
  const pool = openPool(clientOptions(url, "command"), 2);
  await migrate(pool, placeOf(url), () => Promise.reject(occupied(url)))
    .catch((error: unknown) => Promise.reject(explainOpening(error, url)))
    .finally(() => pool.end());
}

async function load(sqlite: SqliteSide, client: pg.Client, options: LoadOptions): Promise<Loaded> {
  const postgres = new PostgresSide(client);
  const plans = sqlite.tables();
  // A gateway that starts meanwhile waits at the first lock, and then finds everything.
  await client.query(`begin; ${FOR_TRANSFER}; set local synchronous_commit = on;
    select pg_advisory_xact_lock(${lockKey("migrate")}); select pg_advisory_xact_lock(${WRITE_LOCK})`);
  const nodes = await liveNodeIds(client);
  if (nodes.length > 0) {
    throw new StoreError(`${placeOf(options.url)} is in use by ${nodes.join(", ")}. Copy into a new, empty database.`);
  }
  for (const table of plans) if (await postgres.hasRows(table)) throw occupied(options.url);

  let mendedRows = 0;
  for (const table of plans) mendedRows += await loadTable(sqlite, postgres, table, options);
  await postgres.setLastIds(sqlite.lastIds());
  const tables = await verifyTables(sqlite, postgres, options);
  const storeId = await nameStore(client);
  const jobs = await client.query("select count(*) as count from jobs where state <> 'dead'");
  await client.query(`analyze ${plans.map(({ name }) => quoted(name)).join(", ")}`);
  await client.query("commit");
  return { storeId, tables, mendedRows, unfinishedJobs: jobs.rows[0].count };
}

/** Gives the number of rows that were mended. */
async function loadTable(
  sqlite: SqliteSide,
  postgres: PostgresSide,
  table: TablePlan,
  { file, report }: LoadOptions,
): Promise<number> {
  let copied = 0;
  let mended = 0;
  try {
    for (const page of sqlite.pages(table)) {
      await postgres.insert(table, page.rows);
      copied += page.rows.length;
      mended += page.mended;
      report(`${table.name}, ${copied} rows`);
    }
  } catch (error) {
    throw new StoreError(
      `The table ${table.name} could not be copied: ${errorMessage(error)}. ` +
        `Check that Postgres runs and has room, and with "switchyard doctor" that ${file} is intact.`,
    );
  }
  return mended;
}

/** A store from a backup keeps its name, so the other nodes' homes know it. */
async function nameStore(client: pg.Client): Promise<string> {
  const { rows } = await client.query(
    `insert into marks (scope, key, value) values ($1, $2, $3)
      on conflict (scope, key) do update set value = marks.value returning value`,
    [STORE_ID_MARK.scope, STORE_ID_MARK.key, randomUUID()],
  );
  return rows[0].value;
}

function occupied(url: string): StoreError {
  return new StoreError(
    `${placeOf(url)} already has data, and stores are not merged. Copy into a new, empty database.`,
  );
}
