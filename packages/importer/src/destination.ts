// Writing into the home. Every step can be repeated, and none overwrites anything without keeping a copy.
import {
  chmodSync,
  copyFileSync,
  existsSync,
  lstatSync,
  readFileSync,
  renameSync,
  statSync,
  symlinkSync,
  utimesSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { createPrivateFile, createPrivateFolder, homePaths, replacePrivateFile } from "@switchyard/config";
import type { Copy } from "./data/folders.ts";
import type { Findings } from "./report.ts";

/** There from an import's first write to its last, so that one which was cut short may simply be run again. */
export function unfinishedMark(home: string): string {
  return join(home, "import.unfinished");
}

/** What the home has that an import would be mixed with. */
export function findOccupant(home: string): string | undefined {
  const { config, lastGood, store } = homePaths(home);
  if (isThere(config) || isThere(lastGood)) return "a configuration";
  if (isThere(unfinishedMark(home))) return undefined;
  return isThere(store) || isThere(join(home, "agents")) ? "data" : undefined;
}

/** What is there already is kept. */
export function makeCopy(copy: Copy, findings: Findings): void {
  const { to } = copy;
  if (copy.kind === "folder") {
    createPrivateFolder(to);
  } else if (isThere(to)) {
    if (copy.kind === "file" && !isSame(copy.from, to)) {
      findings.leave(copy.from, "The home has another file of that name.");
    }
  } else if (copy.kind === "link") {
    symlinkSync(copy.target, to);
  } else if (copy.kind === "text") {
    createPrivateFolder(dirname(to));
    createPrivateFile(to, copy.text);
  } else {
    // A copy that is cut short must not be taken for the file.
    const draft = `${to}.importing`;
    const { mode, atime, mtime } = statSync(copy.from);
    copyFileSync(copy.from, draft);
    chmodSync(draft, mode & 0o777);
    utimesSync(draft, atime, mtime);
    renameSync(draft, to);
  }
}

export function writeSettingsFile(file: string, text: string, findings: Findings): void {
  createPrivateFolder(dirname(file));
  const before = existsSync(file) ? readFileSync(file, "utf8") : text;
  if (before !== text) {
    let copy = `${file}.before-import`;
    for (let number = 2; isThere(copy); number++) copy = `${file}.before-import-${number}`;
    copyFileSync(file, copy);
    chmodSync(copy, 0o600);
    findings.warn(file, `It was changed. What it held is in ${copy}.`);
  }
  replacePrivateFile(file, text);
}

function isThere(path: string): boolean {
  return existsSync(dirname(path)) && lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

function isSame(one: string, other: string): boolean {
  const stats = lstatSync(other);
  return stats.isFile() && stats.size === statSync(one).size && readFileSync(one).equals(readFileSync(other));
}
