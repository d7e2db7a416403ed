// The head of a SKILL.md.
import { splitFrontMatter, textOf, wordOf } from "@switchyard/protocol/front-matter";
import { FileFault } from "../files/disk.ts";
import { decodeText } from "../files/text.ts";

export interface SkillText {
  name: string | undefined;
  description: string;
  isForModel: boolean;
  isForUsers: boolean;
  instructions: string;
}

/** Throws a `FileFault` that names the remedy. */
export function parseSkill(bytes: Buffer): SkillText {
  const text = decodeText(bytes)?.text;
  if (text === undefined) throw new FileFault("it is not text. Save it as UTF-8.");
  const parts = splitFrontMatter(text);
  if (!parts) {
    throw new FileFault('it has no front matter. Begin it with three lines: "---", "description: …" and "---".');
  }

  const fields = new Map(parts.fields.map(({ key, written }) => [key.toLowerCase().replaceAll("_", "-"), written]));
  const description = textOf(fields.get("description"));
  if (!description) throw new FileFault('it has no description. Add "description: …" to say when it is of use.');
  return {
    name: wordOf(fields.get("name")) || undefined,
    description,
    isForModel: !flagOf(fields, "disable-model-invocation", false),
    isForUsers: flagOf(fields, "user-invocable", true),
    instructions: parts.body,
  };
}

function flagOf(fields: Map<string, string>, key: string, usual: boolean): boolean {
  const word = wordOf(fields.get(key)).toLowerCase();
  if (word === "") return usual;
  if (["true", "yes", "on"].includes(word)) return true;
  if (["false", "no", "off"].includes(word)) return false;
  throw new FileFault(`its ${key} is neither true nor false. Write one of the two.`);
}
