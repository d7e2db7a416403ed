// The work of `find` and `grep`: a walk that ends at a number of results, a size of output or a time.
import { posix } from "node:path";
import { setImmediate } from "node:timers/promises";
import { ToolError } from "@switchyard/agent";
import { clip, errorMessage } from "@switchyard/protocol";
import picomatch from "picomatch";
import { attempt, readWhole } from "./disk.ts";
import { fitting, pageChars, withNotes } from "./listing.ts";
import { type FileContext, locateFor } from "./locate.ts";
import { type Match, Matcher } from "./matcher.ts";
import { decodeText, withPlainNewlines } from "./text.ts";
import { type Entry, entryAt, Walk, withSlash } from "./walk.ts";

const TIME_LIMIT_MS = 20_000;
const MAX_LINE_CHARS = 400;
/** Of a longer line, this much is shown ahead of the match. */
const LEAD_CHARS = 100;

interface Query {
  path: string;
  glob?: string;
  limit: number;
}

interface GrepQuery extends Query {
  pattern: string;
  ignoreCase?: boolean;
  literal?: boolean;
  context?: number;
}

export function findPaths(context: FileContext, query: Query, timeLimitMs = TIME_LIMIT_MS): Promise<string> {
  const search = new Search(context, query, timeLimitMs);
  return search.collect(async (entry) => [[withSlash(entry.path, entry)]]);
}

export function findLines(context: FileContext, query: GrepQuery, timeLimitMs = TIME_LIMIT_MS): Promise<string> {
  const pattern = linePattern(query);
  const search = new Search(context, query, timeLimitMs);
  return search.collect(async (entry, matcher) => {
    const text = entry.isFolder ? undefined : search.textOf(entry);
    if (!text) return [];
    const matches = await matcher.match({ pattern, text, separator: "\n", limit: query.limit + 1 });
    return matches.length === 0 ? [] : excerpts(entry.path, text.split("\n"), matches, query.context ?? 0);
  });
}

/** Gives the results in one entry, each as its lines of output. */
type Look = (entry: Entry, matcher: Matcher) => Promise<string[][]>;

class Search {
  readonly #context: FileContext;
  readonly #start: Entry;
  readonly #glob: RegExp | undefined;
  readonly #limit: number;
  readonly #signal: AbortSignal;
  readonly #deadline: AbortSignal;
  readonly #walk: Walk;
  readonly #lines: string[] = [];
  #charsLeft: number;

  constructor(context: FileContext, { path, glob, limit }: Query, timeLimitMs: number) {
    this.#context = context;
    this.#start = entryAt(context, path);
    this.#glob = glob ? globPattern(glob) : undefined;
    this.#limit = limit;
    this.#deadline = AbortSignal.timeout(timeLimitMs);
    this.#signal = AbortSignal.any([context.signal, this.#deadline]);
    this.#walk = new Walk(context, this.#signal);
    this.#charsLeft = pageChars(context.maxResultChars);
  }

