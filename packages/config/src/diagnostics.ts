// How a fault in the configuration is put into words.
import type { Diagnostic } from "@switchyard/protocol";
import { closest, distance } from "fastest-levenshtein";

export function formatDiagnostic({ severity, file, line, key, message, remedy }: Diagnostic): string {
  return `${file}:${line}: ${severity}: ${key ? `${key}: ` : ""}${message}\n  ${remedy}`;
}

export function isError(diagnostic: Diagnostic): boolean {
  return diagnostic.severity === "error";
}

export class ConfigError extends Error {
  override readonly name = "ConfigError";
  readonly diagnostics: Diagnostic[];

  constructor(diagnostics: Diagnostic[]) {
    super(diagnostics.filter(isError).map(formatDiagnostic).join("\n"));
    this.diagnostics = diagnostics;
  }
}

const MAX_LISTED = 20;

/** The choice that `word` is probably a slip for. */
export function nearest(word: string, choices: readonly string[]): string | undefined {
  if (choices.length === 0) return undefined;
  const lower = word.toLowerCase();
  const folded = choices.map((choice) => choice.toLowerCase());
  const best = closest(lower, folded);
  return distance(lower, best) <= Math.max(2, best.length / 3) ? choices[folded.indexOf(best)] : undefined;
}

/** A remedy for a word that is not among the choices. It never repeats the word, which may be a misplaced secret. */
export function suggest(word: string, choices: readonly string[]): string {
  const guess = nearest(word, choices);
  if (guess) return `Did you mean "${guess}"?`;
  return `Use one of: ${choices.slice(0, MAX_LISTED).join(", ")}${choices.length > MAX_LISTED ? ", …" : "."}`;
}
