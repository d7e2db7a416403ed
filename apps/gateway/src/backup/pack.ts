// Turns live files into the blocks of a tar. Each checksum is of the very bytes that were packed.
import { createHash } from "node:crypto";
import { closeSync, constants, fstatSync, openSync, readSync, realpathSync, type Stats } from "node:fs";
import { Header, type HeaderData, Pax } from "tar";
import { HOME_PREFIX, type Manifest, Tally } from "./format.ts";
import { type Source, unlessGone, type Warn } from "./sources.ts";

const BLOCK_BYTES = 512;
/** A file up to this size is read in one piece, and so can be read again if it changed meanwhile. */
const PIECE_BYTES = 8 * 2 ** 20;
const MAX_READS = 5;

export class Packer {
  readonly entries: Manifest["entries"] = [];
  readonly tally = new Tally();
  readonly #warn: Warn;

  constructor(warn: Warn) {
    this.#warn = warn;
  }

  *json(path: string, value: unknown): Generator<Buffer> {
    const bytes = Buffer.from(`${JSON.stringify(value)}\n`);
    yield header({ path, type: "File", size: bytes.length, mode: 0o600, mtime: new Date() });
    yield Buffer.concat([bytes, padding(bytes.length)]);
  }

  *add(source: Source): Generator<Buffer> {
    if (source.kind === "file") return yield* this.#file(source.path, source.file);
    const { path, stats } = source;
    const linkpath = source.kind === "link" ? source.target : undefined;
    this.tally.add(0);
    this.entries.push([path, linkpath ? `link:${linkpath}` : "folder"]);
    yield header({ ...about(path, stats), type: linkpath ? "SymbolicLink" : "Directory", size: 0, linkpath });
  }

  *#file(path: string, file: string): Generator<Buffer> {
    const descriptor = unlessGone(() =>
      openSync(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK),
    );
    if (descriptor === undefined) return;
    try {
      // A folder on the way may have become a link since it was listed.
      if (!fstatSync(descriptor).isFile() || unlessGone(() => realpathSync.native(file)) !== file) return;
      const { stats, first } = readSettled(descriptor);
      let isSteady = !hasChanged(descriptor, stats);
      const hash = createHash("sha256").update(first);
      this.tally.add(stats.size);
      yield Buffer.concat([header({ ...about(path, stats), type: "File", size: stats.size }), first]);
      for (let at = first.length; at < stats.size; at += PIECE_BYTES) {
        const piece = readPiece(descriptor, at, stats.size);
        isSteady &&= !hasChanged(descriptor, stats);
        hash.update(piece);
        yield piece;
      }
      yield padding(stats.size);
      this.entries.push([path, `sha256:${hash.digest("hex")}`]);
      if (!isSteady) this.#warn(`${file} kept changing while it was read, so its copy may mix two versions.`);
    } finally {
      closeSync(descriptor);
    }
  }
}

export function endOfArchive(): Buffer {
  return Buffer.alloc(2 * BLOCK_BYTES);
}

function readSettled(descriptor: number): { stats: Stats; first: Buffer } {
  for (let reads = 1; ; reads += 1) {
    const stats = fstatSync(descriptor);
    const first = readPiece(descriptor, 0, stats.size);
    if (reads === MAX_READS || !hasChanged(descriptor, stats)) return { stats, first };
  }
}

/** The header has promised a size, so zeros stand for what a shrinking file no longer has. */
function readPiece(descriptor: number, at: number, size: number): Buffer {
  const piece = Buffer.alloc(Math.min(PIECE_BYTES, size - at));
  let filled = 0;
  while (filled < piece.length) {
    const count = readSync(descriptor, piece, filled, piece.length - filled, at + filled);
    if (count === 0) break;
    filled += count;
  }
  return piece;
}

function hasChanged(descriptor: number, before: Stats): boolean {
  const { size, mtimeMs } = fstatSync(descriptor);
  return size !== before.size || mtimeMs !== before.mtimeMs;
}

function about(path: string, { mode, mtime }: Stats): HeaderData {
  return { path: HOME_PREFIX + path, mode: mode & 0o777, mtime };
}

function header(data: HeaderData): Buffer {
  const block = Buffer.alloc(BLOCK_BYTES);
  const needsPax = new Header({ uid: 0, gid: 0, ...data }).encode(block);
  return needsPax ? Buffer.concat([new Pax(data).encode(), block]) : block;
}

function padding(size: number): Buffer {
  return Buffer.alloc((BLOCK_BYTES - (size % BLOCK_BYTES)) % BLOCK_BYTES);
}
