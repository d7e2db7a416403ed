// Tells where a file has a secret written out, without telling the secret.
import { secretPattern } from "../redact.ts";
import { findSecrets } from "./find.ts";
import { keysOf } from "./region.ts";

/** Comments are left out, and so are placeholders such as `none`. */
export function writtenSecrets(text: string): { line: number; key: string }[] {
  return findSecrets(text)
    .filter(({ origin, start, end }) => origin !== "comment" && secretPattern([text.slice(start, end)]) !== undefined)
    .map(({ start, places: [place = []] }) => ({
      line: text.slice(0, start).split(/\r\n?|\n/).length,
      key: keysOf(place).join("."),
    }));
}
