// Cuts a long text where a reader would.

/** Paragraph, line and word boundaries, best first. */
const BOUNDARIES = [["\n\n", "\n\r\n"], ["\n"], [" ", "\t"]];

/** Each part has at most `maxLength` UTF-16 units. Joined, they are the text, except that blank parts are left out. */
export function splitText(text: string, maxLength: number): string[] {
  const parts: string[] = [];
  let rest = text;
  while (rest.length > maxLength) {
    const cut = characterStart(rest, bestBoundary(rest.slice(0, maxLength)));
    parts.push(rest.slice(0, cut));
    rest = rest.slice(cut);
  }
  return [...parts, rest].filter((part) => part.trim() !== "");
}

/** A better kind of boundary wins only in the second half, so that it makes no tiny part. */
function bestBoundary(window: string): number {
  const cuts = BOUNDARIES.map((marks) => Math.max(...marks.map((mark) => endOfLast(window, mark))));
  return cuts.find((cut) => cut > window.length / 2) ?? (Math.max(...cuts) || window.length);
}

function endOfLast(text: string, mark: string): number {
  const index = text.lastIndexOf(mark);
  return index < 0 ? 0 : index + mark.length;
}

/** Moves a cut back to the start of the character that it falls in: a flag, or a letter with its accents. */
function characterStart(text: string, cut: number): number {
  const character = new Intl.Segmenter().segment(text.slice(0, cut + 2)).containing(cut);
  if (character && character.index > 0) return character.index;
  // One character fills the whole part, so only its code points can be kept whole.
  const isInsidePair = (text.codePointAt(cut - 1) ?? 0) > 0xffff;
  return isInsidePair ? cut - 1 : cut;
}
