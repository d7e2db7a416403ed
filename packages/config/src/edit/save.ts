// Reading and replacing the operator's own files for a request.
import { accessSync, constants, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { errorCode, errorMessage, RequestError } from "@switchyard/protocol";
import { readTextFile, replaceFileLike } from "../files.ts";
import { realLocation } from "../locations.ts";

/** A lock is held for one comparison and one write, so one of this age was left by a process that died. */
const STALE_LOCK_MS = 10_000;
const LOCK_POLL_MS = 10;

/** Empty if the file is missing. */
export function readForEditing(file: string): string {
  const content = readTextFile(file);
  if (content.kind === "unreadable") {
    throw new RequestError("unavailable", `${file}: ${content.message} ${content.remedy}`);
  }
  return content.kind === "text" ? content.text : "";
}

/** Whole or not at all. A link stays a link, and the file keeps its mode and its encoding. */
export function saveEdited(file: string, text: string): void {
  saving(file, (target) => replace(target, text));
}

/** As `saveEdited`, unless someone has saved other text than `expected` meanwhile. Returns whether it saved. */
export function saveIfUnchanged(file: string, expected: string, text: string): boolean {
  return saving(file, (target) => {
    const lock = `${target}.lock`;
    takeLock(lock);
    try {
      if (readForEditing(target) !== expected) return false;
      replace(target, text);
      return true;
    } finally {
      rmSync(lock, { force: true });
    }
  });
}

function saving<Result>(file: string, save: (target: string) => Result): Result {
  try {
    return save(realLocation(file));
  } catch (error) {
    const remedy =
      errorCode(error) === "EBUSY"
        ? "A file that is mounted on its own cannot be replaced: mount its folder, or edit it on the host."
        : "Let Switchyard write to the file and its folder, or edit it where it is managed.";
    throw new RequestError("unavailable", `${file} was not saved: ${errorMessage(error)}. ${remedy}`);
  }
}

function replace(target: string, text: string): void {
  const stats = statSync(target, { throwIfNoEntry: false });
  // A rename would succeed all the same, and so would anything that root does.
  if (stats && (stats.mode & 0o222) === 0) throw new Error("it is read-only");
  if (stats) accessSync(target, constants.W_OK);
  replaceFileLike(target, stats ? encodeLike(readFileSync(target), text) : text, stats);
}

function encodeLike(old: Buffer, text: string): Buffer {
  const marked = `\uFEFF${text.replace(/^\uFEFF/, "")}`;
  const mark = old.toString("hex", 0, 3);
  if (mark.startsWith("fffe")) return Buffer.from(marked, "utf16le");
  if (mark.startsWith("feff")) return Buffer.from(marked, "utf16le").swap16();
  return Buffer.from(mark === "efbbbf" ? marked : text);
}

function takeLock(lock: string): void {
  const sleeper = new Int32Array(new SharedArrayBuffer(4));
  for (let waited = 0; waited < 2 * STALE_LOCK_MS; waited += LOCK_POLL_MS) {
    try {
      return writeFileSync(lock, "", { flag: "wx", mode: 0o600 });
    } catch (error) {
      if (errorCode(error) !== "EEXIST") throw error;
    }
    const takenAt = statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Math.abs(Date.now() - takenAt) > STALE_LOCK_MS) rmSync(lock, { force: true });
    else Atomics.wait(sleeper, 0, 0, LOCK_POLL_MS);
  }
  throw new Error(`other edits keep holding ${lock}`);
}
