// Empty stores on each database, so that one set of tests runs against both.
import { queryPostgres, type ScratchDatabase, scratchDatabase, scratchFolder } from "@switchyard/testkit";
import { afterAll, describe } from "vitest";
import { Store } from "../store.ts";
import { TABLE_RULES } from "../upkeep/rules.ts";

export const silent = { debug(): void {}, info(): void {}, warn(): void {}, error(): void {} };

const REPORT = { host: "host", pid: 1, url: "", isDraining: false, jobs: 0, accounts: [] };

const EMPTYING = [
  ...[...Object.keys(TABLE_RULES), "graphile_worker._private_jobs"].map((table) => `delete from ${table}`),
  "select setval(format('%I', sequencename), 1, false) from pg_sequences where schemaname = current_schema()",
].join(";");

export interface ScratchStore extends AsyncDisposable {
  store: Store;
  /** The file, or the database's URL. */
  place: string;
}

export interface Engine {
  name: "SQLite" | "Postgres";
  /** One at a time. */
  open: (now?: () => number) => Promise<ScratchStore>;
}

export function onEachEngine(define: (engine: Engine) => void): void {
  describe("on SQLite", () => {
    define({ name: "SQLite", open: openFile });
  });
  describe.skipIf(!process.env.TEST_POSTGRES_URL)("on Postgres", () => {
    const emptyDatabase = sharedDatabase();
    define({ name: "Postgres", open: async (now) => openNode(await emptyDatabase(), { now }) });
  });
}

/** Emptying a database is much quicker than making and migrating another, so the tests of a suite share one. */
export function sharedDatabase(): () => Promise<string> {
  let database: ScratchDatabase | undefined;
  afterAll(() => database?.[Symbol.asyncDispose]());
  return async () => {
    if (database) await queryPostgres(database.url, EMPTYING);
    database ??= await scratchDatabase();
    return database.url;
  };
}

/** A store that has joined its cluster. */
export async function openNode(
  url: string,
  { now, leaseMs = 60_000, version = "" }: { now?: () => number; leaseMs?: number; version?: string } = {},
): Promise<ScratchStore> {
  const store = await Store.connect({ url, connections: 2, leaseMs }, now);
  await store.cluster?.join(silent, () => ({ ...REPORT, version }));
  return { store, place: url, [Symbol.asyncDispose]: () => store.close() };
}

export async function openFile(now?: () => number): Promise<ScratchStore> {
  const folder = scratchFolder();
  const place = folder.file("store.db");
  const store = await Store.open(place, now);
  return {
    store,
    place,
    async [Symbol.asyncDispose](): Promise<void> {
      await store.close();
      folder[Symbol.dispose]();
    },
  };
}
