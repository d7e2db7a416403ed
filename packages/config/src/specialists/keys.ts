// Which of an agent file's keys mean something here.
import { distance } from "fastest-levenshtein";
import { type Field, Unusable } from "./fields.ts";

/** To ignore one of these would give a child more than the file's author meant. */
const LIMITS = ["tools", "disallowedTools", "permissionMode", "sandbox_mode", "maxTurns", "isolation"] as const;
const OTHERS = ["name", "description", "model", "effort", "mcpServers"] as const;

type Key = (typeof LIMITS)[number] | (typeof OTHERS)[number];
export type KnownFields = Partial<Record<Key, Field>>;

const OTHER_SPELLINGS: ReadonlyMap<string, Key> = new Map([
  ["allowedtools", "tools"],
  ["modelreasoningeffort", "effort"],
]);

/** A key with nothing after it counts as absent. */
export function sortFields(fields: Field[]): { known: KnownFields; ignored: Field[] } {
  const known: KnownFields = {};
  const ignored: Field[] = [];
  for (const field of fields.filter(isFilledIn)) {
    const letters = lettersOf(field.key);
    const key = OTHER_SPELLINGS.get(letters) ?? [...LIMITS, ...OTHERS].find((each) => lettersOf(each) === letters);
    if (key && known[key]) {
      throw new Unusable(field, `Line ${known[key].line} sets this already.`, "Keep one of the two.");
    }
    if (key) {
      known[key] = field;
      continue;
    }
    const meant = LIMITS.find((limit) => distance(lettersOf(limit), letters) <= (limit === "tools" ? 1 : 2));
    if (meant) throw new Unusable(field, "This key looks like a misspelt limit.", `Did you mean "${meant}"?`);
    ignored.push(field);
  }
  return { known, ignored };
}

function isFilledIn(field: Field): boolean {
  if (field.word !== "") return true;
  // A list may follow a comment, and `tools: ""` lists none.
  const value = field.value();
  return typeof value !== "string" || value === "";
}

function lettersOf(key: string): string {
  return key.toLowerCase().replace(/[-_]/g, "");
}
