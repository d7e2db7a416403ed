// Sets variables in the text of a `.env` file, and leaves the rest of it as it is.
import { isDeepStrictEqual } from "node:util";
import { RequestError } from "@switchyard/protocol";
import { parse } from "dotenv";
import { ENV_ENTRY } from "../read/variables.ts";

export function setVariables(saved: string, values: Readonly<Record<string, string>>): string {
  return Object.entries(values).reduce((text, [name, value]) => setVariable(text, name, value), saved);
}

/** The format has no general escape, so each way of quoting is tried until the whole file reads back as it should. */
function setVariable(text: string, name: string, value: string): string {
  const expected = { ...parse(text), [name]: value };
  const escaped = value.replaceAll("\n", "\\n").replaceAll("\r", "\\r");
  const bare = /^[\w.,:/@+=-]*$/.test(value) ? [value] : [];
  const edited = [...bare, `'${value}'`, `"${escaped}"`, `\`${value}\``]
    .map((written) => withEntry(text, name, written))
    .find((candidate) => isDeepStrictEqual(parse(candidate), expected));
  if (edited !== undefined && !value.includes("\0") && value.isWellFormed()) return edited;
  throw new RequestError(
    "bad_request",
    `The value of ${name} has characters or a mix of quotes that .env cannot hold, so nothing was saved. Export it in the gateway's environment instead.`,
  );
}

function withEntry(text: string, name: string, written: string): string {
  if (Object.hasOwn(parse(text), name)) {
    return text.replace(ENV_ENTRY, (entry, lead: string, key: string, old: string) =>
      key === name ? lead + written + old.slice(old.trimEnd().length) : entry,
    );
  }
  const lineBreak = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  return `${text}${/[^\r\n]$/.test(text) ? lineBreak : ""}${name}=${written}${lineBreak}`;
}
