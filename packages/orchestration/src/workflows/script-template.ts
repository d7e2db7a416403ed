// Values reach a script as JavaScript literals.
const STRING_LITERAL = /"(?:[^"\\]|\\.)*"/g;
const ESCAPE_OR_SIGN = /\\u[\da-f]{4}|\\[bfnrt]|\\?([^\p{L}\p{N} ])/gu;

/** Its texts hold no sign as such, so it cannot become code even where the author has put quotes around it. */
export function scriptLiteral(value: unknown): string {
  return JSON.stringify(value).replace(STRING_LITERAL, (literal) => {
    const inside = literal
      .slice(1, -1)
      .replace(ESCAPE_OR_SIGN, (match, sign?: string) => (sign ? escaped(sign) : match));
    return `"${inside}"`;
  });
}

function escaped(sign: string): string {
  return `\\u{${sign.codePointAt(0)?.toString(16)}}`;
}
