// Where a path really leads, also when its end does not exist yet.
import { existsSync, lstatSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";

const MAX_LINKS = 40;

/** The path itself, then each folder above it. */
export function ancestorsOf(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [path] : [path, ...ancestorsOf(parent)];
}

/** Follows links as far as they go, including one whose target is missing. */
export function realLocation(path: string, linksLeft = MAX_LINKS): string {
  if (existsSync(path)) return realpathSync.native(path);
  if (dirname(path) === path) return path;
  const parent = realLocation(dirname(path), linksLeft);
  const target = linksLeft > 0 ? linkTarget(path) : undefined;
  return target === undefined ? join(parent, basename(path)) : realLocation(resolve(parent, target), linksLeft - 1);
}

function linkTarget(path: string): string | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? readlinkSync(path) : undefined;
  } catch {
    // Whoever uses the path reports why it cannot be reached.
    return undefined;
  }
}

/** Whether `path` is `folder` or lies inside it, with links followed. */
export function isWithin(path: string, folder: string): boolean {
  return ancestorsOf(realLocation(path)).includes(realLocation(folder));
}
