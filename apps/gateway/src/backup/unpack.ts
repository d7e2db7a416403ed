// Reads an archive that may hold anything. It makes only plain files and folders, and leaves the links to its caller,
// so nothing is ever written through one.
import { createHash } from "node:crypto";
import { closeSync, createReadStream, futimesSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { errorCode, errorMessage } from "@switchyard/protocol";
import { Parser, type ReadEntry } from "tar";
import * as z from "zod";
import {
  BackupError,
  FORMAT,
  HOME_PREFIX,
  isPlainPath,
  LABEL_NAME,
  type Label,
  labelSchema,
  MANIFEST_NAME,
  MAX_MANIFEST_BYTES,
  type Manifest,
  manifestSchema,
  type Progress,
  staysInside,
  Tally,
} from "./format.ts";
import { isLocalName } from "./sources.ts";

export function damaged(reason: string): BackupError {
  return new BackupError(`The backup is damaged or was altered: ${reason}. Use another copy of it.`);
}

export class Unpacker {
  label: Label | undefined;
  manifest: Manifest | undefined;
  /** By path, in the manifest's words. */
  readonly found = new Map<string, string>();
  readonly links = new Map<string, string>();
  readonly tally = new Tally();
  readonly #folder: string;
  readonly #isWanted: (path: string) => boolean;
  #descriptor: number | undefined;

  /** Every entry is checked, and those that are wanted are written into `folder`. */
  constructor(folder: string, isWanted: (path: string) => boolean) {
    this.#folder = folder;
    this.#isWanted = isWanted;
  }

  /** The parser works within each `write`, so whatever a listener throws ends the reading. */
  async read(file: string, { signal, report }: Progress): Promise<void> {
    const parser = new Parser({ strict: true });
    parser.on("entry", (entry: ReadEntry) => {
      report(entry.path);
      this.#take(entry);
    });
    parser.on("ignoredEntry", (entry: ReadEntry) => this.#take(entry));
    let failure: unknown;
    const parse = async (chunks: AsyncIterable<Buffer>): Promise<void> => {
      for await (const chunk of chunks) {
        try {
          parser.write(chunk);
        } catch (error) {
          // The pipeline would report only that its streams were cut off.
          failure = error;
          throw error;
        }
      }
    };
    try {
      await pipeline(createReadStream(file), createGunzip(), parse, { signal });
    } catch (error) {
      const cause = failure ?? error;
      throw /^(Z|TAR)_/.test(errorCode(cause) ?? "") ? damaged(errorMessage(cause)) : cause;
    } finally {
      this.#closeFile();
    }
  }

  #take(entry: ReadEntry): void {
    if (this.manifest) throw damaged(`${entry.path} follows the manifest`);
    if (!this.label && entry.path === LABEL_NAME) return readJson(entry, (json) => this.#takeLabel(json));
    if (entry.path === MANIFEST_NAME) {
      return readJson(entry, (json) => {
        this.manifest = conform(manifestSchema, json, MANIFEST_NAME);
      });
    }
    const path = this.#placeOf(entry);
    this.tally.add(entry.size);
    if (entry.type === "File") return this.#takeFile(entry, path);
    if (entry.type === "SymbolicLink") this.#takeLink(path, entry.linkpath ?? "");
    else if (entry.type === "Directory") this.#takeFolder(path, entry.mode);
    else throw damaged(`${entry.path} is not a file, a folder or a symbolic link`);
    entry.resume();
  }

  #takeLabel(json: unknown): void {
    const { format } = conform(z.object({ format: z.number() }), json, LABEL_NAME);
    if (format > FORMAT) {
      throw new BackupError(`The backup has format ${format}, from a newer Switchyard. Upgrade this program first.`);
    }
    this.label = conform(labelSchema, json, LABEL_NAME);
  }

  #placeOf(entry: ReadEntry): string {
    const path = entry.path.slice(HOME_PREFIX.length).replace(/\/$/, "");
    if (!entry.path.startsWith(HOME_PREFIX) || !isPlainPath(path)) throw damaged(`${entry.path} leaves the home`);
    // In lower case, as a disk that ignores case would see it.
    if (isLocalName(path.replace(/\/.*/s, "").toLowerCase())) throw damaged(`${path} has no place in a backup`);
    if (this.found.has(path)) throw damaged(`${path} is in it twice`);
    if (path.includes("/") && this.found.get(dirname(path)) !== "folder") throw damaged(`${path} is in no folder`);
    return path;
  }

  #takeLink(path: string, target: string): void {
    if (!staysInside(path, target)) throw damaged(`the link ${path} leaves the home, for ${target}`);
    this.found.set(path, `link:${target}`);
    this.links.set(path, target);
  }

  #takeFolder(path: string, mode = 0): void {
    this.found.set(path, "folder");
    if (this.#isWanted(path)) mkdirSync(join(this.#folder, path), { mode: (mode & 0o755) | 0o700 });
  }

  #takeFile(entry: ReadEntry, path: string): void {
    const { mode = 0, mtime = new Date() } = entry;
    const hash = createHash("sha256");
    if (this.#isWanted(path)) {
      // The files at the top hold the secrets and the conversations.
      const allowed = path.includes("/") ? 0o755 : 0o700;
      this.#descriptor = openSync(join(this.#folder, path), "wx", (mode & allowed) | 0o400);
    }
    entry.on("end", () => {
      if (this.#descriptor !== undefined) futimesSync(this.#descriptor, mtime, mtime);
      this.#closeFile();
      this.found.set(path, `sha256:${hash.digest("hex")}`);
    });
    entry.on("data", (chunk) => {
      hash.update(chunk);
      if (this.#descriptor !== undefined) writeFileSync(this.#descriptor, chunk);
    });
  }

  #closeFile(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }
}

function readJson(entry: ReadEntry, take: (json: unknown) => void): void {
  if (entry.size > MAX_MANIFEST_BYTES) throw damaged(`${entry.path} is too large`);
  const chunks: Buffer[] = [];
  entry.on("end", () => take(parseJson(Buffer.concat(chunks).toString(), entry.path)));
  entry.on("data", (chunk) => void chunks.push(chunk));
}

function parseJson(text: string, name: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw damaged(`${name} is not JSON`);
  }
}

function conform<Value>(schema: z.ZodType<Value>, json: unknown, name: string): Value {
  const parsed = schema.safeParse(json);
  if (!parsed.success) throw damaged(`${name} lacks some of its fields`);
  return parsed.data;
}
