// A home remembers that its store is in Postgres, so that no start takes an empty or outdated store for it.
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { homePaths, readTextFile, replacePrivateFile } from "@switchyard/config";

export const PLACE_FILE = "store-in-postgres.txt";

export interface Misplacement {
  message: string;
  remedy: string;
}

export function placeFile(home: string): string {
  return join(home, PLACE_FILE);
}

export function rememberStore(home: string, storeId: string): void {
  if (rememberedId(home) !== storeId) replacePrivateFile(placeFile(home), `${storeId}\n`);
}

/** Why the home's SQLite file must not serve, if it must not. */
export function checkSqlitePlace(home: string): Misplacement | undefined {
  if (!existsSync(placeFile(home))) return undefined;
  const fallback = hasSqliteFile(home) ? "the older SQLite store, without what has happened since" : "an empty store";
  return {
    message: "This home's store is in Postgres, but neither store.url nor SWITCHYARD_STORE_URL is set.",
    remedy: `Set one of them. Or, to go on with ${fallback}, delete ${placeFile(home)}.`,
  };
}

/** Why a database must not serve this home, if it must not. One that was never used has no `storeId`. */
export async function checkPostgresPlace(home: string, storeId: string | undefined): Promise<Misplacement | undefined> {
  const known = rememberedId(home);
  if (known !== undefined) {
    if (known === storeId) return undefined;
    return {
      message: `The database in store.url ${storeId ? "holds another store" : "is empty"}, although this home has had its store in Postgres.`,
      remedy:
        'Check store.url. If the data is lost, run "switchyard restore --replace FILE" and then "switchyard store copy". ' +
        `Or, to go on with the database as it is, delete ${placeFile(home)}.`,
    };
  }
  const { store } = homePaths(home);
  if (!hasSqliteFile(home) || !(await import("@switchyard/store/inspect")).holdsData(store)) return undefined;
  const copy = storeId ? 'Name an empty database and run "switchyard store copy"' : 'Run "switchyard store copy"';
  return {
    message: `${store} has data that was not copied to the database in store.url, which ${storeId ? "has data of its own" : "is empty"}.`,
    remedy: `${copy}. Or, to go on without that data, move the file away.`,
  };
}

export function hasSqliteFile(home: string): boolean {
  return Boolean(statSync(homePaths(home).store, { throwIfNoEntry: false })?.size);
}

function rememberedId(home: string): string | undefined {
  const content = readTextFile(placeFile(home));
  if (content.kind === "missing") return undefined;
  return content.kind === "text" ? content.text.trim() : "";
}
