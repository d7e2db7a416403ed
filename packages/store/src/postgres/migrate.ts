import { migrationsFor } from "@switchyard/migrations";
import { errorMessage } from "@switchyard/protocol";
import { Logger, runMigrations } from "graphile-worker";
import { DEFAULT_MIGRATION_TABLE, type Kysely, Migrator, sql } from "kysely";
import type pg from "pg";
import { StoreError } from "../database.ts";
import type { Schema } from "../schema.ts";
import { UPGRADE_COPY_MARK } from "../sqlite/migrate.ts";
import { kyselyOver } from "./connection.ts";
import { postgresDialect } from "./dialect.ts";
import { lockKey, lockKeyOfColumn } from "./lock-keys.ts";
import { TICKET_SCHEMA } from "./tickets.ts";

const migrations = migrationsFor(postgresDialect);

/** Only reads. Gives the migrations that have been applied, and throws when this program cannot use the database. */
export async function appliedMigrations(db: Kysely<Schema>, place: string): Promise<string[]> {
  const { rows } = await sql<{ tables: string[]; encoding: string }>`select
    array(select tablename::text from pg_tables where schemaname = current_schema()) as tables,
    current_setting('server_encoding') as encoding`.execute(db);
  const { tables = [], encoding } = rows[0] ?? {};
  if (encoding !== "UTF8") {
    throw new StoreError(`${place} is in ${encoding}, which cannot hold every text. Create one with ENCODING 'UTF8'.`);
  }
  if (tables.length === 0) return [];
  if (!tables.includes(DEFAULT_MIGRATION_TABLE) || !tables.includes("lanes")) {
    throw new StoreError(`${place} holds the tables of some other program. Give Switchyard a database of its own.`);
  }
  const applied = await sql<{ name: string }>`select name from ${sql.table(DEFAULT_MIGRATION_TABLE)}`.execute(db);
  if (applied.rows.some(({ name }) => !(name in migrations))) {
    throw new StoreError(`${place} was written by a newer Switchyard, and was left untouched. Upgrade this program.`);
  }
  return applied.rows.map(({ name }) => name);
}

/**
 * All or nothing, and by one node however many start together.
 * `beforeUpgrade` runs when the database has data in an older format, and its failure leaves that as it was.
 * It gives the file in which it has kept a copy.
 */
export async function migrate(
  pool: pg.Pool,
  place: string,
  beforeUpgrade: (format: number) => Promise<string | undefined>,
): Promise<void> {
  const client = await pool.connect();
  try {
    const db = kyselyOver((query) => client.query(query));
    await client.query(`begin; select pg_advisory_xact_lock(${lockKey("migrate")})`);
    const applied = await appliedMigrations(db, place);
    if (applied.length < Object.keys(migrations).length) {
      const copy =
        applied.length > 0 && (await refuseWhileInUse(client, place).then(() => beforeUpgrade(applied.length)));
      const migrator = new Migrator({ db, provider: { getMigrations: () => Promise.resolve(migrations) } });
      const { error } = await migrator.migrateToLatest();
      if (error) throw new StoreError(`${place} could not be migrated, and was left as it was: ${errorMessage(error)}`);
      if (copy) await noteCopy(db, copy);
    }
    await runMigrations({ pgPool: pool, schema: TICKET_SCHEMA, logger: new Logger(() => () => {}) });
    await client.query("commit");
  } finally {
    // Ending the connection rolls back, and drops the statements that were prepared on it.
    client.release(true);
  }
}

async function noteCopy(db: Kysely<Schema>, value: string): Promise<void> {
  await db
    .insertInto("marks")
    .values({ ...UPGRADE_COPY_MARK, value })
    .onConflict((conflict) => conflict.columns(["scope", "key"]).doUpdateSet({ value }))
    .execute();
}

/** Those that hold their lock. */
export async function liveNodeIds(client: pg.ClientBase): Promise<string[]> {
  const { rows } = await client.query<{ id: string }>(
    `select id from nodes where not pg_try_advisory_xact_lock_shared(${lockKeyOfColumn("id")})`,
  );
  return rows.map(({ id }) => id);
}

async function refuseWhileInUse(client: pg.PoolClient, place: string): Promise<void> {
  const ids = await liveNodeIds(client);
  if (ids.length === 0) return;
  throw new StoreError(
    `${place} needs a new format for this version, and older gateways are still using it ` +
      `(${ids.join(", ")}). Stop them all, then start this one.`,
  );
}
