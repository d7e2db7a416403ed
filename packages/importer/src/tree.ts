// Parsed JSON of which nothing is known yet. A value of the wrong kind reads as absent.
import type { Path } from "@switchyard/config";
import { isRecord, nestsTooDeep } from "@switchyard/protocol";

export type Section = Record<string, unknown>;

export function valueAt(root: unknown, ...path: Path): unknown {
  let value = root;
  for (const key of path) {
    if (typeof value !== "object" || value === null || !Object.hasOwn(value, key)) return undefined;
    value = Reflect.get(value, key);
  }
  return value;
}

/** An absent section is an empty one that belongs to nothing. */
export function sectionAt(root: unknown, ...path: Path): Section {
  const value = valueAt(root, ...path);
  return isRecord(value) ? value : {};
}

export function listAt(root: unknown, ...path: Path): unknown[] {
  const value = valueAt(root, ...path);
  return Array.isArray(value) ? value : [];
}

/** Ids are often written as numbers. Blank text is absent. */
export function textAt(root: unknown, ...path: Path): string | undefined {
  const value = valueAt(root, ...path);
  return typeof value === "string" || typeof value === "number" ? String(value).trim() || undefined : undefined;
}

export function numberAt(root: unknown, ...path: Path): number | undefined {
  const value = valueAt(root, ...path);
  return typeof value === "number" ? value : undefined;
}

export function textsAt(root: unknown, ...path: Path): string[] {
  return listAt(root, ...path).flatMap((item) => textAt(item) ?? []);
}

/** The entries of a map whose values are sections. */
export function sectionsAt(root: unknown, ...path: Path): [string, Section][] {
  return Object.entries(sectionAt(root, ...path)).filter((entry): entry is [string, Section] => isRecord(entry[1]));
}

export function ensureSection(root: Section, ...path: string[]): Section {
  return path.reduce((section, key) => {
    const inner = sectionAt(section, key);
    section[key] = inner;
    return inner;
  }, root);
}

/** Removes a key, and gives what it held. */
export function take(section: Section, key: string): unknown {
  const value = valueAt(section, key);
  Reflect.deleteProperty(section, key);
  return value;
}

/** For a cell or a line. Undefined if it is not JSON, or too deep to be walked and stored. */
export function parseJson(text: unknown): unknown {
  try {
    const value: unknown = typeof text === "string" ? JSON.parse(text) : undefined;
    return nestsTooDeep(value) ? undefined : value;
  } catch {
    return undefined;
  }
}
