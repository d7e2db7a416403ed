// Takes out of diagnostics what they quote of secrets and of variables' values.
import type { Diagnostic } from "@switchyard/protocol";
import type { Insertion } from "../read/conform.ts";
import { createRedactor, escapePattern, MIN_SECRET_CHARS, REDACTED } from "../redact.ts";

export function concealIn(diagnostics: Diagnostic[], secrets: string[], insertions: Insertion[]): Diagnostic[] {
  const redact = createRedactor(secrets);
  const quotedSecrets = secrets.length > 0 ? quoted(secrets) : undefined;
  const variables = [...new Map(insertions.map(({ name, value }) => [name, value]))].map(([name, value]) => ({
    reference: `\${${name}}`,
    pattern: value.length < MIN_SECRET_CHARS ? quoted([value]) : new RegExp(escapePattern(value), "gi"),
  }));

  function conceal(said: string, key: string): string {
    let text = said;
    for (const { reference, pattern } of variables) text = text.replace(pattern, () => reference);
    // About its own key, a message may name a value without quotes, or only a part such as a model's provider.
    for (const { name, value } of insertions.filter((insertion) => insertion.key === key)) {
      const parts = value.split("/").filter(Boolean).map(escapePattern).join("|");
      if (parts) text = text.replace(new RegExp(`(?<![\\w{])(${parts})(?![\\w}])`, "gi"), () => `\${${name}}`);
    }
    return redact(quotedSecrets ? text.replace(quotedSecrets, REDACTED) : text);
  }
  return diagnostics.map((found) => ({
    ...found,
    key: redact(found.key),
    message: conceal(found.message, found.key),
    remedy: conceal(found.remedy, ""),
  }));
}

/** In quotes or as a URL's password, where even a short value cannot be taken for a word of the message. */
function quoted(values: string[]): RegExp {
  return new RegExp(`(?<=[":])(${values.map(escapePattern).join("|")})(?=["@])`, "gi");
}