  async collect(look: Look): Promise<string> {
    const matcher = new Matcher(this.#signal);
    try {
      return this.#report(await this.#gather(look, matcher));
    } catch (error) {
      this.#context.signal.throwIfAborted();
      if (!this.#deadline.aborted) throw error;
      return this.#report("The search ran out of time, so there may be more. Simplify the pattern or narrow the path.");
    } finally {
      await matcher.close();
    }
  }

  /** Nothing for a file that is not text. One that the call named itself is refused with the cause. */
  textOf(entry: Entry): string | undefined {
    const isNamed = entry === this.#start;
    try {
      // The file may have become a link since its folder was listed.
      const { realPath } = locateFor(this.#context, entry.realPath, "read");
      const file = decodeText(attempt(`search ${entry.path}`, () => readWhole(realPath)));
      if (!file && isNamed) throw new ToolError(`Cannot search ${entry.path}: it is a binary file. Name a text file.`);
      return file && withPlainNewlines(file.text).replace(/\n$/, "");
    } catch (error) {
      if (isNamed || !(error instanceof ToolError)) throw error;
      this.#walk.unreadable.push(entry.path);
      return undefined;
    }
  }

  /** Gives the reason if it stopped early. */
  async #gather(look: Look, matcher: Matcher): Promise<string | undefined> {
    let count = 0;
    for await (const entries of this.#start.isFolder ? this.#walk.below(this.#start) : [[this.#start]]) {
      for (const entry of await this.#selected(entries, matcher)) {
        for (const lines of await look(entry, matcher)) {
          if (count === this.#limit) return `There are more than these ${count}. Raise limit or narrow the search.`;
          if (!this.#add(lines)) return "There are more than fit here. Narrow the search.";
          count += 1;
        }
        // Files that are not text give the matcher nothing, so nothing else would let other work in.
        await setImmediate(undefined, { signal: this.#signal });
      }
    }
    return undefined;
  }

  async #selected(entries: Entry[], matcher: Matcher): Promise<Entry[]> {
    if (!this.#glob || entries.length === 0) return entries;
    const base = this.#start.isFolder ? this.#start.path : posix.dirname(`./${this.#start.path}`).slice(2);
    const text = entries.map(({ path }) => path.slice(base === "" ? 0 : base.length + 1)).join("\0");
    const matches = await matcher.match({ pattern: this.#glob, text, separator: "\0", limit: entries.length });
    return matches.flatMap(({ index }) => entries[index] ?? []);
  }

  /** False unless all of them fit. */
  #add(lines: string[]): boolean {
    const shown = fitting(lines, this.#charsLeft);
    this.#lines.push(...shown);
    for (const line of shown) this.#charsLeft -= line.length + 1;
    return shown.length === lines.length;
  }

  #report(stop: string | undefined): string {
    const { unreadable } = this.#walk;
    const notes = stop ? [stop] : [];
    if (!stop && this.#lines.length === 0) notes.push("Nothing matches.");
    if (unreadable.length > 0) notes.push(`Not searched, being too large or unreadable: ${unreadable.join(", ")}`);
    return withNotes(this.#lines, notes);
  }
}

/** A glob without a slash names a file at any depth. */
function globPattern(glob: string): RegExp {
  if (glob.startsWith("/") || glob.startsWith("../")) {
    throw new ToolError("A glob is matched below path. Put the folder in path, and write a glob such as **/*.md.");
  }
  const [, negation = "", rest = ""] = /^(!(?!\())?(.*?)\/?$/s.exec(glob) ?? [];
  return picomatch.makeRe(negation + (rest.includes("/") ? rest : `**/${rest}`), { dot: true, posix: true });
}

function linePattern({ pattern, literal, ignoreCase }: GrepQuery): RegExp {
  const source = literal ? pattern.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&") : pattern;
  // Unicode mode refuses harmless escapes such as \-, but \p{…} needs it.
  const flags = (ignoreCase ? "i" : "") + (!literal && /\\[pPu]\{/.test(pattern) ? "u" : "");
  try {
    return new RegExp(source, flags);
  } catch (error) {
    throw new ToolError(`${errorMessage(error)}. Use JavaScript's syntax, or set literal to search for the very text.`);
  }
}

/** In grep's form: `path:12: text` for a match and `path-11- text` around it. No line comes twice. */
function excerpts(path: string, lines: string[], matches: Match[], around: number): string[][] {
  let next = 0;
  return matches.map(({ index, position }, number) => {
    const first = Math.max(next, index - around);
    next = Math.min(index + around + 1, matches[number + 1]?.index ?? lines.length);
    return lines.slice(first, next).map((line, step) => {
      const lineNumber = first + step + 1;
      if (first + step === index) return `${path}:${lineNumber}: ${aroundMatch(line, position)}`;
      return `${path}-${lineNumber}- ${clip(line, MAX_LINE_CHARS)}`;
    });
  });
}

function aroundMatch(line: string, position: number): string {
  const start = line.length > MAX_LINE_CHARS ? Math.max(0, position - LEAD_CHARS) : 0;
  const shown = clip(line.slice(start), MAX_LINE_CHARS).toWellFormed();
  return start === 0 ? shown : `[from column ${start + 1}] ${shown}`;
}
