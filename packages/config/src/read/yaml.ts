// Turns a file's text into maps, lists and strings.
//
// Every scalar stays the text that was written. Only the schema knows whether `0123` or a 19-digit id is a number.
import { MAX_NESTING } from "@switchyard/protocol";
import { findTooDeep } from "@switchyard/protocol/yaml-depth";
import {
  type Document,
  type ErrorCode,
  isAlias,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  LineCounter,
  type Node,
  type Pair,
  parseDocument,
  visit,
  type YAMLMap,
} from "yaml";
import { readQuickly } from "./quick-yaml.ts";
import { looseKey, type Path, type Source } from "./source.ts";

export const MAX_ALIASES = 2000;
/** Below this, the parser takes a few milliseconds. */
export const LARGE_FILE_CHARS = 20_000;

export const TOO_DEEP = [
  `Lists and sections nest more than ${MAX_NESTING} levels deep here.`,
  "Check the brackets and the indentation, or flatten the value.",
] as const;

/** A line's indentation, dashes and first key. Text copied from a web page has no-break spaces there. */
const LINE_START = /^[ \u00a0-]*(\w+:\u00a0+)?/gm;

const CHECK_QUOTING =
  'Check the indentation, brackets and quotes here and just above. Put quotes around "${NAME}", and around text that holds ": " or starts with * or @.';

/** The parser's own messages can quote the file, and so a secret. */
const SYNTAX_FAULTS: Partial<Record<ErrorCode, [message: string, remedy: string]>> = {
  TAB_AS_INDENT: ["This line is indented with a tab, which YAML forbids.", "Indent with spaces."],
  MULTIPLE_DOCS: ["A second YAML document starts here.", "Remove the --- line."],
  BAD_INDENT: [
    "The indentation is off, or a bracket is not closed.",
    "Line up keys of one level, and close each [ and {.",
  ],
  MISSING_CHAR: ["A quote, bracket, comma, colon or space is missing.", CHECK_QUOTING],
  BAD_DQ_ESCAPE: ["A backslash in double quotes starts an escape.", "Use single quotes, or write the backslash twice."],
  BAD_ALIAS: ["A bare * or & has a meaning of its own in YAML.", 'Put it in quotes: "*".'],
  TAG_RESOLVE_FAILED: ["A value that starts with ! is a tag in YAML.", "Put the value in quotes."],
};

/** The file's content, which is null if it has none. Undefined after an error. */
export function parseYaml(saved: string, source: Source): unknown {
  const text = withPlainSpaces(saved);
  const quick = text.length > LARGE_FILE_CHARS ? readQuickly(text) : undefined;
  if (!quick) return parseThoroughly(text, source);
  let lines: LineCounter | undefined;
  source.lineOf = (path) => {
    lines ??= countLines(text);
    return lines.linePos(quick.offsetOf(path)).line;
  };
  return quick.content;
}

function countLines(text: string): LineCounter {
  const lines = new LineCounter();
  lines.addNewLine(0);
  for (const { index } of text.matchAll(/\n/g)) lines.addNewLine(index + 1);
  return lines;
}

function parseThoroughly(text: string, source: Source): unknown {
  const tooDeepAt = findTooDeep(text);
  if (tooDeepAt !== undefined) {
    source.error([], ...TOO_DEEP, countLines(text).linePos(tooDeepAt).line);
    return undefined;
  }

  const lines = new LineCounter();
  const document = parseText(text, lines);
  const lineAt = (offset: number): number => Math.max(1, lines.linePos(offset).line);
  const lineOfNode = (node: unknown): number => lineAt(isNode(node) ? (node.range?.[0] ?? 0) : 0);

  const fault = findSyntaxFault(document, text);
  if (fault) {
    source.error([], fault.message, fault.remedy, lineAt(fault.offset));
    return undefined;
  }

  const findNode = createNodeFinder(document);
  source.lineOf = (path) => lineOfNode(findNode(path));
  if (!checkNodes(document, source, lineOfNode)) return undefined;
  try {
    return document.toJS({ mapAsMap: true, maxAliasCount: MAX_ALIASES + 1 });
  } catch {
    const message = `Aliases expand to more than ${MAX_ALIASES} copies, or a << merges something that is not a section.`;
    source.error([], message, "Write the repeated values out.");
    return undefined;
  }
}

/** The parser's tree, in which each node knows its offsets. Undefined if the text has a syntax error, or is too deep. */
export function parseTree(text: string): Document | undefined {
  if (findTooDeep(text) !== undefined) return undefined;
  const document = parseText(text);
  return findSyntaxFault(document, text) ? undefined : document;
}

export function withPlainSpaces(text: string): string {
  if (!text.includes("\u00a0")) return text;
  return text.replace(LINE_START, (start) => start.replaceAll("\u00a0", " "));
}

