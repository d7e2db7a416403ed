// Sets and removes values in the text of a configuration. Each result is read back and compared with what was meant.
import { isDeepStrictEqual } from "node:util";
import { RequestError } from "@switchyard/protocol";
import { isAlias, isMap, isScalar, isSeq, type Pair } from "yaml";
import { formatPath, type Path } from "../read/source.ts";
import { parseTree, withPlainSpaces } from "../read/yaml.ts";
import { applySplices } from "../splices.ts";
import { type Collection, Splicer } from "./splice.ts";

/** How far a path leads into the file. */
interface Place {
  parent: Collection;
  /** Of the item in `parent`, or -1 if it lacks one. */
  index: number;
  /** The position in the path of that item's key. */
  depth: number;
  owner: Pair | undefined;
}

/** Sections on the way are made as needed, and the position after a list's end adds to it. */
export function setIn(text: string, path: Path, value: unknown): string {
  const root = rootOf(text);
  const { parent, index, depth, owner } = locate(root, path);
  const [key = "", ...below] = path.slice(depth);
  const old = childAt(parent, index);
  if (below.length > 0 && isScalar(old) && old.value !== null) {
    const above = formatPath(path.slice(0, depth + 1));
    throw new RequestError("bad_request", `${above} holds a single value. Set all of ${above} anew.`);
  }
  const isMerged = isMap(parent) && parent.items.some((pair) => keyOf(pair) === "<<");
  if (isMerged && index < 0 && below.length > 0) throw sharedValue(path.slice(0, depth));

  const nested = below.reduceRight((inner, part) => (typeof part === "number" ? [inner] : { [part]: inner }), value);
  const splicer = new Splicer(text);
  const splices = index < 0 ? splicer.add(parent, key, nested, owner) : splicer.replace(parent, index, nested);
  const expected = outline(root, (collection, items) => {
    if (collection !== parent) return items;
    const item: Item = [isMap(parent) ? (items[index]?.[0] ?? String(key)) : "-", outlineOfValue(nested)];
    return index < 0 ? [...items, item] : items.with(index, item);
  });
  return verified(applySplices(text, splices), expected, path);
}

/** Paths that the file lacks are passed over. None may lie inside another. */
export function removeFrom(text: string, paths: readonly Path[]): string {
  const root = rootOf(text);
  const removals = new Map<unknown, Place & { indexes: Set<number> }>();
  for (const path of paths) {
    const place = locate(root, path);
    if (place.index < 0 || place.depth < path.length - 1) continue;
    const removal = removals.get(place.parent) ?? { ...place, indexes: new Set() };
    removal.indexes.add(place.index);
    removals.set(place.parent, removal);
  }
  const splicer = new Splicer(text);
  const splices = [...removals.values()].flatMap(({ parent, indexes, owner }) => {
    const inOrder = [...indexes].sort((one, other) => one - other);
    return splicer.remove(parent, inOrder, owner);
  });
  const expected = outline(root, (collection, items) =>
    items.filter((_, index) => !removals.get(collection)?.indexes.has(index)),
  );
  return verified(applySplices(text, splices), expected, paths[0] ?? []);
}

/** Whether a key has nothing after it or below it, not even a comment. */
export function isBareKey(text: string, path: Path): boolean {
  const { parent, index, depth } = locate(rootOf(text), path);
  const key = isMap(parent) && !parent.flow && depth === path.length - 1 ? parent.items[index]?.key : undefined;
  if (!isScalar(key) || !key.range) return false;
  const [start, end] = key.range;
  const column = start - (text.lastIndexOf("\n", start) + 1);
  return new RegExp(`^:[ \\t]*\\n(?!\\n*( {${column + 1}}| *-))`).test(text.slice(end));
}

function rootOf(text: string): Collection {
  const root = parseTree(withPlainSpaces(text))?.contents;
  if (isMap(root)) return root;
  throw new RequestError("conflict", "The file is no section of key: value lines. Mend it by hand.");
}

function locate(root: Collection, path: Path): Place {
  let parent = root;
  let owner: Pair | undefined;
  for (let depth = 0; ; depth++) {
    const index = indexIn(parent, path[depth] ?? "");
    const child = childAt(parent, index);
    if (depth >= path.length - 1) return { parent, index, depth, owner };
    if (isAlias(child)) throw sharedValue(path.slice(0, depth + 1));
    if (!isMap(child) && !isSeq(child)) return { parent, index, depth, owner };
    if (isSeq(child) !== (typeof path[depth + 1] === "number")) {
      const above = formatPath(path.slice(0, depth + 1));
      throw new RequestError("bad_request", `${above} is ${isSeq(child) ? "a" : "no"} list. Set all of it anew.`);
    }
    owner = isMap(parent) && !parent.flow ? parent.items[index] : undefined;
    parent = child;
  }
}

function indexIn(parent: Collection, key: string | number): number {
  if (isSeq(parent)) return Number(key) < parent.items.length ? Number(key) : -1;
  const keys = parent.items.map(keyOf);
  const exact = keys.indexOf(String(key));
  return exact >= 0 ? exact : keys.findIndex((each) => each.toLowerCase() === String(key).toLowerCase());
}

function childAt(parent: Collection, index: number): unknown {
  return isMap(parent) ? parent.items[index]?.value : parent.items[index];
}

function keyOf({ key }: Pair): string {
  return isScalar(key) ? (key.source ?? "") : "?";
}

function sharedValue(path: Path): RequestError {
  const message = `${formatPath(path)} takes its values from an alias, which other keys may share. Edit the file by hand.`;
  return new RequestError("conflict", message);
}

/** The content with aliases unexpanded, in which an empty collection is the same as nothing. */
type Outline = string | null | Item[];
type Item = [key: string, value: Outline];

function outline(node: unknown, change: (collection: Collection, items: Item[]) => Item[]): Outline {
  if (isAlias(node)) return `*${node.source}`;
  if (!isMap(node) && !isSeq(node)) return isScalar(node) && typeof node.value === "string" ? node.value : null;
  const items: Item[] = isMap(node)
    ? node.items.map((pair) => [keyOf(pair), outline(pair.value, change)])
    : node.items.map((item) => ["-", outline(item, change)]);
  const changed = change(node, items);
  return changed.length > 0 ? changed : null;
}

function outlineOfValue(value: unknown): Outline {
  if (value === null || value === undefined) return null;
  if (typeof value !== "object") return typeof value === "string" ? value : JSON.stringify(value);
  const items = Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .map(([key, item]): Item => [Array.isArray(value) ? "-" : key, outlineOfValue(item)]);
  return items.length > 0 ? items : null;
}

function verified(text: string, expected: Outline, path: Path): string {
  const document = parseTree(withPlainSpaces(text));
  const actual = document && outline(document.contents, (_, items) => items);
  if (isDeepStrictEqual(actual, expected)) return text;
  const message = `The layout around ${formatPath(path)} is one that cannot be changed safely. Edit the file by hand.`;
  throw new RequestError("conflict", message);
}
