// Reading the operator's files, and writing our own private ones.
import { randomUUID } from "node:crypto";
import {
  closeSync,
  fchmodSync,
  fchownSync,
  fsyncSync,
  linkSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { errorCode, errorMessage } from "@switchyard/protocol";

const MAX_FILE_MB = 4;
const MAX_FILE_BYTES = MAX_FILE_MB * 2 ** 20;

export type FileContent =
  { kind: "text"; text: string } | { kind: "missing" } | { kind: "unreadable"; message: string; remedy: string };

export type ReadFile = (file: string) => FileContent;

export function readTextFile(file: string): FileContent {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats) return { kind: "missing" };
    if (!stats.isFile()) return unreadable("This is not a regular file.", "Put a text file in its place.");
    return stats.size > MAX_FILE_BYTES ? tooLarge() : decodeText(readFileSync(file));
  } catch (error) {
    return unreadable(`The file cannot be read: ${errorMessage(error)}.`, "Check its path, owner and permissions.");
  }
}

/** The text keeps its line endings. */
export function decodeText(bytes: Buffer): FileContent {
  if (bytes.length > MAX_FILE_BYTES) return tooLarge();
  const byMark: Record<string, string> = { fffe: "utf-16le", feff: "utf-16be" };
  const encoding = byMark[bytes.toString("hex", 0, 2)] ?? "utf-8";
  const notText = unreadable("The file is neither UTF-8 nor UTF-16 with a byte order mark.", "Save it as UTF-8.");
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return text.includes("\0") ? notText : { kind: "text", text };
  } catch {
    return notText;
  }
}

function tooLarge(): FileContent {
  return unreadable(`The file is larger than ${MAX_FILE_MB} MB.`, "Check that it is the right file, or shorten it.");
}

function unreadable(message: string, remedy: string): FileContent {
  return { kind: "unreadable", message, remedy };
}

/** Readers, and a restart after a crash, see the old content or the new and never a part. */
export function replacePrivateFile(file: string, text: string): void {
  withDraft(file, text, (draft) => renameSync(draft, file));
}

/** Replaces a file with one of the same mode and, where the system allows it, the same owner. A new one is private. */
export function replaceFileLike(file: string, text: string | Buffer, old: Stats | undefined): void {
  withDraft(file, text, (draft, descriptor) => {
    if (old) {
      try {
        fchownSync(descriptor, old.uid, old.gid);
      } catch (error) {
        if (errorCode(error) !== "EPERM" && errorCode(error) !== "EINVAL") throw error;
      }
      fchmodSync(descriptor, old.mode & 0o777);
    }
    renameSync(draft, file);
  });
}

/** Creates a file, whole or not at all, unless it exists. Returns whether it did. */
export function createPrivateFile(file: string, text: string): boolean {
  try {
    withDraft(file, text, (draft) => {
      try {
        linkSync(draft, file);
      } catch {
        // Some shared and removable file systems have no hard links. If the file exists, this fails as well.
        writeFileSync(file, text, { mode: 0o600, flag: "wx" });
      }
    });
    return true;
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    throw error;
  }
}

function withDraft(file: string, text: string | Buffer, publish: (draft: string, descriptor: number) => void): void {
  const draft = `${file}.${randomUUID()}.tmp`;
  const descriptor = openSync(draft, "wx", 0o600);
  try {
    writeFileSync(descriptor, text);
    fsyncSync(descriptor);
    publish(draft, descriptor);
  } finally {
    closeSync(descriptor);
    rmSync(draft, { force: true });
  }
}
