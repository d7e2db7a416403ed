// Writes a backup. It takes no lock, so the gateway may run meanwhile.
import { createWriteStream, existsSync, mkdtempSync, realpathSync, renameSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { type Config, type Env, homePaths, loadConfig } from "@switchyard/config";
import { StoreError } from "@switchyard/store";
import { checkSnapshot } from "@switchyard/store/snapshot";
import { FINISH_RESTORE, HALF_RESTORED, isHalfRestored } from "../restore-plan.ts";
import {
  BackupError,
  explained,
  FORMAT,
  LABEL_NAME,
  type Label,
  MANIFEST_NAME,
  type Manifest,
  type Progress,
  SCRATCH_PREFIX,
  stampOf,
} from "./format.ts";
import { endOfArchive, Packer } from "./pack.ts";
import { isBackupFile } from "./recognise.ts";
import { snapshotStore } from "./snapshot-store.ts";
import { outsideFolders, type Source, Walk, type Warn } from "./sources.ts";
import { syncToDisk } from "./sync.ts";

export interface BackupOptions extends Progress {
  home: string;
  env: Env;
  version: string;
  /** Absolute. */
  file: string;
}

export interface Backup {
  file: string;
  bytes: number;
  entries: number;
  outside: Manifest["outside"];
  warnings: string[];
}

export async function createBackup(options: BackupOptions): Promise<Backup> {
  const { home, file } = options;
  let scratch: string | undefined;
  try {
    checkPlaces(home, file);
    // Beside the file, since only a rename within one disk is atomic.
    scratch = mkdtempSync(join(realpathSync.native(dirname(file)), SCRATCH_PREFIX));
    const draft = join(scratch, "archive");
    const contents = await writeArchive(options, draft, join(scratch, "store"));
    renameSync(draft, file);
    syncToDisk(dirname(file));
    return { file, bytes: statSync(file).size, ...contents };
  } catch (error) {
    throw explained(error instanceof StoreError ? new BackupError(error.message) : error, "No backup was written.");
  } finally {
    if (scratch) rmSync(scratch, { recursive: true, force: true });
  }
}

function checkPlaces(home: string, file: string): void {
  if (isHalfRestored(home)) throw new BackupError(`${HALF_RESTORED} ${FINISH_RESTORE}`);
  const { config, store } = homePaths(home);
  if (!existsSync(config) && !existsSync(store)) {
    throw new BackupError(`${home} has no configuration and no store. Check SWITCHYARD_HOME.`);
  }
  if (!existsSync(dirname(file))) throw new BackupError(`The folder ${dirname(file)} does not exist. Make it first.`);
  const old = statSync(file, { throwIfNoEntry: false });
  if (old && !(old.isFile() && (old.size === 0 || isBackupFile(file)))) {
    throw new BackupError(`${file} exists, and is not an earlier backup. Name a new file, such as backup.tar.gz.`);
  }
}

async function writeArchive(
  { home, env, version, signal, report }: BackupOptions,
  draft: string,
  snapshot: string,
): Promise<Omit<Backup, "file" | "bytes">> {
  const warnings: string[] = [];
  const warn: Warn = (text) => void warnings.push(text);
  const config = readConfig(home, env, warn);
  const now = new Date();
  const label: Label = { format: FORMAT, version, createdAt: now.toISOString(), home };

  // The store goes first, so that every file which it knows of has been written.
  report("copying the store");
  const hasStore = await snapshotStore(home, config, snapshot, { signal, report });
  const storeFormat = hasStore ? checkSnapshot(snapshot).format : null;
  if (storeFormat === null) warn(`${home} has no store, so the backup holds no conversations.`);

  const realHome = realpathSync.native(home);
  const outsideParent = `outside-${stampOf(now)}`;
  const outside = outsideFolders(realHome, config, outsideParent);
  const walk = new Walk(realHome, warn);
  const packer = new Packer(warn);
  function* sources(): Generator<Source> {
    if (storeFormat !== null) yield { kind: "file", path: basename(homePaths(home).store), file: snapshot };
    yield* walk.home();
    if (outside.length > 0) yield { kind: "folder", path: outsideParent, stats: statSync(realHome) };
    for (const { from, path } of outside) yield* walk.visit(from, path, from);
  }
  function* blocks(): Generator<Buffer> {
    yield* packer.json(LABEL_NAME, label);
    for (const source of sources()) {
      report(source.path);
      yield* packer.add(source);
    }
    yield* packer.json(MANIFEST_NAME, { storeFormat, outside, entries: packer.entries } satisfies Manifest);
    yield endOfArchive();
  }
  await pipeline(blocks(), createGzip(), createWriteStream(draft, { mode: 0o600 }), { signal });
  syncToDisk(draft);
  return { entries: packer.tally.entries, outside, warnings };
}

/** A home with a broken configuration is worth saving too. */
function readConfig(home: string, env: Env, warn: Warn): Config | undefined {
  const { config } = loadConfig({ home, env });
  if (!config) {
    warn(
      'The configuration has errors ("switchyard config check" shows them), so only the home was saved: ' +
        "no folder or database that it names elsewhere.",
    );
  }
  return config;
}
