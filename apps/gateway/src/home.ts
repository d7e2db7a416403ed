// Taking possession of a home: its lock and its store.
import { existsSync, mkdirSync, statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { type Config, homePaths, readGatewayAddress } from "@switchyard/config";
import { errorMessage } from "@switchyard/protocol";
import { type FileLock, Store, StoreError, StoreUnreachableError, tryLock } from "@switchyard/store";
import { StartError } from "./start-error.ts";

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

/** A home that has served before, and whose store is now missing or empty. Ask before opening the store. */
export function hasLostStore(home: string): boolean {
  const { store, lastGood } = homePaths(home);
  return existsSync(lastGood) && !statSync(store, { throwIfNoEntry: false })?.size;
}

export async function openStore(home: string, { url, ...settings }: Config["store"]): Promise<Store> {
  try {
    return await (url ? connectPatiently({ url, ...settings }) : Store.open(homePaths(home).store));
  } catch (error) {
    throw error instanceof StoreError ? new StartError(error.message) : error;
  }
}

/** A machine that boots may start Postgres and the gateway together. */
async function connectPatiently(options: Required<Config["store"]>): Promise<Store> {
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
