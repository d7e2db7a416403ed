import { statSync } from "node:fs";
import { type Config, homePaths } from "@switchyard/config";
import { snapshotSqlite } from "@switchyard/store";
import { BackupError } from "./format.ts";

/** Writes the store, as of one commit, to a new SQLite file. False if the home has no store yet. */
export async function snapshotStore(home: string, config: Config | undefined, toFile: string): Promise<boolean> {
  if (config?.store.url !== undefined) {
    throw new BackupError(
      "The store is in Postgres (store.url). Back it up with pg_dump, and copy the home beside it.",
    );
  }
  const { store } = homePaths(home);
  if (!statSync(store, { throwIfNoEntry: false })?.size) return false;
  snapshotSqlite(store, toFile);
  return true;
}