function parseText(text: string, lineCounter?: LineCounter): Document {
  return parseDocument(text, {
    schema: "failsafe",
    customTags: ["null"],
    merge: true,
    lineCounter,
    prettyErrors: false,
    // The parser's check takes quadratic time, and does not name the key.
    uniqueKeys: false,
  });
}

/** Only one is given, because after a fault the parser is guessing. */
function findSyntaxFault(
  document: Document,
  text: string,
): { message: string; remedy: string; offset: number } | undefined {
  const comment = findSlashComment(document);
  if (comment !== undefined) {
    return { message: "Comments with // or /* are not YAML.", remedy: "Start it with # instead.", offset: comment };
  }
  const fence = text.search(/^```/m);
  if (fence >= 0) {
    return { message: "This line is a Markdown code fence.", remedy: "Remove the ``` lines.", offset: fence };
  }

  // A tag that we do not know would drop part of the value in silence.
  const faults = [...document.errors, ...document.warnings.filter(({ code }) => code === "TAG_RESOLVE_FAILED")];
  const fault = faults.find(({ code }) => code === "TAB_AS_INDENT") ?? faults[0];
  if (!fault) return undefined;

  const [message, remedy] = SYNTAX_FAULTS[fault.code] ?? ["This is not valid YAML.", CHECK_QUOTING];
  return { message, remedy, offset: fault.pos[0] };
}

/** Such a comment can parse without a fault, as part of the key or value that follows it. */
function findSlashComment(document: Document): number | undefined {
  let offset: number | undefined;
  visit(document, {
    Scalar(_, { type, source = "", range }) {
      if (type === "PLAIN" && /^\/[/*]\S*\s/.test(source)) offset ??= range?.[0];
    },
  });
  return offset;
}

/** Reports repeated keys and bad aliases. Returns whether the aliases can be expanded. */
function checkNodes(document: Document, source: Source, lineOfNode: (node: unknown) => number): boolean {
  const anchors = new Set<string>();
  let aliases = 0;
  let isExpandable = true;
  visit(document, {
    Node(_, node, ancestors) {
      if (isMap(node)) {
        for (const [first, again] of repeatedKeys(node)) {
          const path = [...pathThrough([...ancestors, node]), keyOf(again)];
          const message = `This key is already set on line ${lineOfNode(first.key)}.`;
          source.error(path, message, "Merge the two, or remove one.", lineOfNode(again.key));
        }
      }
      if (!isAlias(node)) {
        if (node.anchor) anchors.add(node.anchor);
        return undefined;
      }
      if (anchors.has(node.source) && ++aliases <= MAX_ALIASES) return undefined;
      const [message, remedy] = anchors.has(node.source)
        ? [`The file has more than ${MAX_ALIASES} aliases.`, "Write the repeated values out."]
        : ["A value that starts with * is an alias, and this one has no anchor.", "Put the value in quotes."];
      source.error(pathThrough([...ancestors, node]), message, remedy, lineOfNode(node));
      isExpandable = false;
      return visit.BREAK;
    },
  });
  return isExpandable;
}

function repeatedKeys(map: YAMLMap): [first: Pair, again: Pair][] {
  const seen = new Map<string, Pair>();
  const repeats: [Pair, Pair][] = [];
  for (const pair of map.items) {
    const first = seen.get(keyOf(pair));
    if (first) repeats.push([first, pair]);
    else seen.set(keyOf(pair), pair);
  }
  return repeats;
}

function keyOf(pair: Pair): string {
  return isScalar(pair.key) ? (pair.key.source ?? "") : "?";
}

/** The path of the last node in a chain that starts at the document. */
function pathThrough(chain: readonly (Document | Node | Pair)[]): Path {
  return chain.flatMap((node, depth): Path => {
    if (isPair(node)) return [keyOf(node)];
    const next = chain[depth + 1];
    return isSeq(node) && next ? [node.items.indexOf(next)] : [];
  });
}

/** Finds the node at a path, or the nearest above it that the file has. */
function createNodeFinder(document: Document): (path: Path) => unknown {
  // A file can have a fault in each of a map's thousands of entries.
  const pairsByKey = new WeakMap<YAMLMap, Map<string, Pair>>();
  function pairAt(map: YAMLMap, key: string): Pair | undefined {
    const keyed = (spell: (key: string) => string): [string, Pair][] =>
      map.items.map((pair) => [spell(keyOf(pair)), pair]);
    const pairs = pairsByKey.get(map) ?? new Map([...keyed(looseKey), ...keyed(String)]);
    pairsByKey.set(map, pairs);
    return pairs.get(key) ?? pairs.get(looseKey(key));
  }

  return (path) => {
    let node: unknown = document.contents;
    let found = node;
    for (const part of path) {
      if (isMap(node)) {
        const pair = pairAt(node, String(part));
        found = pair?.key ?? found;
        node = pair?.value;
      } else if (isSeq(node)) {
        node = node.items[Number(part)];
        found = node ?? found;
      }
    }
    return found;
  };
}
