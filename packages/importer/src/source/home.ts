// OpenClaw's folder. Everything here only reads, and notes what was read so that the rest can be named.
import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { type Env, readTextFile } from "@switchyard/config";
import { errorMessage, MAX_NESTING, nestsTooDeep } from "@switchyard/protocol";
import { SqliteCopy } from "@switchyard/store";
import JSON5 from "json5";
import { type Findings, ImportError } from "../report.ts";
import { parseJson } from "../tree.ts";

/** The program has had several names. The newest comes first. */
const NAMES = ["openclaw", "moltbot", "clawdbot", "clawdis"];
const WITHIN_STATE_FOLDER = new RegExp(`(?:^|/)\\.(?:${NAMES.join("|")})(?:-[\\w-]+)?/(.+)$`);

export class SourceHome {
  /** With links followed. */
  readonly folder: string;
  readonly configFile: string;
  readonly findings: Findings;
  /** The files and folders that have been dealt with. */
  readonly used = new Set<string>();
  readonly #userHome: string;
  readonly #databases = new Map<string, SqliteCopy | undefined>();

  constructor(given: string, env: Env, findings: Findings) {
    const file = findConfigFile(resolve(given));
    this.folder = realpathSync(dirname(file));
    this.configFile = join(this.folder, basename(file));
    this.findings = findings;
    this.#userHome = env.HOME ?? dirname(this.folder);
  }

  path(...parts: string[]): string {
    return join(this.folder, ...parts);
  }

  /** How the report names a file. */
  nameOf(file: string): string {
    return isWithin(this.folder, file) ? relative(this.folder, file) || "." : file;
  }

  /** OpenClaw writes absolute paths, which in a home that was copied or moved still name its old place. */
  locate(written: string): string {
    const path = written.replaceAll("\\", "/");
    const underUser = /^~(?:$|\/(.*))/.exec(path);
    const literal = underUser ? join(this.#userHome, underUser[1] ?? "") : resolve(this.folder, written);
    const inner = WITHIN_STATE_FOLDER.exec(path)?.[1];
    const candidates = [inner && this.path(inner), literal, underUser?.[1] && this.path("..", underUser[1])];
    return candidates.find((candidate) => candidate && existsSync(candidate)) || literal;
  }

  /** Sorted. A folder that is missing is empty. */
  list(folder: string): string[] {
    try {
      return isFolder(folder) ? readdirSync(folder).sort() : [];
    } catch (error) {
      this.findings.leave(this.nameOf(folder), `It cannot be read: ${errorMessage(error)}.`);
      return [];
    }
  }

  /** Undefined for a file that is missing, or unreadable, which is reported. */
  text(file: string): string | undefined {
    this.used.add(file);
    const content = readTextFile(file);
    if (content.kind === "unreadable") this.findings.leave(this.nameOf(file), `${content.message} ${content.remedy}`);
    return content.kind === "text" ? content.text : undefined;
  }

  json(file: string): unknown {
    const text = this.text(file);
    try {
      const value = text === undefined ? undefined : (parseJson(text) ?? parseJson5(text));
      if (nestsTooDeep(value)) throw new Error(`it nests more than ${MAX_NESTING} levels deep`);
      return value;
    } catch (error) {
      this.findings.leave(this.nameOf(file), `It is not valid JSON: ${errorMessage(error)}.`);
      return undefined;
    }
  }

  /** The rows of a table, or none if the database or the table is missing. Damage is reported. */
  rows(file: string, table: string, where: Record<string, string> = {}): Record<string, unknown>[] {
    try {
      if (!this.#databases.has(file)) {
        for (const suffix of ["", "-wal", "-shm"]) this.used.add(file + suffix);
        // A database that cannot be opened is tried once.
        this.#databases.set(file, undefined);
        if (existsSync(file)) this.#databases.set(file, new SqliteCopy(file));
      }
      return this.#databases.get(file)?.rows(table, where) ?? [];
    } catch (error) {
      this.findings.leave(this.nameOf(file), `It cannot be read: ${errorMessage(error)}.`);
      return [];
    }
  }

  /** Of the database that all agents share. */
  stateRows(table: string, where?: Record<string, string>): Record<string, unknown>[] {
    return this.rows(this.path("state", "openclaw.sqlite"), table, where);
  }

  close(): void {
    for (const database of this.#databases.values()) database?.close();
  }
}

export function parseJson5(text: string): unknown {
  return JSON5.parse(text, (key, value: unknown) => (key === "__proto__" ? undefined : value));
}

/** True of the folder itself too. */
export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** With links followed as far as the path exists. */
export function realPath(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(realPath(dirname(path)), basename(path));
}

function findConfigFile(given: string): string {
  if (existsSync(given) && !isFolder(given)) return given;
  const folders = [given, ...NAMES.map((name) => join(given, `.${name}`))];
  const found = folders.flatMap((folder) => NAMES.map((name) => join(folder, `${name}.json`))).find(existsSync);
  if (found) return found;
  const cause = existsSync(given) ? `There is no openclaw.json in ${given}.` : `${given} does not exist.`;
  throw new ImportError(`${cause} Name OpenClaw's folder, which is usually ~/.openclaw.`);
}
