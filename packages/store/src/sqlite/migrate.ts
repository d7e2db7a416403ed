import { migrationsFor } from "@switchyard/migrations";
import { errorMessage } from "@switchyard/protocol";
import type Sqlite from "better-sqlite3";
import { DEFAULT_MIGRATION_TABLE, Migrator } from "kysely";
import { StoreError } from "../database.ts";
import type { Connection } from "./connection.ts";
import { sqliteDialect } from "./dialect.ts";

const migrations = migrationsFor(sqliteDialect);
const formatVersion = Object.keys(migrations).length;

/** Only reads. Throws when the file is not a store that this program understands. */
export function needsMigration(sqlite: Sqlite.Database): boolean {
  const tables = sqlite.prepare<[], string>("select name from sqlite_master where type = 'table'").pluck().all();
  if (tables.length === 0) return true;
  if (!tables.includes(DEFAULT_MIGRATION_TABLE)) {
    throw new StoreError(`${sqlite.name} is the database of some other program. Move it away, or choose another home.`);
  }
  const applied = sqlite.prepare<[], string>(`select name from ${DEFAULT_MIGRATION_TABLE}`).pluck().all();
  const version = Number(sqlite.pragma("user_version", { simple: true }));
  if (version > formatVersion || applied.some((name) => !(name in migrations))) {
    throw new StoreError(
      `${sqlite.name} was written by a newer Switchyard or an unreleased one, and was left untouched. ` +
        "Upgrade this program, restore a backup that this version made, or move the file away to begin afresh.",
    );
  }
  return applied.length < formatVersion;
}

/** All or nothing: a crash in the middle leaves the store as it was. */
export async function migrate(connection: Connection): Promise<void> {
  const migrator = new Migrator({ db: connection.db, provider: { getMigrations: () => Promise.resolve(migrations) } });
  connection.run("begin immediate");
  const { error } = await migrator.migrateToLatest();
  if (error) throw new StoreError(`The store could not be migrated, and was left as it was: ${errorMessage(error)}`);
  connection.sqlite.pragma(`user_version = ${formatVersion}`);
  connection.run("commit");
}
