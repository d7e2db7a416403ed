// Reads keys and values line by line, for what no parser will read: comments, and files with syntax errors.
// A commented-out line is read as if its # were gone, so it has the place that it would have in the document.
import { isNamedEntry, isOurSecretKey, isSecretKey } from "./names.ts";
import type { Region } from "./region.ts";

/** Indentation, comment marks and list dashes. */
const LINE_START = /^(\s*)((?:#+|\/\/) ?)?([\s#]*(?:-\s+)*)/;
const KEY_OR_BRACE = /(?<![\w.-])([\w.-]{1,100})["']?[ \t]{0,40}[:=](?!\/\/)\s*|[{}]/g;
const QUOTED = /^(?:"(?:\\.|[^"\\])*"|'(?:''|[^'])*')(?=\s*(?:[,}\]]|$)|\s+#)/;
const BLOCK_HEADER = /^[|>][\d+-]{0,2}(\s+#.*|\s*)$/;
const MAX_DEPTH = 100;

interface Level {
  indent: number;
  key: string;
  isSecret: boolean;
  isComment: boolean;
  /** What deeper lines are: its keys, more of its text, or after a value on its own line perhaps a slip. */
  holds: "keys" | "text" | "value";
}

interface Line {
  text: string;
  offset: number;
  origin: Region["origin"];
  /** Names that are defined with &, and those of them that a secret key refers to. */
  anchors: { all: Set<string>; secret: Set<string> };
}

/** For each line, its secret values and then the line as a whole. */
export function lineRegions(text: string, origin: Region["origin"]): Region[] {
  const anchors = findAnchors(text);
  const regions: Region[] = [];
  let live: Level[] = [];
  let withComments: Level[] = [];
  for (const { 0: whole, index } of text.matchAll(/[^\r\n]+/g)) {
    const [start = "", before = "", mark = "", after = ""] = LINE_START.exec(whole) ?? [];
    const line: Line = { text: whole.slice(start.length), offset: index + start.length, origin, anchors };
    if (!line.text) continue;

    const indent = before.length + after.length;
    const isComment = mark !== "";
    const outer = (isComment ? withComments : live).filter((level) => level.indent < indent).slice(0, MAX_DEPTH);
    const above = outer.at(-1);
    if (above?.isSecret && above.holds === "text") {
      const from = above.isComment ? before.length + mark.length : 0;
      const places = [outer.map(({ key }) => key)];
      regions.push({ start: index + from, end: index + whole.length, places, isSecret: true, quote: "", origin });
      continue;
    }

    const [, key, value = ""] = /^["']?([\w.*-]+)["']?\s*:(?:\s+|$)(.*)/.exec(line.text) ?? [];
    const parents = outer.filter((level) => level.holds !== "value" || (!key && level.isComment === isComment));
    const found = readLine(line, parents, key, isComment);
    for (const region of found) regions.push(region);

    const leavesQuoteOpen = found.some(({ quote, end }) => quote && end === index + whole.length);
    if (key === undefined && !leavesQuoteOpen) continue;
    const parent = parents.at(-1);
    const isNamedSecret = !isNamedEntry(parent?.key) && isSecretKey(key ?? "", parent?.key);
    const isSecret = leavesQuoteOpen || isNamedSecret || Boolean(parent?.isSecret);
    const holds = leavesQuoteOpen ? "text" : whatFollows(value);
    // A quote that opens on the line below its key goes on at its own depth.
    const levelIndent = key === undefined && parent?.isSecret ? parent.indent : indent;
    withComments = [...parents, { indent: levelIndent, key: key ?? "", isSecret, isComment, holds }];
    if (!isComment) live = withComments;
  }
  return regions;
}

function whatFollows(value: string): Level["holds"] {
  if (BLOCK_HEADER.test(value)) return "text";
  return /^([{[]?\s*(#.*)?|&\S+\s*)$/.test(value) ? "keys" : "value";
}

function readLine(line: Line, parents: Level[], firstKey: string | undefined, isComment: boolean): Region[] {
  const { text, offset, origin } = line;
  const path = parents.map(({ key }) => key);
  const place = firstKey === undefined ? path : [...path, firstKey];
  const whole: Region = {
    start: offset,
    end: offset + text.length,
    places: [place],
    isSecret: false,
    quote: "",
    origin,
  };

  if (parents.at(-1)?.isSecret) {
    if (/^[}\]],?\s*$/.test(text) || ["source", "provider", "id"].includes(firstKey ?? "")) return [whole];
    const from = firstKey === undefined ? 0 : (/^[^:]*:\s*/.exec(text)?.[0].length ?? 0);
    return [readValue(line, from, place, false), whole];
  }
  const [withoutColon = "", word = ""] = /^(\w+)\s+(?![\s:=])/.exec(text) ?? [];
  if (!isComment && isOurSecretKey(word)) return [readValue(line, withoutColon.length, [...path, word], false), whole];
  return [...readPairs(line, path), whole];
}

function readPairs(line: Line, path: string[]): Region[] {
  const regions: Region[] = [];
  const braces: string[] = [];
  let lastKey = "";
  let readUpTo = 0;
  for (const { 0: token, 1: key, index } of line.text.matchAll(KEY_OR_BRACE)) {
    if (index < readUpTo) continue;
    if (token === "{" && braces.length < MAX_DEPTH) braces.push(lastKey);
    if (token === "}") braces.pop();
    if (key === undefined) continue;
    lastKey = key;

    const from = index + token.length;
    const parents = [...path, ...braces.filter(Boolean)];
    const anchor = /^&(\S+)/.exec(line.text.slice(from))?.[1] ?? "";
    if (!isSecretKey(key, parents.at(-1)) && !line.anchors.secret.has(anchor)) continue;
    const region = readValue(line, from, [...parents, key], braces.length > 0);
    regions.push(region);
    readUpTo = region.end - line.offset;
  }
  return regions;
}

/** In doubt, the value runs to the end of the line. */
function readValue(
  { text, offset, origin, anchors }: Line,
  from: number,
  place: string[],
  isInBraces: boolean,
): Region {
  const skipped = /^(&\S+\s+(?=\S)|#(?=\S))?/.exec(text.slice(from))?.[0] ?? "";
  const value = text.slice(from + skipped.length);
  const start = offset + from + skipped.length;
  const region: Region = { start, end: start, places: [place], isSecret: true, quote: "", origin };

  const isAlias = anchors.all.has(/^\*([^\s,}]+)/.exec(value)?.[1] ?? "");
  if (isAlias || BLOCK_HEADER.test(value) || /^(#|[{[]\s*$|\{\s*"?source"?:)/.test(value)) return region;
  const quote = /^["']/.exec(value)?.[0] ?? "";
  if (quote) {
    return { ...region, quote, start: start + 1, end: start + (QUOTED.exec(value)?.[0] ?? `${value} `).length - 1 };
  }
  const endsAtBrace = isInBraces && !/^[{[]/.test(value);
  return { ...region, end: start + value.search(endsAtBrace ? /,\s|(?<!\$\{\w{1,100})\}|\s#|$/ : /\s#|,?$/) };
}

function findAnchors(text: string): Line["anchors"] {
  const all = new Set(Array.from(text.matchAll(/\s&([^\s,}]+)/g), ([, name = ""]) => name));
  const aliases = [...text.matchAll(/(?<![\w-])([\w-]{1,100}):[ \t]+\*([^\s,}]+)/g)];
  return { all, secret: new Set(aliases.filter(([, key = ""]) => isSecretKey(key)).map(([, , name = ""]) => name)) };
}
