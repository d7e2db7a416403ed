// What SQLite's failures mean for the operator.
import { statfsSync } from "node:fs";
import { dirname } from "node:path";
import { errorCode } from "@switchyard/protocol";

/** What must be free before a store that ran out of room writes again. It holds the longest answer. */
export const HEADROOM_BYTES = 2 * 2 ** 20;

/** A quota or a limit on file sizes shows as an I/O error. */
export function mayBeOutOfRoom(error: unknown): boolean {
  return /^(SQLITE_FULL|SQLITE_IOERR|ENOSPC|EDQUOT|EFBIG)/.test(errorCode(error) ?? "");
}

export function remedyFor(error: unknown, file: string): string {
  if (/^SQLITE_(CORRUPT|NOTADB)/.test(errorCode(error) ?? "")) {
    return 'The file is damaged: restore it from a backup, with "switchyard restore --replace FILE".';
  }
  const folder = dirname(file);
  if (isFull(folder)) return `The disk of ${folder} is full: make room on it.`;
  if (mayBeOutOfRoom(error)) return `Check the disk of ${folder}: its free space, its quota and its health.`;
  return "Check the file's permissions, and that no other program holds it.";
}

function isFull(folder: string): boolean {
  try {
    const { bavail, bsize } = statfsSync(folder);
    return bavail * bsize < HEADROOM_BYTES;
  } catch {
    return false;
  }
}
