// Bounds the files that arrive in the workspaces.
import { rm } from "node:fs/promises";
import type { Config } from "@switchyard/config";
import { DAY_MS } from "@switchyard/protocol";
import { type KeptFile, keptFiles } from "@switchyard/tools";
import type { Services } from "../services.ts";

export interface FileCount {
  count: number;
  bytes: number;
}

const MEGABYTE = 1024 * 1024;
/** A message's files are saved before its run is queued. */
const FETCH_MS = 10 * 60 * 1000;

export async function mediaFiles({ agents }: Config): Promise<KeptFile[]> {
  const workspaces = new Set([...agents.values()].map(({ workspace }) => workspace));
  return (await Promise.all([...workspaces].map(keptFiles))).flat();
}

export function countOf(files: readonly KeptFile[]): FileCount {
  return { count: files.length, bytes: files.reduce((sum, { bytes }) => sum + bytes, 0) };
}

export async function pruneMedia({ config, store }: Pick<Services, "config" | "store">): Promise<FileCount> {
  const { days, max, megabytes } = config().retention.media;
  const now = store.now();
  let bytesSoFar = 0;
  const surplus = (await mediaFiles(config()))
    .sort((a, b) => b.changedAt - a.changedAt)
    .filter(({ bytes, changedAt }, rank) => {
      bytesSoFar += bytes;
      return rank >= max || bytesSoFar > megabytes * MEGABYTE || changedAt < now - days * DAY_MS;
    });
  if (surplus.length === 0) return countOf([]);

  const workingSince = new Map<string, number>();
  for (const { origin, createdAt } of await store.read.runs.live()) {
    const key = `${origin.audience.kind}:${origin.audience.id}`;
    workingSince.set(key, Math.min(createdAt, workingSince.get(key) ?? now));
  }
  const unneeded = surplus.filter(
    ({ audience, changedAt }) => changedAt < (workingSince.get(`${audience.kind}:${audience.id}`) ?? now) - FETCH_MS,
  );
  for (const { path } of unneeded) await rm(path, { force: true });
  return countOf(unneeded);
}
