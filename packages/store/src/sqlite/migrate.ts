import { mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { errorMessage } from "@switchyard/protocol";
import type Sqlite from "better-sqlite3";
import { Migrator } from "kysely";
import { StoreError } from "../database.ts";
import type { Connection } from "./connection.ts";
import { remedyFor } from "./faults.ts";
import { CURRENT_FORMAT, formatOf, migrations } from "./format.ts";
import { copyStore } from "./snapshot.ts";

/** Beside the store. */
export const BACKUPS_FOLDER = "backups";
/** Names the copy that was taken before a migration, until the gateway has said so. */
export const UPGRADE_COPY_MARK = { scope: "store", key: "upgradeCopy" };

const KEPT_COPIES = 3;
const COPY_NAME = /^store-format-\d+\.db$/;

/** Only reads. Throws when the file is not a store that this program understands. */
export function needsMigration(sqlite: Sqlite.Database): boolean {
  return formatOf(sqlite) < CURRENT_FORMAT;
}

/** All or nothing: a crash in the middle leaves the store as it was. A store that holds anything is copied first. */
export async function migrate(connection: Connection): Promise<void> {
  const { sqlite, db } = connection;
  const fromFormat = formatOf(sqlite);
  const folder = join(dirname(sqlite.name), BACKUPS_FOLDER);
  const copy = fromFormat > 0 ? await keepCopy(folder, fromFormat, (draft) => copyStore(sqlite, draft)) : undefined;
  const migrator = new Migrator({ db, provider: { getMigrations: () => Promise.resolve(migrations) } });
  connection.run("begin immediate");
  const { error } = await migrator.migrateToLatest();
  if (error) throw new StoreError(`The store could not be migrated, and was left as it was: ${errorMessage(error)}`);
  if (copy) {
    const mark = { ...UPGRADE_COPY_MARK, value: copy };
    await db.replaceInto("marks").values(mark).execute();
  }
  sqlite.pragma(`user_version = ${CURRENT_FORMAT}`);
  connection.run("commit");
}

/** One copy to a format, so that a migration which fails at every start does not push the older copies out. */
export async function keepCopy(folder: string, format: number, write: (file: string) => unknown): Promise<string> {
  const name = `store-format-${String(format).padStart(4, "0")}.db`;
  const draft = join(folder, "store.partial");
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    for (const leftover of [draft, `${draft}-journal`]) rmSync(leftover, { force: true });
    await write(draft);
    renameSync(draft, join(folder, name));
    const others = readdirSync(folder).filter((each) => COPY_NAME.test(each) && each !== name);
    for (const old of others.sort().slice(0, 1 - KEPT_COPIES)) rmSync(join(folder, old));
  } catch (error) {
    throw new StoreError(
      `The store needs a migration, but could not be copied into ${folder} first (${errorMessage(error)}), ` +
        `so it was left as it was. ${remedyFor(error, folder)}`,
    );
  }
  return join(folder, name);
}
