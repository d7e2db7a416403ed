// The workspace files that go into the system prompt. This runs on every turn, so an unchanged file costs one stat.
import { type Stats, statSync } from "node:fs";
import { resolve } from "node:path";
import { ToolError } from "@switchyard/agent";
import { type Audience, errorCode } from "@switchyard/protocol";
import { MEGABYTE, readStart, stampOf } from "./disk.ts";
import { type Location, locate, refusalAt } from "./locate.ts";
import { decodeText, withPlainNewlines } from "./text.ts";

export interface PromptFile {
  /** The name that it was asked for by. */
  path: string;
  text: string;
}

interface Entry {
  stamp: string;
  location: Location;
  text: string;
}

const MAX_BYTES = MEGABYTE;
const MAX_CACHED_FILES = 512;
const MAX_CACHED_CHARS = 4 * MEGABYTE;
const NO_SUCH_FILE: readonly (string | undefined)[] = ["ENOENT", "ENOTDIR", "ELOOP", "ENAMETOOLONG"];

export class PromptFiles {
  /** Least recently used first. */
  readonly #cache = new Map<string, Entry>();
  #cachedChars = 0;

  /**
   * Leaves out what is missing, blank, not text, outside the workspace or another audience's.
   * Throws when the system refuses a file, since a turn should not go on without its instructions in silence.
   */
  read(workspace: string, audience: Audience, names: readonly string[]): PromptFile[] {
    return names.flatMap((path) => {
      const entry = this.#load(workspace, path);
      if (!entry?.text || refusalAt(entry.location, audience, "read")) return [];
      return [{ path, text: entry.text }];
    });
  }

  #load(workspace: string, path: string): Entry | undefined {
    try {
      const stats = statSync(resolve(workspace, path), { throwIfNoEntry: false });
      if (!stats?.isFile()) return undefined;
      const key = `${workspace}\0${path}`;
      const cached = this.#cache.get(key);
      const entry = cached?.stamp === stampOf(stats) ? cached : readEntry(locate(workspace, path), stats);
      this.#remember(key, entry);
      return entry;
    } catch (error) {
      if (error instanceof ToolError || NO_SUCH_FILE.includes(errorCode(error))) return undefined;
      throw error;
    }
  }

  #remember(key: string, entry: Entry): void {
    this.#forget(key);
    this.#cache.set(key, entry);
    this.#cachedChars += entry.text.length;
    for (const oldest of this.#cache.keys()) {
      if (this.#cache.size <= MAX_CACHED_FILES && this.#cachedChars <= MAX_CACHED_CHARS) break;
      this.#forget(oldest);
    }
  }

  #forget(key: string): void {
    this.#cachedChars -= this.#cache.get(key)?.text.length ?? 0;
    this.#cache.delete(key);
  }
}

function readEntry(location: Location, stats: Stats): Entry {
  const bytes = readStart(location.realPath, Math.min(stats.size, MAX_BYTES));
  const decoded = withPlainNewlines(decodeText(bytes)?.text ?? "");
  // The limit may fall inside a character.
  const text = stats.size > MAX_BYTES ? decoded.replace(/\uFFFD$/, "") : decoded;
  return { stamp: stampOf(stats), location, text: text.trim() === "" ? "" : text };
}
