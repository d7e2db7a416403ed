// Taking possession of a home: its lock and its store.
import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Config, homePaths, readGatewayAddress } from "@switchyard/config";
import { errorMessage } from "@switchyard/protocol";
import {
  BACKUPS_FOLDER,
  type FileLock,
  STORE_ID_MARK,
  Store,
  StoreError,
  StoreUnreachableError,
  tryLock,
} from "@switchyard/store";
import { isHalfRestored } from "./restore-plan.ts";
import { StartError } from "./start-error.ts";
import {
  checkPostgresPlace,
  checkSqlitePlace,
  hasSqliteFile,
  type Misplacement,
  rememberStore,
} from "./store-place.ts";

const RECONNECT_MS = 500;

export function lockHome(home: string): FileLock {
  let lock: FileLock | undefined;
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    lock = tryLock(homePaths(home).lock);
  } catch (error) {
    throw new StartError(
      `The home ${home} cannot be used: ${errorMessage(error)}. Set SWITCHYARD_HOME to a folder that you can write to.`,
    );
  }
  if (lock) return lock;
  const other = readGatewayAddress(home);
  const where = other ? ` (process ${other.pid}, at ${other.url})` : "";
  throw new StartError(
    `Another gateway is already running on the home ${home}${where}. Stop it, or set SWITCHYARD_HOME to another folder.`,
  );
}

/** Call with the lock, before anything reads the home. Gives what to tell the operator, if a restore was cut off. */
export async function finishRestore(home: string): Promise<string | undefined> {
  if (!isHalfRestored(home)) return undefined;
  const { finishSwap } = await import("./backup/swap.ts");
  try {
    return finishSwap(home);
  } catch (error) {
    throw new StartError(errorMessage(error));
  }
}

/** A home that has served before, and whose store is now missing or empty. Ask before opening the store. */
export function hasLostStore(home: string): boolean {
  return existsSync(homePaths(home).lastGood) && !hasSqliteFile(home);
}

export async function openStore(home: string, { url, ...settings }: Config["store"]): Promise<Store> {
  try {
    if (url) return await openPostgres(home, { url, ...settings });
    refuse(checkSqlitePlace(home));
    return await Store.open(homePaths(home).store);
  } catch (error) {
    throw error instanceof StoreError ? new StartError(error.message) : error;
  }
}

async function openPostgres(home: string, settings: Required<Config["store"]>): Promise<Store> {
  const store = await connectPatiently({ ...settings, backupsFolder: join(home, BACKUPS_FOLDER) });
  try {
    const storeId = await store.read.marks.get(STORE_ID_MARK.scope, STORE_ID_MARK.key);
    // Before the first write, or "store copy" would find the database taken.
    refuse(await checkPostgresPlace(home, storeId));
    rememberStore(home, storeId ?? (await nameStore(store)));
    return store;
  } catch (error) {
    await store.close();
    throw error;
  }
}

/** Of nodes that start together, the first decides. */
function nameStore(store: Store): Promise<string> {
  const { scope, key } = STORE_ID_MARK;
  return store.transaction(async ({ marks }) => {
    const storeId = (await marks.get(scope, key)) ?? randomUUID();
    await marks.set(scope, { [key]: storeId });
    return storeId;
  });
}

function refuse(misplacement: Misplacement | undefined): void {
  if (misplacement) throw new StartError(`${misplacement.message} ${misplacement.remedy}`);
}

/** A machine that boots may start Postgres and the gateway together. */
async function connectPatiently(options: Parameters<typeof Store.connect>[0]): Promise<Store> {
  const deadline = performance.now() + options.leaseMs;
  for (;;) {
    try {
      return await Store.connect(options);
    } catch (error) {
      if (!(error instanceof StoreUnreachableError) || performance.now() > deadline) throw error;
      await sleep(RECONNECT_MS);
    }
  }
}
