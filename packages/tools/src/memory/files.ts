// Which files are an audience's memory: USER.md, MEMORY.md and what is under memory/, apart from hidden names.
import { readdirSync, statSync } from "node:fs";
import { ToolError } from "@switchyard/agent";
import type { Audience } from "@switchyard/protocol";
import { memoryFolder } from "../files/audience.ts";
import { attempt, FileFault, readWhole, stampOf } from "../files/disk.ts";
import { type FileScope, type Location, locateFor, wholeWorkspace } from "../files/locate.ts";
import { decodeText, withPlainNewlines } from "../files/text.ts";

const MAX_FILES = 10_000;
const MEMORY_NAME = /^(USER\.md|MEMORY\.md|memory(\/[^./][^/]*)+)$/i;

export interface MemoryFile {
  path: string;
  /** Changes whenever the file does, unless it does so again within a tick of the file system's clock. */
  stamp: string;
  changedAt: number;
}

/** The file's name within the audience's memory folder, if it is a memory file. */
export function memoryName({ names }: Location, audience: Audience): string | undefined {
  const folder = memoryFolder(audience).toLowerCase();
  return names
    .filter((name) => name.toLowerCase().startsWith(folder))
    .map((name) => name.slice(folder.length))
    .find((name) => MEMORY_NAME.test(name));
}

export function isMemoryFile(scope: FileScope, path: string): boolean {
  return memoryName(locateFor(scope, path, "read"), scope.audience) !== undefined;
}

/** Follows links as far as the audience may. `problems` says what had to be left out. */
export function listMemoryFiles(scope: FileScope): { files: MemoryFile[]; problems: string[] } {
  const files: MemoryFile[] = [];
  const problems: string[] = [];
  const visited = new Set<string>();
  const folder = memoryFolder(scope.audience);
  const pending = ["memory", "USER.md", "MEMORY.md"].map((name) => folder + name);

  const visit = (path: string): void => {
    const { realPath } = locateFor(wholeWorkspace(scope), path, "read");
    const stats = statSync(realPath, { throwIfNoEntry: false });
    if (!stats || visited.has(realPath)) return;
    visited.add(realPath);
    if (stats.isFile()) files.push({ path, stamp: stampOf(stats), changedAt: stats.ctimeMs });
    if (!stats.isDirectory()) return;
    for (const name of readdirSync(realPath).sort()) if (!name.startsWith(".")) pending.push(`${path}/${name}`);
  };

  // Taken from the end, so that the limit costs the oldest daily notes.
  for (let path = pending.pop(); path; path = pending.pop()) {
    if (files.length === MAX_FILES) {
      problems.push(`Only ${MAX_FILES} memory files are searched. Merge or remove some.`);
      break;
    }
    try {
      attempt(`read ${path}`, () => visit(path));
    } catch (error) {
      if (!(error instanceof ToolError)) throw error;
      problems.push(error.message);
    }
  }
  return { files, problems };
}

/** With plain newlines. Throws a `ToolError`. */
export function readMemoryFile(scope: FileScope, path: string): string {
  const { realPath } = locateFor(wholeWorkspace(scope), path, "read");
  return attempt(`read ${path}`, () => {
    const file = decodeText(readWhole(realPath));
    if (!file) throw new FileFault("it is not a text file. Keep it outside the memory folder.");
    return withPlainNewlines(file.text);
  });
}
