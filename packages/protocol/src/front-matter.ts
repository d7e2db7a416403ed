// The head of a Markdown file. People write it as "key: text" whatever YAML would make of the text, so each field is
// read by itself, and by YAML only where it is quoted or a block.
// It has an entry of its own, so that the package's other users do not load the YAML parser.
import { parseDocument } from "yaml";
import { findTooDeep } from "./yaml-depth.ts";

export interface FrontMatterField {
  key: string;
  /** All that follows the colon, up to the next line that begins with a key. */
  written: string;
  line: number;
}

const FRONT_MATTER = /^(\s*---[ \t]*\n)(.*?)(?<=\n)(?:---|\.\.\.)[ \t]*(?:\n|$)/s;
const FIELD_START = /^([\w-]+)[ \t]*:(.*)$/s;

/** Undefined if the text has no front matter. */
export function splitFrontMatter(content: string): { fields: FrontMatterField[]; body: string } | undefined {
  const text = content.replace(/\r\n?/g, "\n");
  const [whole, opening = "", head = ""] = FRONT_MATTER.exec(text) ?? [];
  if (whole === undefined) return undefined;

  const firstLine = opening.split("\n").length;
  const fields: FrontMatterField[] = [];
  for (const [index, line] of head.replaceAll("\u00a0", " ").split("\n").entries()) {
    const [, key, written = ""] = FIELD_START.exec(line) ?? [];
    const current = fields.at(-1);
    if (key) fields.push({ key, written, line: firstLine + index });
    else if (current && !line.startsWith("#")) current.written += `\n${line}`;
  }
  return { fields, body: text.slice(whole.length).trim() };
}

/** A field's value as one line. */
export function textOf(written = ""): string {
  const value = written.trim();
  const parsed = /^["'|>]/.test(value) ? yamlOf(` ${value}`) : undefined;
  const text = typeof parsed === "string" ? parsed : value.replace(/^[|>][+-]?[ \t]*\n/, "");
  return text.replace(/\s+/g, " ").trim();
}

/** After a name or a flag, unlike in a sentence, " #" begins a comment. */
export function wordOf(written: string | undefined): string {
  return textOf(written).replace(/(^| )#.*/, "");
}

/** What YAML makes of a field's value. Undefined if it is not valid, or nests too deep. */
export function yamlOf(written: string): unknown {
  const text = `value: ${written}`;
  if (findTooDeep(text) !== undefined) return undefined;
  const document = parseDocument(text);
  if (document.errors.length > 0) return undefined;
  try {
    const { value }: { value?: unknown } = document.toJS();
    return value;
  } catch {
    // An alias that leads nowhere, or too many of them.
    return undefined;
  }
}
