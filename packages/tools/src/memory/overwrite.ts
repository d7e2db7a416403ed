// Replacing a memory file. A run removes only lines that it has seen: any other line is kept, at the end.
// The version that is replaced is kept too.
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { clip } from "@switchyard/protocol";
import { memoryFolder } from "../files/audience.ts";
import { readWhole, replaceWhole } from "../files/disk.ts";
import { type FileContext, type FileScope, locateFor } from "../files/locate.ts";

const MAX_VERSIONS = 20;
const MAX_QUOTED_CHARS = 2000;

export interface ChangeContext extends FileContext {
  /** The texts of the file at this path that the run has been shown, or has written. */
  seenOf?: (path: string) => readonly string[];
}

/** The lines of `text` that none of the others has. Blank lines and spaces at the edges do not count. */
export function linesOnlyIn(text: string, others: readonly string[]): string[] {
  const known = new Set(others.flatMap((other) => other.split("\n")).map((line) => line.trim()));
  return text.split(/\r?\n/).filter((line) => line.trim() !== "" && !known.has(line.trim()));
}

export function withLines(text: string, lines: readonly string[]): string {
  if (lines.length === 0) return text;
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const gap = text === "" || text.endsWith("\n") ? "" : newline;
  return text + gap + lines.join(newline) + newline;
}

export function quoted(lines: readonly string[]): string {
  return clip(lines.join("\n"), MAX_QUOTED_CHARS);
}

/** `name` is the file's memory name. Gives a sentence on where the old version is, or nothing if none was replaced. */
export function replaceMemory(scope: FileScope, name: string, realPath: string, bytes: Buffer): string {
  const old = existsSync(realPath) ? readWhole(realPath) : undefined;
  if (old?.equals(bytes)) return "";
  const versionPath = old?.length ? keepVersion(scope, name, old) : undefined;
  replaceWhole(realPath, bytes);
  return versionPath ? ` The version before is in ${versionPath}.` : "";
}

function keepVersion({ workspace, audience }: FileScope, name: string, bytes: Buffer): string {
  const folder = `${memoryFolder(audience)}memory/.versions/${name}`;
  const { realPath } = locateFor({ workspace, audience }, folder, "change");
  const numbers = (existsSync(realPath) ? readdirSync(realPath) : [])
    .filter((entry) => /^[1-9]\d*\.md$/.test(entry))
    .map((entry) => Number.parseInt(entry, 10))
    .sort((a, b) => b - a);
  const entry = `${(numbers[0] ?? 0) + 1}.md`;
  replaceWhole(join(realPath, entry), bytes);
  for (const number of numbers.slice(MAX_VERSIONS - 1)) rmSync(join(realPath, `${number}.md`));
  return `${folder}/${entry}`;
}
