import { existsSync, type StatsFs, statfsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { homePaths } from "@switchyard/config";
import type { Finding } from "@switchyard/protocol";
import { type Context, reporterFor } from "./check.ts";
import { size } from "./wording.ts";

const report = reporterFor("disk");

const FULL_BYTES = 50 * 2 ** 20;
const LOW_BYTES = 2 ** 30;
const FEW_FILES = 100;
const REMEDY = "Free some room, or move to a larger disk. Old backups and attachments are the usual cause.";

/** One finding for each disk that holds the home or a workspace. */
export async function checkDisk({ home, config }: Context): Promise<Finding[]> {
  const workspaces = [...(config?.agents.values() ?? [])].map(({ workspace }) => workspace);
  const foldersByDisk = new Map<number, string>();
  for (const folder of [home, ...workspaces].map(nearestExisting)) {
    const { dev } = statSync(folder);
    if (!foldersByDisk.has(dev)) foldersByDisk.set(dev, folder);
  }
  const { store } = homePaths(home);
  const storeBytes = existsSync(store) ? statSync(store).size : 0;
  return [...foldersByDisk.values()].map((folder) =>
    judgeDisk(folder, statfsSync(folder), folder === home ? storeBytes : 0),
  );
}

export function judgeDisk(
  folder: string,
  disk: Pick<StatsFs, "bavail" | "bsize" | "files" | "ffree">,
  storeBytes: number,
): Finding {
  const freeBytes = disk.bavail * disk.bsize;
  const free = `${size(freeBytes)} free`;
  if (freeBytes < FULL_BYTES) return report.error(folder, `${free}. On a full disk no message is taken.`, REMEDY);
  // Some file systems have no such limit, and report 0 of 0.
  if (disk.files > 0 && disk.ffree < FEW_FILES) {
    const remedy = 'Delete files that you do not need. "du --inodes" shows where they are.';
    return report.error(folder, `${free}, but only ${disk.ffree} more files can be made.`, remedy);
  }
  if (freeBytes < storeBytes * 2) {
    return report.warning(folder, `${free}, too little to back up and migrate a store of ${size(storeBytes)}.`, REMEDY);
  }
  return freeBytes < LOW_BYTES ? report.warning(folder, `Only ${free}.`, REMEDY) : report.ok(folder, `${free}.`);
}

function nearestExisting(path: string): string {
  return existsSync(path) || dirname(path) === path ? path : nearestExisting(dirname(path));
}
