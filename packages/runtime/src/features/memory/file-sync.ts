// Brings an audience's index in line with its memory files. It may be cut off anywhere, and goes on the next time.
import { createHash } from "node:crypto";
import { basename } from "node:path";
import { ToolError } from "@switchyard/agent";
import type { Passage } from "@switchyard/store";
import { type FileContext, listMemoryFiles, readMemoryFile } from "@switchyard/tools";
import type { Services } from "../../services.ts";
import { passagesOf } from "./passages.ts";
import { termsOf } from "./terms.ts";

const PASSAGES_PER_TRANSACTION = 100;
const FILES_AT_ONCE = 8;
/** A file that changed this lately could change again with no trace in its times, so it is read again. */
const SETTLING_MS = 2000;
/** Matches no file's stamp. */
const UNSETTLED = "";

export type SyncServices = Pick<Services, "store" | "redact">;

/** Gives what could not be indexed, and why. Two calls for one scope in one process must not overlap. */
export async function syncFiles(services: SyncServices, scope: string, context: FileContext): Promise<string[]> {
  const { store, redact } = services;
  const stamps = await store.read.memoryIndexOf(scope).stamps();
  const { files, problems } = listMemoryFiles(context);
  const listedAt = Date.now();
  const current = new Map(files.map((file) => [file.path, file]));
  const stale = [
    ...[...stamps.keys()].filter((path) => !current.has(path)),
    ...files.filter(({ path, stamp }) => stamps.get(path) !== stamp).map(({ path }) => path),
  ].sort();

  const update = async (path: string): Promise<void> => {
    const file = current.get(path);
    let text = "";
    let stamp = file && listedAt - file.changedAt > SETTLING_MS ? file.stamp : UNSETTLED;
    try {
      // Masked before it is cut, since half a secret would not be recognised.
      if (file) text = redact(readMemoryFile(context, path));
    } catch (error) {
      if (!(error instanceof ToolError)) throw error;
      problems.push(error.message);
      stamp = UNSETTLED;
    }
    await replacePassages(services, scope, path, text, context.signal);
    await store.transaction((tx) => {
      const index = tx.memoryIndexOf(scope);
      return file ? index.stamp(path, stamp) : index.forgetStamp(path);
    });
  };

  // Files that are updated together share their commits.
  for (const paths of batchesOf(stale, FILES_AT_ONCE)) {
    for (const outcome of await Promise.allSettled(paths.map(update))) {
      if (outcome.status === "rejected") throw outcome.reason;
    }
  }
  // Last of all, so that a renamed file keeps its vectors.
  if (stale.length > 0) await store.transaction((tx) => tx.memoryIndexOf(scope).dropUnusedVectors());
  return problems;
}

async function replacePassages(
  { store }: SyncServices,
  scope: string,
  path: string,
  text: string,
  signal: AbortSignal,
): Promise<void> {
  const keyOf = ({ firstLine, lastLine, digest }: Omit<Passage, "text">): string =>
    `${firstLine}:${lastLine}:${digest}`;
  const passages = passagesOf(text).map((cut) => ({ ...cut, path, digest: digestOf(cut.text) }));
  const missing = new Map(passages.map((passage) => [keyOf(passage), passage]));
  const obsolete: number[] = [];
  for (const stored of await store.read.memoryIndexOf(scope).placesIn(path)) {
    if (!missing.delete(keyOf(stored))) obsolete.push(stored.id);
  }

  // A daily note is found by its date, and any other by its name.
  const title = basename(path).replace(/^(USER|MEMORY)\.md$|\.\w+$/, "");
  for (const changes of batchesOf([...obsolete, ...missing.values()], PASSAGES_PER_TRANSACTION)) {
    signal.throwIfAborted();
    await store.transaction(async (tx) => {
      const index = tx.memoryIndexOf(scope);
      await index.stamp(path, UNSETTLED);
      // Another node may be indexing the same file.
      const present = new Set(store.cluster && (await index.placesIn(path)).map(keyOf));
      for (const change of changes) {
        if (typeof change === "number") await index.remove(change);
        else if (!present.has(keyOf(change))) await index.add(change, termsOf(`${title}\n${change.text}`));
      }
    });
  }
}

function digestOf(text: string): string {
  return createHash("sha256").update(text).digest("base64url");
}

export function* batchesOf<Item>(items: readonly Item[], size: number): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}
