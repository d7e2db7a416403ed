// One folder of agent files, which is looked at no more than once a second. A file is read again only when it changes.
import { readdirSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { type Diagnostic, errorMessage } from "@switchyard/protocol";
import { type FileReading, readDefinition, warning } from "./definition.ts";
import { WHOLE_FILE } from "./fields.ts";

const FRESH_MS = 1000;
const MAX_ENTRIES = 1000;
const MAX_DEPTH = 4;

const AGENT_FILE = /\.(md|markdown|toml)$/i;
/** What comes along with a collection that was cloned or unpacked. */
const CLUTTER = /^([.~#]|node_modules$|__MACOSX$|(readme|license|changelog|contributing|claude|agents)\.md$)/i;

interface Scan {
  /** For each file, what tells its versions apart. */
  stamps: Map<string, string>;
  problems: Diagnostic[];
  /** By device and inode, since a link may lead back. */
  seenFolders: Set<string>;
  entriesLeft: number;
}

export class SpecialistFolder {
  readonly #path: string;
  #lookedAt = -Infinity;
  #fingerprint = "";
  #files = new Map<string, { stamp: string; reading: FileReading }>();
  #readings: readonly FileReading[] = [];

  constructor(path: string) {
    this.#path = path;
  }

  /** The same array for as long as nothing has changed. */
  read(): readonly FileReading[] {
    const now = performance.now();
    if (now - this.#lookedAt < FRESH_MS) return this.#readings;
    this.#lookedAt = now;

    const { stamps, problems } = scanFolder(this.#path);
    const fingerprint = JSON.stringify([...stamps, ...problems]);
    if (fingerprint === this.#fingerprint) return this.#readings;
    this.#fingerprint = fingerprint;

    const earlier = this.#files;
    this.#files = new Map();
    for (const [file, stamp] of stamps) {
      const known = earlier.get(file);
      this.#files.set(file, known?.stamp === stamp ? known : { stamp, reading: readDefinition(file) });
    }
    this.#readings = [{ problems }, ...[...this.#files.values()].map(({ reading }) => reading)];
    return this.#readings;
  }
}

function scanFolder(folder: string): Scan {
  const scan: Scan = { stamps: new Map(), problems: [], seenFolders: new Set(), entriesLeft: MAX_ENTRIES };
  visit(folder, 0, scan);
  if (scan.entriesLeft < 0) {
    const message = `Only the first ${MAX_ENTRIES} files and folders in here are looked at.`;
    scan.problems.push(warning(folder, WHOLE_FILE, message, "Keep only agent files in it."));
  }
  return scan;
}

function visit(path: string, depth: number, scan: Scan): void {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats?.isDirectory()) {
      enter(path, stats, depth, scan);
    } else if (depth > 0 && AGENT_FILE.test(path)) {
      scan.stamps.set(path, `${stats?.ino} ${stats?.size} ${stats?.ctimeMs}`);
    } else if (depth === 0 && stats) {
      scan.problems.push(
        warning(path, WHOLE_FILE, "This is not a folder.", "Put agent files into a folder, and name that."),
      );
    }
  } catch (error) {
    const message = `This cannot be read: ${errorMessage(error)}.`;
    scan.problems.push(warning(path, WHOLE_FILE, message, "Check its path, owner and permissions."));
  }
}

function enter(folder: string, { dev, ino }: Stats, depth: number, scan: Scan): void {
  if (scan.seenFolders.has(`${dev} ${ino}`)) return;
  scan.seenFolders.add(`${dev} ${ino}`);
  if (depth > MAX_DEPTH) {
    const message = `Folders more than ${MAX_DEPTH} deep are not read.`;
    scan.problems.push(warning(folder, WHOLE_FILE, message, "Move its agent files further up."));
    return;
  }
  for (const name of readdirSync(folder).sort()) {
    if (CLUTTER.test(name)) continue;
    if (--scan.entriesLeft < 0) return;
    visit(join(folder, name), depth + 1, scan);
  }
}
