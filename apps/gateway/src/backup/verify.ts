// Holds what an archive contains against its manifest, and checks its store.
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { homePaths } from "@switchyard/config";
import { StoreError } from "@switchyard/store";
import { checkSnapshot, type SnapshotFacts } from "@switchyard/store/snapshot";
import { BackupError, explained, type Label, type Manifest, type Progress, SCRATCH_PREFIX } from "./format.ts";
import { isBackupFile } from "./recognise.ts";
import { damaged, Unpacker } from "./unpack.ts";

export interface Verified extends Label {
  entries: number;
  /** Unpacked. */
  bytes: number;
  store: SnapshotFacts | null;
  outside: Manifest["outside"];
}

/** Touches no home. Only the store is unpacked, into the system's temporary folder. */
export async function verifyBackup(file: string, progress: Progress): Promise<Verified> {
  let scratch: string | undefined;
  try {
    requireBackupFile(file);
    scratch = mkdtempSync(join(tmpdir(), SCRATCH_PREFIX));
    const unpacker = new Unpacker(scratch, (path) => path === homePaths("").store);
    await unpacker.read(file, progress);
    return verify(unpacker, scratch);
  } catch (error) {
    throw explained(error, "It was not verified.");
  } finally {
    if (scratch) rmSync(scratch, { recursive: true, force: true });
  }
}

export function requireBackupFile(file: string): void {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) throw new BackupError(`${file} does not exist. Check the path.`);
  if (!stats.isFile() || !isBackupFile(file)) {
    throw new BackupError(`${file} is not a Switchyard backup. Name a file that "switchyard backup" wrote.`);
  }
}

/** `folder` is where the unpacker has put the store. */
export function verify({ label, manifest, found, tally }: Unpacker, folder: string): Verified {
  if (!label || !manifest) throw damaged("it has no manifest");
  const listed = new Map(manifest.entries);
  for (const [path, content] of listed) {
    if (!found.has(path)) throw damaged(`${path} is missing`);
    if (found.get(path) !== content) throw damaged(`${path} does not match its checksum`);
  }
  for (const path of found.keys()) if (!listed.has(path)) throw damaged(`${path} is not in the manifest`);

  const storeContent = found.get(homePaths("").store);
  const isAsStated = manifest.storeFormat === null ? storeContent === undefined : storeContent?.startsWith("sha256:");
  if (!isAsStated) throw damaged("its store is not as the manifest says");
  try {
    const store = storeContent === undefined ? null : checkSnapshot(homePaths(folder).store);
    return { ...label, entries: tally.entries, bytes: tally.bytes, store, outside: manifest.outside };
  } catch (error) {
    throw error instanceof StoreError ? new BackupError(error.message) : error;
  }
}
