// Unpacks a backup into a scratch folder within the home, and moves it into place only once all of it is verified.
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { homePaths, readTextFile } from "@switchyard/config";
import { BACKUPS_FOLDER, tryLock } from "@switchyard/store";
import { isHalfRestored } from "../restore-plan.ts";
import { BackupError, explained, type Progress, SCRATCH_PREFIX } from "./format.ts";
import { finishSwap, swapIn } from "./swap.ts";
import { syncToDisk } from "./sync.ts";
import { Unpacker } from "./unpack.ts";
import { requireBackupFile, type Verified, verify } from "./verify.ts";

export interface RestoreOptions extends Progress {
  home: string;
  /** Absolute. */
  file: string;
  /** Whether what the home holds may be moved aside. */
  replace: boolean;
}

export interface Restored extends Verified {
  /** The folder that has what the home held. */
  movedAside: string | null;
  warnings: string[];
}

export async function restoreBackup(options: RestoreOptions): Promise<Restored> {
  const { home, file } = options;
  try {
    requireBackupFile(file);
    mkdirSync(home, { recursive: true, mode: 0o700 });
    const lock = tryLock(homePaths(home).lock);
    if (!lock) throw new BackupError(`The home ${home} is in use by a gateway or another restore. Stop that first.`);
    return await restoreLocked(options).finally(() => lock.release());
  } catch (error) {
    throw explained(error, "Nothing was restored.");
  }
}

async function restoreLocked(options: RestoreOptions): Promise<Restored> {
  const { home, file, replace, signal } = options;
  const finished = isHalfRestored(home) ? [finishSwap(home)] : [];
  const held = heldNames(home, file);
  if (held.length > 0 && !isHome(held)) {
    throw new BackupError(
      `${home} is not empty, and is no Switchyard home: it has no configuration and no store. ` +
        "Set SWITCHYARD_HOME to a new folder.",
    );
  }
  // Whoever repeats a restore that was cut off did not fill the home.
  if (held.length > 0 && !replace && finished.length === 0) {
    throw new BackupError(
      `The home ${home} is not empty. Add --replace to move what it holds aside, or set SWITCHYARD_HOME to a new folder.`,
    );
  }
  const scratch = mkdtempSync(join(home, SCRATCH_PREFIX));
  try {
    const unpacker = new Unpacker(scratch, () => true);
    await unpacker.read(file, options);
    const verified = verify(unpacker, scratch);
    for (const [path, target] of unpacker.links) symlinkSync(target, join(scratch, path));
    for (const path of unpacker.found.keys()) if (!unpacker.links.has(path)) syncToDisk(join(scratch, path));
    signal.throwIfAborted();
    const movedAside = swapIn(home, scratch, held);
    return { ...verified, movedAside, warnings: [...finished, ...pathWarnings(home, verified)] };
  } finally {
    if (!isHalfRestored(home)) rmSync(scratch, { recursive: true, force: true });
  }
}

/** The lock stays, or a gateway could start in the middle. So do the backups, with the one being read. */
function heldNames(home: string, file: string): string[] {
  const staying = [homePaths("").lock, BACKUPS_FOLDER, "lost+found"];
  const isTheBackup = (name: string): boolean => join(realpathSync(home), name) === realpathSync(file);
  return readdirSync(home).filter(
    (name) => !staying.includes(name) && !name.startsWith(SCRATCH_PREFIX) && !isTheBackup(name),
  );
}

/** A slip in SWITCHYARD_HOME must not have --replace move away all of a user's own folder. */
function isHome(names: string[]): boolean {
  const { config, lastGood, store, token } = homePaths("");
  return names.some((name) => [config, lastGood, store, `${store}-wal`, token].includes(name));
}

/** The configuration comes back unchanged, so it may name places that a restore does not write to. */
function pathWarnings(home: string, backup: Verified): string[] {
  const warnings = backup.outside.map(
    ({ agentId, key, from, path }) =>
      `The ${key} of "${agentId}" was at ${from}, outside the home. Its copy is in ${join(home, path)}: ` +
      `move it back, or set the agent's ${key} to it.`,
  );
  const config = readTextFile(homePaths(home).config);
  if (backup.home !== home && config.kind === "text" && config.text.includes(`${backup.home}/`)) {
    warnings.push(`The configuration has paths in the former home, ${backup.home}. Change them before you start.`);
  }
  return warnings;
}
