// What an audience can see of a folder: exactly the entries that `read` would open for it.
import { type Dirent, statSync } from "node:fs";
import { opendir } from "node:fs/promises";
import { join, posix } from "node:path";
import { ToolError } from "@switchyard/agent";
import { errorCode } from "@switchyard/protocol";
import { attempt, explained } from "./disk.ts";
import { type FileScope, type Location, locateFor, nameInFolder, ownerLinkTargets, refusalAt } from "./locate.ts";

/** Searched only when a call's path leads into them. */
const NOT_ENTERED: readonly string[] = [".git", "node_modules"];
/** Other work gets its turn after this many entries. */
const ENTRIES_AT_A_TIME = 256;

export interface Entry extends Location {
  /** Within the working folder, as a model should write it. Empty for that folder itself. */
  path: string;
  isFolder: boolean;
  isLink: boolean;
}

/** Throws a `ToolError` unless the path exists and the audience may read it. */
export function entryAt(scope: FileScope, path: string): Entry {
  const location = locateFor(scope, path, "read");
  const isFolder = attempt(`read ${path}`, () => statSync(location.realPath).isDirectory());
  return { ...location, path: nameInFolder(scope, location.names[0] ?? path), isFolder, isLink: false };
}

/** The names in a folder, sorted, with a slash after each folder. */
export async function listFolder(scope: FileScope, folder: Entry, signal: AbortSignal): Promise<string[]> {
  try {
    const entries = await new Walk(scope, signal).entriesOf(folder);
    return entries.map((entry) => withSlash(posix.basename(entry.path), entry));
  } catch (error) {
    throw explained(`list ${folder.path || "the workspace"}`, error);
  }
}

export function withSlash(name: string, { isFolder }: Entry): string {
  return isFolder ? `${name}/` : name;
}

export class Walk {
  /** The folders that the system would not list. */
  readonly unreadable: string[] = [];
  readonly #scope: FileScope;
  readonly #signal: AbortSignal;
  readonly #ownerLinkTargets: readonly string[];

  constructor(scope: FileScope, signal: AbortSignal) {
    this.#scope = scope;
    this.#signal = signal;
    this.#ownerLinkTargets = ownerLinkTargets(scope.workspace);
  }

  /** The entries of each folder in turn. A link is not entered, so no circle can form. */
  async *below(folder: Entry): AsyncGenerator<Entry[]> {
    const entries = await this.entriesOf(folder).catch((error: unknown) => {
      if (errorCode(error) === undefined) throw error;
      this.unreadable.push(folder.path || ".");
      return [];
    });
    yield entries;
    for (const entry of entries) {
      if (entry.isFolder && !entry.isLink && !NOT_ENTERED.includes(posix.basename(entry.path)))
        yield* this.below(entry);
    }
  }

  async entriesOf(folder: Entry): Promise<Entry[]> {
    this.#signal.throwIfAborted();
    const entries: Entry[] = [];
    for await (const found of await opendir(folder.realPath, { bufferSize: ENTRIES_AT_A_TIME })) {
      this.#signal.throwIfAborted();
      const entry = this.#ifVisible(folder, found);
      if (entry) entries.push(entry);
    }
    return entries.sort((a, b) => (a.path < b.path ? -1 : 1));
  }

  #ifVisible(folder: Entry, found: Dirent): Entry | undefined {
    const path = posix.join(folder.path, found.name);
    const realPath = join(folder.realPath, found.name);
    const isLink = found.isSymbolicLink();
    // Only at the two ends of a link can an entry have names that do not follow from its folder's.
    if (isLink || this.#ownerLinkTargets.includes(realPath)) return this.#ifLocated(path, isLink);
    const names = folder.names.map((name) => posix.join(name, found.name));
    const entry = { path, realPath, names, isFolder: found.isDirectory(), isLink };
    return refusalAt(entry, this.#scope.audience, "read") === undefined ? entry : undefined;
  }

  #ifLocated(path: string, isLink: boolean): Entry | undefined {
    try {
      return { ...entryAt(this.#scope, path), isLink };
    } catch (error) {
      if (error instanceof ToolError) return undefined;
      throw error;
    }
  }
}
