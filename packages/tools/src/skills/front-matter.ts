// The head of a SKILL.md. People write it as "key: text" whatever YAML would make of the text, so each field is read
// by itself, and by YAML only where it is quoted or a block.
import { parseDocument } from "yaml";
import { FileFault } from "../files/disk.ts";
import { decodeText } from "../files/text.ts";

export interface SkillText {
  name: string | undefined;
  description: string;
  isForModel: boolean;
  isForUsers: boolean;
  instructions: string;
}

const FRONT_MATTER = /^\s*---[ \t]*\n(.*?)(?<=\n)(?:---|\.\.\.)[ \t]*(?:\n|$)/s;
const FIELD = /^([\w-]+)[ \t]*:(.*)$/s;

/** Throws a `FileFault` that names the remedy. */
export function parseSkill(bytes: Buffer): SkillText {
  const text = decodeText(bytes)?.text.replace(/\r\n?/g, "\n");
  if (text === undefined) throw new FileFault("it is not text. Save it as UTF-8.");
  const [whole, head] = FRONT_MATTER.exec(text) ?? [];
  if (whole === undefined || head === undefined) {
    throw new FileFault('it has no front matter. Begin it with three lines: "---", "description: …" and "---".');
  }

  const fields = fieldsOf(head.replaceAll("\u00a0", " "));
  const description = textOf(fields.get("description"));
  if (!description) throw new FileFault('it has no description. Add "description: …" to say when it is of use.');
  return {
    name: wordOf(fields.get("name")) || undefined,
    description,
    isForModel: !flagOf(fields, "disable-model-invocation", false),
    isForUsers: flagOf(fields, "user-invocable", true),
    instructions: text.slice(whole.length).trim(),
  };
}

/** Each key with all that is written after it, up to the next line that begins with a key. */
function fieldsOf(head: string): Map<string, string> {
  const fields = new Map<string, string>();
  const entries = head.replace(/^#.*\n/gm, "").split(/^(?=[\w-]+[ \t]*:)/m);
  for (const entry of entries) {
    const [, key, value] = FIELD.exec(entry) ?? [];
    if (key && value) fields.set(key.toLowerCase().replaceAll("_", "-"), value.trim());
  }
  return fields;
}

function textOf(written = ""): string {
  const text = /^["'|>]/.test(written) ? (yamlText(written) ?? written.replace(/^[|>][+-]?[ \t]*\n/, "")) : written;
  return text.replace(/\s+/g, " ").trim();
}

function yamlText(written: string): string | undefined {
  const document = parseDocument(`value: ${written}`);
  const value = document.get("value");
  return document.errors.length === 0 && typeof value === "string" ? value : undefined;
}

/** After a name or a flag, unlike in a sentence, " #" begins a comment. */
function wordOf(written: string | undefined): string {
  return textOf(written).replace(/(^| )#.*/, "");
}

function flagOf(fields: Map<string, string>, key: string, usual: boolean): boolean {
  const word = wordOf(fields.get(key)).toLowerCase();
  if (word === "") return usual;
  if (["true", "yes", "on"].includes(word)) return true;
  if (["false", "no", "off"].includes(word)) return false;
  throw new FileFault(`its ${key} is neither true nor false. Write one of the two.`);
}
