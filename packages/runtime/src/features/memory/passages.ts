// Cuts text into passages that are small enough to be shown whole. Text added at the end leaves earlier ones alone.

const MAX_CHARS = 700;
/** The pieces of a long line overlap, so that a word at a cut is whole in one of them. */
const OVERLAP_CHARS = 60;
const HEADING = /^#{1,6}\s/;

export interface Cut {
  firstLine: number;
  lastLine: number;
  text: string;
}

export function passagesOf(text: string): Cut[] {
  const passages: Cut[] = [];
  let gap = "";
  let hasBody = false;
  for (const [index, line] of text.split("\n").entries()) {
    gap += "\n";
    if (line.trim() === "") continue;
    const isHeading = HEADING.test(line);
    for (const piece of piecesOf(line)) {
      const last = passages.at(-1);
      const fits = last && last.lastLine <= index && last.text.length + gap.length + piece.length <= MAX_CHARS;
      if (fits && !(isHeading && hasBody)) {
        last.text += gap + piece;
        last.lastLine = index + 1;
      } else {
        passages.push({ firstLine: index + 1, lastLine: index + 1, text: piece });
      }
    }
    hasBody = !isHeading;
    gap = "";
  }
  return passages;
}

function piecesOf(line: string): string[] {
  if (line.length <= MAX_CHARS) return [line];
  const pieces: string[] = [];
  for (let start = 0; start + OVERLAP_CHARS < line.length; start += MAX_CHARS - OVERLAP_CHARS) {
    pieces.push(line.slice(start, start + MAX_CHARS).replace(/^[\uDC00-\uDFFF]|[\uD800-\uDBFF]$/g, ""));
  }
  return pieces.filter((piece) => piece.trim() !== "");
}
