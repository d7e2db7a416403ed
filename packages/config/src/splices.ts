// Replaces stretches of a text, and leaves every other character as it is.

export interface Splice {
  start: number;
  end: number;
  text: string;
}

/** The splices do not overlap. Those that start at one offset keep their order. */
export function applySplices(text: string, splices: Splice[]): string {
  let result = "";
  let done = 0;
  for (const splice of splices.toSorted((one, other) => one.start - other.start)) {
    result += text.slice(done, splice.start) + splice.text;
    done = splice.end;
  }
  return result + text.slice(done);
}
