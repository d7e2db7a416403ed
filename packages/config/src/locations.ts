// Where a path really leads, also when its end does not exist yet.
import { existsSync, lstatSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";

const MAX_LINKS = 40;
/** Elsewhere, the real path also settles the letter case of a name that is no link. */
const ONLY_LINKS_DIFFER = process.platform === "linux";

interface Location {
  /** With links followed. */
  location: string;
  exists: boolean;
  /** No folder can be there: a file is, or it cannot be reached. */
  isObstructed: boolean;
}

export type Locator = (path: string) => Location;

/** The path itself, then each folder above it. */
export function ancestorsOf(path: string): string[] {
  const ancestors = [path];
  for (let parent = dirname(path); parent !== ancestors.at(-1); parent = dirname(parent)) ancestors.push(parent);
  return ancestors;
}

/** Follows links as far as they go, including one whose target is missing. */
export function realLocation(path: string, linksLeft = MAX_LINKS): string {
  if (existsSync(path)) return realpathSync.native(path);
  if (dirname(path) === path) return path;
  const parent = realLocation(dirname(path), linksLeft);
  const target = linksLeft > 0 ? linkTarget(path) : undefined;
  return target === undefined ? join(parent, basename(path)) : realLocation(resolve(parent, target), linksLeft - 1);
}

/** `realLocation` for many paths at one moment. It looks at each folder once, and at nothing below a missing one. */
export function createLocator(): Locator {
  const known = new Map<string, Location>();
  function locate(path: string): Location {
    const found = known.get(path) ?? look(path);
    known.set(path, found);
    return found;
  }
  function look(path: string): Location {
    const folder = dirname(path);
    if (folder === path) return { location: path, exists: true, isObstructed: false };
    const parent = locate(folder);
    const entry = parent.location === folder ? path : join(parent.location, basename(path));
    return parent.exists ? inspect(entry) : { location: entry, exists: false, isObstructed: parent.isObstructed };
  }
  return locate;
}

/** For an entry of a folder whose own links have been followed. */
function inspect(entry: string): Location {
  try {
    const own = lstatSync(entry, { throwIfNoEntry: false });
    const isAsNamed = !own || (ONLY_LINKS_DIFFER && !own.isSymbolicLink());
    const stats = isAsNamed ? own : statSync(entry, { throwIfNoEntry: false });
    const location = isAsNamed ? entry : realLocation(entry);
    return { location, exists: stats !== undefined, isObstructed: stats?.isDirectory() === false };
  } catch {
    // Whoever uses the path reports why it cannot be reached.
    return { location: realLocation(entry), exists: false, isObstructed: true };
  }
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
