// Cuts a long text where a reader would.

/** Paragraph, line and word boundaries, best first. */
const BOUNDARIES = [["\n\n", "\n\r\n"], ["\n"], [" ", "\t"]];

export type SizeOf = (part: string) => number;

/** No part's size is above `maxSize`. Joined, they are the text, except that blank parts are left out. */
export function splitText(text: string, maxSize: number, sizeOf: SizeOf = (part) => part.length): string[] {
  const parts: string[] = [];
  let rest = text;
  while (rest !== "") {
    const cut = findCut(rest, maxSize, (length) => sizeOf(rest.slice(0, length)) <= maxSize);
    parts.push(rest.slice(0, cut));
    rest = rest.slice(cut);
  }
  return parts.filter((part) => part.trim() !== "");
}

/** The length of the next part of `text`. It is at least one code point, so that splitting always ends. */
export function findCut(text: string, likelyLength: number, fits: (length: number) => boolean): number {
  let room = longestFit(text.length, likelyLength, fits);
  if (room === text.length) return room;
  while (room > 0) {
    const cut = characterStart(text, bestBoundary(text.slice(0, room)));
    if (cut > 0 && fits(cut)) return cut;
    // A shorter text can be larger once rendered, as when the cut leaves half a link.
    room = Math.floor(cut * 0.9);
  }
  return (text.codePointAt(0) ?? 0) > 0xffff ? 2 : 1;
}

/** Doubles and then halves, so that the work depends on the length of the part and not of the text. */
function longestFit(fullLength: number, likelyLength: number, fits: (length: number) => boolean): number {
  let fitting = 0;
  let tooLong = Math.min(fullLength, Math.max(1, likelyLength));
  while (fits(tooLong)) {
    if (tooLong === fullLength) return fullLength;
    fitting = tooLong;
    tooLong = Math.min(fullLength, tooLong * 2);
  }
  while (tooLong - fitting > 1) {
    const middle = Math.floor((fitting + tooLong) / 2);
    if (fits(middle)) fitting = middle;
    else tooLong = middle;
  }
  return fitting;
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
