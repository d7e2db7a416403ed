import { type Config, homePaths } from "@switchyard/config";
import { snapshotSqlite } from "@switchyard/store/snapshot";
import { checkPostgresPlace, checkSqlitePlace, hasSqliteFile, type Misplacement } from "../store-place.ts";
import { BackupError, type Progress } from "./format.ts";

const INSPECT_MS = 30_000;

/** Writes the store, as of one commit, to a new SQLite file. False if there is no store, or none that can be found. */
export async function snapshotStore(
  home: string,
  config: Config | undefined,
  toFile: string,
  progress: Progress,
): Promise<boolean> {
  const url = config?.store.url;
  if (url !== undefined) {
    const { dumpPostgres, inspectPostgres } = await import("@switchyard/store/transfer");
    refuse(await checkPostgresPlace(home, (await inspectPostgres(url, INSPECT_MS)).storeId));
    return dumpPostgres(url, toFile, progress);
  }
  const misplacement = checkSqlitePlace(home);
  if (config) refuse(misplacement);
  if (misplacement || !hasSqliteFile(home)) return false;
  snapshotSqlite(homePaths(home).store, toFile);
  return true;
}

/** A backup of the wrong store would replace a good one. */
function refuse(misplacement: Misplacement | undefined): void {
  if (misplacement) throw new BackupError(`${misplacement.message} ${misplacement.remedy}`);
}
