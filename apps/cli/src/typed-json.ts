// JSON as people type it. A Discord id has more digits than a JSON number keeps.

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** Makes strings of the chosen whole numbers. */
export function quoteWholeNumbers(json: string, isChosen: (digits: string) => boolean = () => true): string {
  return json.replace(STRING_OR_NUMBER, (token) => (/^-?\d+$/.test(token) && isChosen(token) ? `"${token}"` : token));
}

/** As `JSON.parse`, except that a whole number which would lose digits stays text. */
export function parseTypedJson(json: string): unknown {
  // First as it is, so that a fault is reported at its own position.
  const value: unknown = JSON.parse(json);
  const quoted = quoteWholeNumbers(json, (digits) => !Number.isSafeInteger(Number(digits)));
  return quoted === json ? value : JSON.parse(quoted);
}
