// Changes one place in a YAML text by replacing only its characters, so that comments and layout stay as they are.
import { isMap, isNode, isPair, isScalar, isSeq, type Node, type Pair, type YAMLMap, type YAMLSeq } from "yaml";
import type { Splice } from "../splices.ts";
import { renderBlock, renderInline, wantsBlock } from "./render.ts";

export type Collection = YAMLMap | YAMLSeq;

/** Works out splices for one text, whose lines all end in a line feed. */
export class Splicer {
  readonly #text: string;
  readonly #isJson: boolean;
  readonly #step: number;

  constructor(text: string) {
    this.#text = text;
    this.#isJson = /^\s*\{\s*"/.test(text);
    this.#step = /^\w+:.*\n(?:\s*#.*\n)*( +)\w/m.exec(text)?.[1]?.length ?? 2;
  }

  /** `owner` is the pair whose value is `parent`, if that pair is written in block style. */
  add(parent: Collection, key: string | number, value: unknown, owner: Pair | undefined): Splice[] {
    const addition = isMap(parent) ? { [key]: value } : [value];
    const last = parent.items.at(-1);
    if (!parent.flow) {
      const column = this.#column(startOf(parent));
      return [this.#linesAfter(endOf(last), column, this.#block(addition, column))];
    }
    const item = isMap(parent) ? `${this.#inline(key)}: ${this.#inline(value)}` : this.#inline(value);
    if (last !== undefined) return this.#addToFlow(last, item);
    const isBare = /^.\s*.$/.test(this.#text.slice(startOf(parent), endOf(parent)));
    if (owner && isBare) return this.#replaceValue(owner, addition);
    const isWholeFile = isBare && isMap(parent) && this.#column(startOf(parent)) === 0;
    if (isWholeFile) return [replacement(parent, this.#block(addition, 0).trimEnd())];
    return [insertion(startOf(parent) + 1, item)];
  }

  replace(parent: Collection, index: number, value: unknown): Splice[] {
    const item = parent.items[index];
    if (isPair(item)) {
      if (!parent.flow) return this.#replaceValue(item, value);
      return [{ start: endOf(item.key), end: endOf(item), text: `: ${this.#inline(value)}` }];
    }
    if (parent.flow || !wantsBlock(value)) return [replacement(item, this.#inline(value))];
    return [replacement(item, this.#block(value, this.#column(startOf(item))).trim())];
  }

  /** `indexes` are in order, and `owner` is as for `add`. */
  remove(parent: Collection, indexes: number[], owner: Pair | undefined): Splice[] {
    if (parent.flow) return this.#removeFromFlow(parent, indexes);
    const isEmptied = indexes.length === parent.items.length;
    if (isEmptied && !owner) return [replacement(parent, isMap(parent) ? "{}" : "[]")];
    const splices = indexes.map((index) => this.#removeLines(parent, index));
    // With nothing after its key a list would count as absent, which may mean all.
    if (!isEmptied || !owner || isMap(parent)) return splices;
    return [insertion(this.#afterColon(owner), " []"), ...splices];
  }

  #addToFlow(last: unknown, item: string): Splice[] {
    const end = endOf(last);
    const lead = this.#text.slice(this.#lineStart(startOf(last)), startOf(last));
    const rest = this.#text.slice(end, this.#lineEnd(end));
    const hasOwnLine = !lead.trim() && /^\s*,?\s*(#.*)?\n$/.test(rest);
    if (!hasOwnLine) return [insertion(end, `, ${item}`)];
    if (/^\s*,/.test(rest)) return [insertion(this.#lineEnd(end), `${lead}${item},\n`)];
    return [insertion(end, ","), insertion(this.#lineEnd(end), `${lead}${item}\n`)];
  }

  #replaceValue(pair: Pair, value: unknown): Splice[] {
    const old = pair.value;
    const afterColon = this.#afterColon(pair);
    const isFlow = (isMap(old) || isSeq(old)) && old.flow === true && old.items.length > 0;
    const isBeside = startOf(old) < this.#lineEnd(afterColon) && !isEmpty(old);
    const keyColumn = this.#column(startOf(pair));
    const nextLine = this.#lineEnd(afterColon);
    // A comment beside the key stays there.
    const lines = isBeside || isEmpty(old) ? [] : [{ start: nextLine, end: this.#lineEnd(endOf(old)), text: "" }];

    if (isFlow || !wantsBlock(value)) {
      if (isFlow || isBeside) return [replacement(old, this.#inline(value))];
      return [insertion(afterColon, ` ${this.#inline(value)}`), ...lines];
    }
    const block = this.#block(value, keyColumn + this.#step);
    if (lines[0]) return [{ ...lines[0], text: block }];
    const end = isBeside ? endOf(old) : afterColon;
    return [{ start: afterColon, end, text: "" }, this.#linesAfter(end, keyColumn + 1, block)];
  }

  #removeLines(parent: Collection, index: number): Splice {
    const item = parent.items[index];
    const start = isMap(parent) ? startOf(item) : this.#dashBefore(startOf(item));
    const end = this.#lineEnd(endOf(item));
    if (!this.#text.slice(this.#lineStart(start), start).trim()) {
      return { start: this.#lineStart(start), end, text: "" };
    }
    // It shares its line with a dash, which the next key takes over.
    return { start, end: end + this.#text.slice(end).search(/\S|$/), text: "" };
  }

  #removeFromFlow({ items }: Collection, indexes: number[]): Splice[] {
    const removed = new Set(indexes);
    const lastKept = items.findLastIndex((_, index) => !removed.has(index));
    const splices = indexes.map((index) => {
      const start = startOf(items[index]);
      const end = endOf(items[index]) + (/^\s*,[ \t]*/.exec(this.#text.slice(endOf(items[index])))?.[0].length ?? 0);
      const line = { start: this.#lineStart(start), end: this.#lineEnd(end), text: "" };
      const rest = this.#text.slice(line.start, start) + this.#text.slice(end, line.end);
      return rest.trim() ? { start, end, text: "" } : line;
    });
    if (lastKept < 0 || lastKept === items.length - 1) return splices;
    const start = endOf(items[lastKept]);
    const comma = /^\s*,([ \t]+(?=[^\s#]))?/.exec(this.#text.slice(start))?.[0] ?? "";
    return [{ start, end: start + comma.length, text: "" }, ...splices];
  }

  /** Below the line of `offset`, and below the comments after it that are indented as far as `column`. */
  #linesAfter(offset: number, column: number, lines: string): Splice {
    const start = this.#lineEnd(offset);
    const comments = new RegExp(`^( {${Math.max(column, 1)},}#.*\\n)*`).exec(this.#text.slice(start));
    return insertion(start + (comments?.[0].length ?? 0), lines);
  }

  #inline(value: unknown): string {
    return this.#isJson ? JSON.stringify(value) : renderInline(value);
  }

  #block(value: unknown, column: number): string {
    const lines = renderBlock(value, this.#step);
    return lines.map((line) => `${" ".repeat(column)}${line}\n`).join("");
  }

  #afterColon({ key }: Pair): number {
    return this.#text.indexOf(":", endOf(key)) + 1;
  }

  #dashBefore(offset: number): number {
    for (let end = offset; end > 0; end = this.#lineStart(end) - 1) {
      const [dashes] = /^[\s-]*-/.exec(this.#text.slice(this.#lineStart(end), end)) ?? [];
      if (dashes) return this.#lineStart(end) + dashes.length - 1;
    }
    return offset;
  }

  #lineStart(offset: number): number {
    return offset === 0 ? 0 : this.#text.lastIndexOf("\n", offset - 1) + 1;
  }

  /** After its line feed. */
  #lineEnd(offset: number): number {
    return this.#text.indexOf("\n", offset) + 1 || this.#text.length;
  }

  #column(offset: number): number {
    return offset - this.#lineStart(offset);
  }
}

function insertion(offset: number, text: string): Splice {
  return { start: offset, end: offset, text };
}

function replacement(node: unknown, text: string): Splice {
  return { start: startOf(node), end: endOf(node), text };
}

function isEmpty(node: unknown): boolean {
  return !isNode(node) || (isScalar(node) && node.range?.[0] === node.range?.[1]);
}

function startOf(node: unknown): number {
  return isPair(node) ? startOf(node.key) : rangeOf(node)[0];
}

/** Where its own text ends, before any comment or line break that the parser counts as part of it. */
function endOf(node: unknown): number {
  if (isPair(node)) return isEmpty(node.value) ? endOf(node.key) + (node.value ? 1 : 0) : endOf(node.value);
  if ((isMap(node) || isSeq(node)) && !node.flow) return endOf(node.items.at(-1));
  const isBlockText = isScalar(node) && node.type?.startsWith("BLOCK");
  return rangeOf(node)[1] - (isBlockText ? 1 : 0);
}

function rangeOf(node: unknown): NonNullable<Node["range"]> {
  return (isNode(node) && node.range) || [0, 0, 0];
}
