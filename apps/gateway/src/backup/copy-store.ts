// Moves a home's store from SQLite to Postgres.
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { homePaths } from "@switchyard/config";
import { StoreError, tryLock } from "@switchyard/store";
import type { Loaded } from "@switchyard/store/transfer";
import { FINISH_RESTORE, HALF_RESTORED, isHalfRestored } from "../restore-plan.ts";
import { hasSqliteFile, placeFile, rememberStore } from "../store-place.ts";
import { BackupError, explained, type Progress, SCRATCH_PREFIX } from "./format.ts";

export interface CopyOptions extends Progress {
  home: string;
  url: string;
}

export async function copyStoreToPostgres(options: CopyOptions): Promise<Loaded> {
  const { home } = options;
  let loaded: Loaded | undefined;
  try {
    checkSource(home);
    const lock = tryLock(homePaths(home).lock);
    if (!lock) throw new BackupError(`The home ${home} is in use by a gateway or another command. Stop that first.`);
    try {
      loaded = await load(options);
      rememberStore(home, loaded.storeId);
      return loaded;
    } finally {
      lock.release();
    }
  } catch (error) {
    const outcome = loaded
      ? `The data is in Postgres all the same: move ${homePaths(home).store} away before you start.`
      : "Nothing was copied.";
    throw explained(error instanceof StoreError ? new BackupError(error.message) : error, outcome);
  }
}

function checkSource(home: string): void {
  if (isHalfRestored(home)) throw new BackupError(`${HALF_RESTORED} ${FINISH_RESTORE}`);
  const { store } = homePaths(home);
  if (!hasSqliteFile(home)) throw new BackupError(`There is no store at ${store}. Check SWITCHYARD_HOME.`);
  if (!existsSync(placeFile(home))) return;
  throw new BackupError(
    `This home's store is already in Postgres, and ${store} lacks what has happened there. ` +
      `To copy that file all the same, delete ${placeFile(home)}.`,
  );
}

async function load({ home, ...options }: CopyOptions): Promise<Loaded> {
  const { loadPostgres } = await import("@switchyard/store/transfer");
  const scratch = mkdtempSync(join(home, SCRATCH_PREFIX));
  try {
    return await loadPostgres({ ...options, file: homePaths(home).store, draft: join(scratch, "store") });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
