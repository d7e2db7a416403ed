// Claude Code's Markdown and Codex's TOML, brought to one form.
import { MAX_NESTING, nestsTooDeep } from "@switchyard/protocol";
import { type FrontMatterField, splitFrontMatter, textOf, wordOf, yamlOf } from "@switchyard/protocol/front-matter";
import { parse, TomlError } from "smol-toml";

/** Where in a file something stands. */
export interface Place {
  /** As written. */
  key: string;
  line: number;
}

export interface Field extends Place {
  text: string;
  /** The text without a comment after it. */
  word: string;
  /** A list or a table where the file has one, else the text. */
  value: () => unknown;
}

export const WHOLE_FILE: Place = { key: "", line: 1 };

/** What keeps a file from being used. */
export class Unusable extends Error {
  readonly place: Place;
  readonly remedy: string;

  constructor(place: Place, message: string, remedy: string) {
    super(message);
    this.place = place;
    this.remedy = remedy;
  }
}

/** Claude Code writes examples into a description, and their lines look like keys. */
const EXAMPLE_LABEL = /^(examples?|context|user|assistant|commentary)$/i;
const INDENTED_LIMIT = /\n[ \t]+(tools|disallowed[-_]?tools|permission[-_]?mode|max[-_]?turns|isolation)[ \t]*:/i;

export function readMarkdown(text: string): { fields: Field[]; body: string } {
  const parts = splitFrontMatter(text);
  if (!parts) {
    const remedy = 'Begin it with "---", "name: …", "description: …" and "---", each on a line of its own.';
    throw new Unusable(WHOLE_FILE, "It has no front matter.", remedy);
  }
  const fields: FrontMatterField[] = [];
  for (const field of parts.fields) {
    const previous = fields.at(-1);
    const isExample = previous?.key.toLowerCase() === "description" && EXAMPLE_LABEL.test(field.key);
    if (isExample) previous.written += `\n ${field.key}:${field.written}`;
    else fields.push(field);
  }
  return { fields: fields.map(markdownField), body: parts.body };
}

function markdownField({ key, line, written }: FrontMatterField): Field {
  // Read as part of the value above it, the limit would be lost.
  const indented = /^[ \t]*[^\s|>]/.test(written) ? INDENTED_LIMIT.exec(written) : null;
  if (indented) {
    const place = { key: indented[1] ?? "", line: line + written.slice(0, indented.index).split("\n").length };
    throw new Unusable(place, "This key is indented.", "Move it to the start of its line.");
  }
  const spaced = written.replaceAll("\t", "  ");
  return { key, line, text: textOf(spaced), word: wordOf(spaced), value: () => yamlOf(spaced) ?? spaced };
}

/** Text copied from a web page has no-break spaces there. */
const BEFORE_VALUE = /^[ \u00a0]*[\w-]+[ \u00a0]*=[ \u00a0]*/gm;

export function readToml(content: string): { fields: Field[]; body: string } {
  const text = content.replace(/\r\n?/g, "\n").replace(BEFORE_VALUE, (lead) => lead.replaceAll("\u00a0", " "));
  const lines = text.split("\n").map((line) => /^\s*\[*\s*["']?([\w-]+)["']?\s*[=.\]]/.exec(line)?.[1]);
  const fields: Field[] = [];
  let body = "";
  for (const [key, value] of Object.entries(parseToml(text))) {
    const place = { key, line: Math.max(lines.indexOf(key) + 1, 1) };
    if (nestsTooDeep(value)) {
      throw new Unusable(place, `This nests more than ${MAX_NESTING} levels deep.`, "Flatten it, or remove the key.");
    }
    if (/^developer[-_]?instructions$/i.test(key)) {
      if (typeof value !== "string") throw new Unusable(place, "This is not text.", 'Put it between """ and """.');
      body = value.trim();
    } else {
      const written = typeof value === "string" ? value : JSON.stringify(value);
      const word = written.replace(/\s+/g, " ").trim();
      fields.push({ ...place, text: word, word, value: () => value });
    }
  }
  return { fields, body };
}

function parseToml(text: string): Record<string, unknown> {
  try {
    return parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const place = { key: "", line: error.line };
    if (text.split("\n")[error.line - 1]?.startsWith("```")) {
      throw new Unusable(place, "This line is a Markdown code fence.", "Remove the ``` lines.");
    }
    // The rest of the message quotes the file, which may hold a server's key.
    const reason = error.message.split("\n")[0]?.replace(/^Invalid TOML document: /, "");
    const remedy = 'Write key = "text", with """ around text of several lines.';
    throw new Unusable(place, `It is not valid TOML: ${reason}.`, remedy);
  }
}
