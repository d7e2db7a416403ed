// The keys and values of a file that parses, each with every place that it reaches through aliases.
import { type Alias, type Document, isAlias, isMap, isScalar, isSeq, type Node, type Scalar, visit } from "yaml";
import { parseTree } from "../read/yaml.ts";
import { isNamedEntry, isSecretFlag, isSecretKey, mayBeCredential } from "./names.ts";
import { keysOf, type Place, type Region } from "./region.ts";

const MAX_STEPS = 1_000_000;
const MAX_DEPTH = 100;

interface Walk {
  text: string;
  targets: Map<Alias, Node | undefined>;
  regions: Map<Scalar, Region>;
  stepsLeft: number;
  isSound: boolean;
}

/** Undefined if the parser's view cannot be trusted to show every secret. */
export function parsedRegions(text: string): Region[] | undefined {
  const document = parseTree(text);
  if (!document) return undefined;
  const walk: Walk = { text, targets: aliasTargets(document), regions: new Map(), stepsLeft: MAX_STEPS, isSound: true };
  enter(document.contents, [], false, walk);
  return walk.isSound ? [...walk.regions.values()] : undefined;
}

/** The parser's own look-up searches the whole document for each alias. */
function aliasTargets(document: Document): Walk["targets"] {
  const anchors = new Map<string, Node>();
  const targets: Walk["targets"] = new Map();
  visit(document, {
    Node(_, node) {
      if (isAlias(node)) targets.set(node, anchors.get(node.source));
      else if (node.anchor) anchors.set(node.anchor, node);
    },
  });
  return targets;
}

function enter(written: unknown, place: Place, isSecret: boolean, walk: Walk): void {
  const node = follow(written, walk);
  if (node === undefined || --walk.stepsLeft < 0 || place.length > MAX_DEPTH) walk.isSound = false;
  if (!walk.isSound) return;

  if (isScalar(node)) {
    addScalar(node, place, isSecret, walk);
  } else if (isSeq(node)) {
    for (const [index, item] of node.items.entries()) {
      const previous = textOf(node.items[index - 1], walk);
      const followsFlag = isSecretFlag(previous);
      enter(item, [...place, { item: identityOf(item, walk) }], isSecret || followsFlag, walk);
    }
  } else if (isMap(node)) {
    const above = keysOf(place).map((key) => key.toLowerCase());
    const parent = above.at(-1);
    const isGivenToProgram =
      (parent === "env" || parent === "headers") && (above.includes("mcp") || above.includes("acp"));
    const isReference = node.has("source") && node.has("id");
    for (const pair of node.items) {
      const key = textOf(pair.key, walk);
      const inherits = isSecret && !(isReference && ["source", "provider", "id"].includes(key));
      const isEntry = isNamedEntry(parent) && isMap(follow(pair.value, walk));
      // `auth` is a section, so a lone word there is a token in the wrong place.
      const isBareAuth = key.toLowerCase() === "auth" && /^[^\s:=]+$/.test(textOf(pair.value, walk));
      const isUnnamed = isGivenToProgram && isLiteralCredential(textOf(pair.value, walk));
      const isSecretValue = inherits || isBareAuth || isUnnamed || (!isEntry && isSecretKey(key, parent));
      if (pair.key) enter(pair.key, isScalar(pair.key) ? place : [...place, "?"], inherits && !pair.value, walk);
      if (pair.value) enter(pair.value, [...place, key], isSecretValue, walk);
    }
  }
}

function isLiteralCredential(value: string): boolean {
  return !value.includes("${") && mayBeCredential(value);
}

function addScalar(node: Scalar, place: Place, isSecret: boolean, walk: Walk): void {
  // A secret that starts with & reads as an anchor on nothing.
  if (isSecret && node.anchor && !node.source) walk.isSound = false;
  if (node.value === null) return;
  const region = walk.regions.get(node) ?? regionOf(node, walk.text);
  region.places.push(place);
  region.isSecret ||= isSecret;
  walk.regions.set(node, region);
}

function regionOf({ range, type }: Scalar, text: string): Region {
  const [start, end] = range ?? [0, 0];
  const region: Region = { start, end, places: [], isSecret: false, quote: "", origin: "value" };
  if (type === "QUOTE_DOUBLE" || type === "QUOTE_SINGLE") {
    return { ...region, start: start + 1, end: end - 1, quote: text.charAt(start) };
  }
  const isBlock = type === "BLOCK_FOLDED" || type === "BLOCK_LITERAL";
  return isBlock ? { ...region, start: text.indexOf("\n", start) + 1 || end } : region;
}

function follow(node: unknown, { targets }: Walk): unknown {
  return isAlias(node) ? targets.get(node) : node;
}

function textOf(written: unknown, walk: Walk): string {
  const node = follow(written, walk);
  return isScalar(node) ? (node.source ?? "") : "";
}

function identityOf(item: unknown, walk: Walk): string {
  const node = follow(item, walk);
  return isMap(node) ? textOf(node.get("id", true) ?? node.get("name", true), walk) : "";
}
