// Reads a large, ordinary file several times faster than the parser that explains faults.
// That speed is the only reason for a second YAML library.
//
// It judges nothing. Whatever is faulty or unusual is left to that parser, so both give the same content.
import { MAX_NESTING } from "@switchyard/protocol";
import { EVENT_ID, type Event, getScalarValue, parseEvents, SCALAR_STYLE, type ScalarEvent } from "js-yaml";
import { looseKey, type Path } from "./source.ts";

type Collection = Map<string, unknown> | unknown[];

export interface QuickReading {
  content: Map<string, unknown>;
  /** Of the key or item at a path, or of the nearest above it that the file has. */
  offsetOf(path: Path): number;
}

interface Frame {
  collection: Collection;
  /** Where each key or item begins. */
  offsets: number[];
  /** The key whose value comes next. */
  key?: string;
}

/** Tabs among the indentation, code fences and directives. */
const UNUSUAL_LINE = /^([ -]*\t|```|%)/m;
const UNUSUAL_PLAIN_SCALAR = /^(\/[/*]|<<$)/;
const NULL = /^(|~|null|Null|NULL)$/;

export function readQuickly(text: string): QuickReading | undefined {
  if (UNUSUAL_LINE.test(text)) return undefined;
  let events: Event[];
  try {
    events = parseEvents(text, {});
  } catch {
    // The other parser says what is wrong.
    return undefined;
  }
  const offsets = new Map<unknown, number[]>();
  const [content, ...otherDocuments] = buildDocuments(events, text, offsets) ?? [];
  if (!(content instanceof Map) || otherDocuments.length > 0) return undefined;
  return { content, offsetOf: createOffsetFinder(content, offsets) };
}

function buildDocuments(events: Event[], text: string, offsets: Map<unknown, number[]>): unknown[] | undefined {
  const documents: unknown[] = [];
  const outer: Frame[] = [];
  let frame: Frame = { collection: documents, offsets: [] };
  for (const event of events) {
    if (event.type === EVENT_ID.DOCUMENT) continue;
    if (event.type === EVENT_ID.POP) {
      frame = outer.pop() ?? frame;
    } else if (event.type === EVENT_ID.ALIAS || event.anchorStart >= 0 || event.tagStart >= 0) {
      return undefined;
    } else if (event.type === EVENT_ID.SCALAR) {
      const value = scalarOf(event, text);
      if (value === undefined || !add(frame, value, event.valueStart)) return undefined;
    } else {
      const inner: Frame = { collection: event.type === EVENT_ID.MAPPING ? new Map() : [], offsets: [] };
      if (outer.length >= MAX_NESTING || !add(frame, inner.collection, event.start)) return undefined;
      offsets.set(inner.collection, inner.offsets);
      outer.push(frame);
      frame = inner;
    }
  }
  return documents;
}

function scalarOf(event: ScalarEvent, text: string): string | null | undefined {
  const value = getScalarValue(text, event);
  if (event.style !== SCALAR_STYLE.PLAIN) return value;
  if (UNUSUAL_PLAIN_SCALAR.test(value)) return undefined;
  return NULL.test(value) ? null : value;
}

/** False for a key that is repeated, or is no text. */
function add(frame: Frame, value: unknown, offset: number): boolean {
  const { collection, offsets, key } = frame;
  if (Array.isArray(collection)) {
    collection.push(value);
    offsets.push(offset);
  } else if (key !== undefined) {
    collection.set(key, value);
    frame.key = undefined;
  } else {
    if (typeof value !== "string" || collection.has(value)) return false;
    frame.key = value;
    offsets.push(offset);
  }
  return true;
}

function createOffsetFinder(content: Collection, offsets: Map<unknown, number[]>): (path: Path) => number {
  // A file can have a fault in each of a map's thousands of entries.
  const indexes = new Map<unknown, Map<string, [position: number, value: unknown]>>();
  function childOf(node: unknown, part: string | number): [position: number, value: unknown] | undefined {
    if (Array.isArray(node)) return [Number(part), node[Number(part)]];
    if (!(node instanceof Map)) return undefined;
    const keyed = (spell: (key: string) => string): [string, [number, unknown]][] =>
      [...node].map(([key, value], position) => [spell(key), [position, value]]);
    const index = indexes.get(node) ?? new Map([...keyed(looseKey), ...keyed(String)]);
    indexes.set(node, index);
    return index.get(String(part)) ?? index.get(looseKey(String(part)));
  }

  return (path) => {
    let node: unknown = content;
    let found = offsets.get(content)?.[0] ?? 0;
    for (const part of path) {
      const [position = -1, child] = childOf(node, part) ?? [];
      found = Math.max(found, offsets.get(node)?.[position] ?? found);
      node = child;
    }
    return found;
  };
}
