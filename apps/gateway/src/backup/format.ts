// What a backup is: a gzipped tar of a label, the home's files under `home/`, and a manifest, in that order.
import { posix } from "node:path";
import { errorCode, errorMessage } from "@switchyard/protocol";
import * as z from "zod";

export const FORMAT = 1;
export const LABEL_NAME = "switchyard-backup.json";
export const MANIFEST_NAME = "manifest.json";
export const HOME_PREFIX = "home/";
/** Of the folders in which a backup or a restore does its work. */
export const SCRATCH_PREFIX = ".switchyard-partial-";

export const MAX_ENTRIES = 500_000;
const MAX_GB = 100;
export const MAX_MANIFEST_BYTES = 256 * 2 ** 20;

/** The message has the cause and the remedy. */
export class BackupError extends Error {}

export interface Progress {
  signal: AbortSignal;
  report: (text: string) => void;
}

export const labelSchema = z.object({
  format: z.number().int(),
  version: z.string(),
  createdAt: z.iso.datetime(),
  home: z.string(),
});
export type Label = z.infer<typeof labelSchema>;

export const manifestSchema = z.object({
  /** Null for a home without a store. */
  storeFormat: z.number().nullable(),
  /** Agents' folders that lay outside the home, and their paths within it. */
  outside: z.array(z.object({ agentId: z.string(), key: z.string(), from: z.string(), path: z.string() })),
  /** Each path in the home, with `folder`, `link:<target>` or `sha256:<digest>`. */
  entries: z.array(z.tuple([z.string(), z.string()])),
});
export type Manifest = z.infer<typeof manifestSchema>;

/** Keeps a backup within what a restore accepts. */
export class Tally {
  entries = 0;
  bytes = 0;

  add(bytes: number): void {
    this.entries += 1;
    this.bytes += bytes;
    if (this.entries <= MAX_ENTRIES && this.bytes <= MAX_GB * 2 ** 30) return;
    throw new BackupError(
      `A backup holds at most ${MAX_ENTRIES} files and ${MAX_GB} GB, and this one has more. ` +
        "A folder with a CACHEDIR.TAG file in it is left out.",
    );
  }
}

export function isPlainPath(path: string): boolean {
  return !path.includes("\0") && path.split("/").every((name) => name !== "" && name !== "." && name !== "..");
}

/** A link may climb only at its start, through real folders. Later, `..` could follow another link out. */
export function staysInside(path: string, target: string): boolean {
  const descent = target.replace(/^(\.\.(\/|$))*/, "");
  if (target === "" || (descent !== "" && target !== "." && !isPlainPath(descent))) return false;
  return posix.join(posix.dirname(path), target).split("/")[0] !== "..";
}

/** For a file name, as `20261231-235959` in UTC. */
export function stampOf(time: Date): string {
  return time.toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "-");
}

/** The system's failures get a remedy. Any other is a fault of ours, and keeps its stack. */
export function explained(error: unknown, outcome: string): unknown {
  if (error instanceof BackupError) return new BackupError(`${error.message} ${outcome}`);
  const code = errorCode(error);
  if (code === undefined) return error;
  const remedy = /^(ENOSPC|EDQUOT|EFBIG)$/.test(code)
    ? "Make room on the disk."
    : "Check the path and its permissions.";
  return new BackupError(`${errorMessage(error)}. ${remedy} ${outcome}`);
}
