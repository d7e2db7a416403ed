import { type RawBuilder, sql } from "kysely";

/** More than any one alphabet has. Each nests the query deeper, so further letters match only as they were typed. */
const MAX_FOLDS = 64;

/** The column holds these pieces in this order, in any letter case. They are only ever text, never a pattern. */
export function contains(column: string, ...pieces: string[]): RawBuilder<boolean> {
  let pattern = `%${pieces.map((piece) => piece.replace(/[!%_]/g, "!$&")).join("%")}%`;
  pattern = pattern.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  // Both databases lower only ASCII here, so the other letters that matter are lowered one by one.
  let text = sql`lower(${sql.ref(column)})`;
  for (const [form, small] of foldsFor(pattern)) {
    text = sql`replace(${text}, ${form}, ${small})`;
    pattern = pattern.replaceAll(form, small);
  }
  return sql<boolean>`${text} like ${pattern} escape '!'`;
}

/** The other forms of the letters beyond ASCII, each with its small letter. */
function foldsFor(text: string): [form: string, small: string][] {
  const folds = new Map<string, string>();
  for (const letter of text.match(/(?!\p{ASCII})\p{Cased}/gu) ?? []) {
    const capital = letter.toUpperCase();
    const small = capital.toLowerCase();
    if (small.length !== letter.length) continue;
    for (const form of [letter, capital, small === "σ" ? "ς" : small]) if (form !== small) folds.set(form, small);
  }
  return [...folds].slice(0, MAX_FOLDS);
}
