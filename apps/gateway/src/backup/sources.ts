// What goes into a backup. The folders are live, so anything may vanish between two looks.
import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync, type Stats } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { type Config, homePaths, MARKS_FOLDER } from "@switchyard/config";
import { errorCode } from "@switchyard/protocol";
import { BACKUPS_FOLDER } from "@switchyard/store";
import { PLAN_FILE } from "../restore-plan.ts";
import { PLACE_FILE } from "../store-place.ts";
import { type Manifest, SCRATCH_PREFIX } from "./format.ts";
import { isBackupFile } from "./recognise.ts";

const CACHE_NAMES = new Set([".cache", ".npm", "__pycache__", MARKS_FOLDER]);
/** The draft of a file that the gateway is replacing. */
const DRAFT_NAME = /\.[\da-f-]{36}\.tmp$/;

/** `path` is where it comes back, within the home. */
export type Source =
  | { kind: "file"; path: string; file: string }
  | { kind: "folder"; path: string; stats: Stats }
  | { kind: "link"; path: string; stats: Stats; target: string };

export type Warn = (text: string) => void;

/** Names in the home that belong to this machine's running gateway, or hold earlier backups. */
export function isLocalName(name: string): boolean {
  const { lock, address, store } = homePaths("");
  const sideFiles = ["-wal", "-shm", "-journal"].map((suffix) => store + suffix);
  return [lock, address, ...sideFiles, PLACE_FILE, PLAN_FILE, BACKUPS_FOLDER, "lost+found"].includes(name);
}

export function isWithin(folder: string, path: string): boolean {
  return relative(folder, path).split("/")[0] !== "..";
}

/** Undefined for a file that has gone, or has become something else. */
export function unlessGone<Result>(look: () => Result): Result | undefined {
  try {
    return look();
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "ELOOP", "EINVAL"].includes(errorCode(error) ?? "")) return undefined;
    throw error;
  }
}

/** The agents' folders that lie outside the home, each with a place for it under `parent`. */
export function outsideFolders(home: string, config: Config | undefined, parent: string): Manifest["outside"] {
  const folders = [...(config?.agents.values() ?? [])].flatMap((agent) =>
    (["agentDir", "workspace"] as const).flatMap((key) => {
      const from = unlessGone(() => realpathSync(agent[key]));
      const path = `${parent}/${agent.id}-${key}`;
      return from === undefined || isWithin(home, from) ? [] : { agentId: agent.id, key, from, path };
    }),
  );
  // An agentDir may hold its agent's workspace.
  return folders.filter((inner) => !folders.some(({ from }) => from !== inner.from && isWithin(from, inner.from)));
}

export class Walk {
  readonly #home: string;
  readonly #warn: Warn;

  /** `home` is a real path. */
  constructor(home: string, warn: Warn) {
    this.#home = home;
    this.#warn = warn;
  }

  /** All but the store. */
  *home(): Generator<Source> {
    const { config, env, store, schema } = homePaths(this.#home);
    for (const name of readdirSync(this.#home).sort()) {
      const file = join(this.#home, name);
      if (isLocalName(name) || DRAFT_NAME.test(name) || file === store || file === schema) continue;
      // These two are often links into a repository of settings, and a backup is of no use without them.
      const isEssential = (file === config || file === env) && existsSync(file);
      yield* this.visit(isEssential ? realpathSync(file) : file, name, this.#home);
    }
  }

  /** Links are kept as links, and only those that stay within `root`. */
  *visit(file: string, path: string, root: string): Generator<Source> {
    const stats = unlessGone(() => lstatSync(file));
    if (!stats) {
      if (file.includes("\uFFFD")) this.#warn(`Left out ${file}: its name is not UTF-8.`);
    } else if (stats.isDirectory()) {
      yield* this.#folder(file, { kind: "folder", path, stats }, root);
    } else if (stats.isSymbolicLink()) {
      const written = unlessGone(() => readlinkSync(file));
      if (written === undefined) return;
      const target = resolve(dirname(file), written);
      if (isWithin(root, target)) yield { kind: "link", path, stats, target: relative(dirname(file), target) || "." };
      else this.#warn(`Left out ${file}: it is a link to ${target}, outside ${root}.`);
    } else if (stats.isFile() && !unlessGone(() => isBackupFile(file))) {
      yield { kind: "file", path, file };
    }
  }

  *#folder(folder: string, source: Source, root: string): Generator<Source> {
    const name = basename(folder);
    if (folder === this.#home || name.startsWith(SCRATCH_PREFIX) || CACHE_NAMES.has(name)) return;
    const names = unlessGone(() => readdirSync(folder));
    if (!names || names.includes("CACHEDIR.TAG")) return;
    yield source;
    for (const each of names.sort()) yield* this.visit(join(folder, each), `${source.path}/${each}`, root);
  }
}
