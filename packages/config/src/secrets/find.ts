// Finds the secrets that are written out in a configuration's text, whatever state the text is in.
import { CST, Lexer } from "yaml";
import { withPlainSpaces } from "../read/yaml.ts";
import { secretPattern } from "../redact.ts";
import { lineRegions } from "./line-regions.ts";
import { BEARER, isOurSecretKey, isSecretKey, LOGIN } from "./names.ts";
import { parsedRegions } from "./parsed-regions.ts";
import { keysOf, type Region } from "./region.ts";

export const MASK = /__secret_[0-9a-f]{12}__/g;

/** Secrets beyond this many are masked in their places, and not searched for elsewhere. */
const MAX_REPEATS = 1000;

/** A Telegram, Slack or `sk-` key. */
export const KEY_SHAPES = /\b(?:\d{6,12}:[\w-]{30,}|(?:xox[a-z]|xapp|sk)-[\w-]{16,})/g;

/** Secrets wherever they stand. Where a pattern has groups, the one that matches is the secret. */
const SHAPES = [MASK, LOGIN, BEARER, KEY_SHAPES];
const LOGIN_WITHOUT_SCHEME = /^[^\s/:]+:(?!\/\/)(\S+)@/g;

/** As in `?api_key=…` and `--token=…`, or where the space after a colon is missing. */
const RUN_TOGETHER = /(?<![\w-])([\w-]{1,100})[:=](?=[^\s/])/g;

/** What lies between references and line breaks. */
const LITERAL = /(?:\$\$\{|(?!\$\{[A-Za-z_]\w*\})[^\r\n])+|(\$\{\w+\})/g;

/**
 * Each lies within one line and holds no `${NAME}`. They come in the text's order, and do not overlap.
 * `known` values are found wherever they stand.
 */
export function findSecrets(saved: string, known: readonly string[] = []): Region[] {
  const text = tidy(saved);
  const values = parsedRegions(text);
  const regions = values ? [...values, ...commentRegions(text)] : lineRegions(text, "broken");

  const byPlace = regions.filter(({ isSecret }) => isSecret).flatMap((region) => literalsOf(region, text));
  const repeats = secretPattern([
    ...known,
    ...byPlace.slice(0, MAX_REPEATS).map(({ start, end }) => text.slice(start, end)),
  ]);
  const shapes = repeats ? [...SHAPES, repeats] : SHAPES;
  const inside = regions
    .filter(({ isSecret }) => !isSecret)
    .flatMap((region) => [...findRunTogether(region, text), ...findShapes(region, text, shapes)])
    .flatMap((region) => literalsOf(region, text));
  return mergeOverlaps([...byPlace, ...inside]);
}

export function secretValuesIn(text: string): string[] {
  return findSecrets(text).map(({ start, end }) => text.slice(start, end));
}

/** Whether the places of the text's values are known for certain. */
export function parses(text: string): boolean {
  return parsedRegions(tidy(text)) !== undefined;
}

/** As the loader would see it, except that every character keeps its offset. */
function tidy(text: string): string {
  return withPlainSpaces(text.replace(/\r(?!\n)/g, "\n"));
}

/** The regions of each line, cut down to its comment. */
function commentRegions(text: string): Region[] {
  const startsByLineEnd = new Map<number, number>();
  let offset = 0;
  let previous = "";
  for (const token of new Lexer().lex(text)) {
    if (token.startsWith("#") && previous !== CST.SCALAR) startsByLineEnd.set(lineEnd(text, offset), offset + 1);
    if (![CST.DOCUMENT, CST.FLOW_END, CST.SCALAR].includes(token)) offset += token.length;
    previous = token;
  }
  if (startsByLineEnd.size === 0) return [];

  return lineRegions(text, "comment").flatMap((region) => {
    const start = startsByLineEnd.get(lineEnd(text, region.start));
    if (start === undefined || (region.isSecret && region.start < start)) return [];
    return [{ ...region, start: Math.max(start, region.start) }];
  });
}

function lineEnd(text: string, offset: number): number {
  return text.indexOf("\n", offset);
}

function findRunTogether(region: Region, text: string): Region[] {
  if (region.origin !== "value") return [];
  const content = text.slice(region.start, region.end);
  const withoutColon = [...content.matchAll(/^(\w+) +/g)].filter(
    ([, key = ""]) => !region.quote && isOurSecretKey(key),
  );
  const joined = [...content.matchAll(RUN_TOGETHER)].filter(([, key = ""]) => isSecretKey(key));

  const found: Region[] = [];
  for (const { 0: lead, 1: key = "", index } of [...withoutColon, ...joined]) {
    const start = region.start + index + lead.length;
    if (start < (found.at(-1)?.end ?? 0)) continue;
    const length = text.slice(start, region.end).search(/&\w+=|\s|$/);
    found.push({ ...region, start, end: start + length, places: region.places.map((place) => [...place, key]) });
  }
  return found;
}

function findShapes(region: Region, text: string, shapes: RegExp[]): Region[] {
  const content = text.slice(region.start, region.end);
  const isAddress = region.origin === "value" && /proxy|url/i.test(keysOf(region.places[0] ?? []).at(-1) ?? "");
  return (isAddress ? [...shapes, LOGIN_WITHOUT_SCHEME] : shapes)
    .flatMap((shape) => [...content.matchAll(shape)])
    .map(({ 0: match, 1: password, 2: login, index }) => {
      const secret = password ?? login ?? match;
      const start = region.start + index + (secret === match ? 0 : match.length - secret.length - "@".length);
      return { ...region, start, end: start + secret.length };
    });
}

function literalsOf(region: Region, text: string): Region[] {
  const content = text.slice(region.start, region.end);
  const meansNoKey = /^none$/i.test(content) && region.places.every((place) => place.at(-1) === "apiKey");
  if (meansNoKey || /^(\$[A-Z_][A-Z0-9_]*|(Bearer|Basic|Bot) \$\{\w+\})$/.test(content.trim())) return [];

  return [...content.matchAll(LITERAL)].flatMap(({ 0: literal, 1: reference, index }) => {
    if (reference || !literal.trim()) return [];
    const start = region.start + index + literal.search(/\S/);
    return [{ ...region, start, end: start + literal.trim().length }];
  });
}

function mergeOverlaps(regions: Region[]): Region[] {
  const merged: Region[] = [];
  for (const region of regions.toSorted((one, other) => one.start - other.start)) {
    const last = merged.at(-1);
    if (last && region.start < last.end) last.end = Math.max(last.end, region.end);
    else merged.push(region);
  }
  return merged;
}
