// Reading and replacing whole files. Everything here is synchronous on purpose: no other call can come between
// the check of a path and its use, or between the read and the write of an edit. The size limit keeps that short.
import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { ToolError } from "@switchyard/agent";
import { errorCode } from "@switchyard/protocol";
import { DRAFT_PREFIX } from "./audience.ts";

export const MEGABYTE = 1024 * 1024;
export const MAX_FILE_BYTES = 10 * MEGABYTE;

const NOT_A_FOLDER = "a part of the path is a file, not a folder. Use another path.";
const NOT_PERMITTED = "the system does not permit it. Ask the operator to check its permissions.";
const SYSTEM_FAULTS: Record<string, string> = {
  ENOENT: "it does not exist. Read its folder to see what does.",
  ENOTDIR: NOT_A_FOLDER,
  EEXIST: NOT_A_FOLDER,
  EACCES: NOT_PERMITTED,
  EPERM: NOT_PERMITTED,
  EROFS: NOT_PERMITTED,
  ENAMETOOLONG: "the name is too long. Use a shorter one.",
  ENOSPC: "the disk is full. Ask the operator to free some space.",
};

/** A file that is not fit for what was asked. The message continues "Cannot read x: ". */
export class FileFault extends Error {}

/** Runs `work`, and words its failure for the model. */
export function attempt<Result>(action: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw explained(action, error);
  }
}

/** A `ToolError` for a fault of the file or the system. Any other error stays as it is. */
export function explained(action: string, error: unknown): unknown {
  if (error instanceof FileFault) return new ToolError(`Cannot ${action}: ${error.message}`);
  const code = errorCode(error);
  if (code === undefined) return error;
  return new ToolError(`Cannot ${action}: ${SYSTEM_FAULTS[code] ?? `the system reported ${code}.`}`);
}

export function readWhole(realPath: string): Buffer {
  const stats = fs.statSync(realPath);
  requireFile(stats);
  requireSize(stats.size);
  return readStart(realPath, stats.size);
}

export function readStart(realPath: string, byteCount: number): Buffer {
  // Should another process swap the file for a link or a pipe, these flags neither follow it nor wait.
  const descriptor = fs.openSync(realPath, fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW | fs.constants.O_NONBLOCK);
  try {
    const bytes = Buffer.alloc(byteCount);
    let filled = 0;
    while (filled < byteCount) {
      const count = fs.readSync(descriptor, bytes, filled, byteCount - filled, filled);
      if (count === 0) break;
      filled += count;
    }
    return bytes.subarray(0, filled);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** The inode is part of it, so that a link that now leads elsewhere is checked again. */
export function stampOf({ dev, ino, size, mtimeMs, ctimeMs }: fs.Stats): string {
  return `${dev}:${ino}:${size}:${mtimeMs}:${ctimeMs}`;
}

export function replaceWhole(realPath: string, bytes: Buffer): void {
  requireSize(bytes.length);
  replaceAnySize(realPath, bytes);
}

/** After a crash the file is wholly old or wholly new. */
export function replaceAnySize(realPath: string, bytes: Uint8Array): void {
  const folder = dirname(realPath);
  fs.mkdirSync(folder, { recursive: true });
  const old = fs.statSync(realPath, { throwIfNoEntry: false });
  if (old) {
    requireFile(old);
    // A rename would replace even a read-only file.
    fs.accessSync(realPath, fs.constants.W_OK);
  }
  const draft = join(folder, DRAFT_PREFIX + randomUUID());
  try {
    writeDraft(draft, bytes, old?.mode);
    fs.renameSync(draft, realPath);
  } catch (error) {
    fs.rmSync(draft, { force: true });
    throw error;
  }
}

/** Makes a folder of the gateway's own, which stays out of the commits of any repository around it. */
export function makeIgnoredFolder(realPath: string): void {
  const rules = join(realPath, ".gitignore");
  if (!fs.lstatSync(rules, { throwIfNoEntry: false })) replaceAnySize(rules, Buffer.from("*\n"));
}

function writeDraft(path: string, bytes: Uint8Array, mode: number | undefined): void {
  const descriptor = fs.openSync(path, "wx", mode);
  try {
    // The mode given to `open` is narrowed by the umask.
    if (mode !== undefined) fs.fchmodSync(descriptor, mode & 0o777);
    fs.writeFileSync(descriptor, bytes);
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

function requireFile(stats: fs.Stats): void {
  if (stats.isDirectory()) throw new FileFault("it is a folder. Name a file in it.");
  if (!stats.isFile()) throw new FileFault("it is a pipe, socket or device. Name an ordinary file.");
}

function requireSize(byteCount: number): void {
  if (byteCount <= MAX_FILE_BYTES) return;
  throw new FileFault(
    `it has ${byteCount} bytes, and the limit is ${MAX_FILE_BYTES / MEGABYTE} MB. It must be split into smaller files.`,
  );
}
