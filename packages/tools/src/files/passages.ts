// Replacing exact passages of a text. Pure.
import { FileFault } from "./disk.ts";
import { withPlainNewlines } from "./text.ts";

export interface Edit {
  oldText: string;
  newText: string;
}

/** An edit, and the span that it replaces in the text with plain newlines. */
interface Match {
  number: number;
  start: number;
  end: number;
  newText: string;
}

/** Matching ignores the kind of line ending. Untouched lines keep theirs, and new ones get the commoner kind. */
export function applyEdits(saved: string, edits: Edit[]): string {
  const plain = withPlainNewlines(saved);
  const matches = edits.map((edit, index) => findMatch(plain, edit, index + 1)).sort((a, b) => a.start - b.start);
  const crlfCount = saved.length - plain.length;
  const newline = crlfCount * 2 > plain.split("\n").length - 1 ? "\r\n" : "\n";

  let result = "";
  let savedIndex = 0;
  let previous: Match | undefined;
  for (const match of matches) {
    if (previous && match.start < previous.end) {
      throw new FileFault(`edits ${previous.number} and ${match.number} overlap. Nothing was changed. Merge them.`);
    }
    const start = advance(saved, savedIndex, match.start - (previous?.end ?? 0));
    result += saved.slice(savedIndex, start) + withPlainNewlines(match.newText).split("\n").join(newline);
    savedIndex = advance(saved, start, match.end - match.start);
    previous = match;
  }
  return result + saved.slice(savedIndex);
}

function findMatch(plain: string, { oldText, newText }: Edit, number: number): Match {
  const wanted = withPlainNewlines(oldText);
  const start = plain.indexOf(wanted);
  if (start < 0) {
    throw new FileFault(
      `the oldText of edit ${number} is not in it. Nothing was changed. Read the file and copy the passage exactly.`,
    );
  }
  if (plain.includes(wanted, start + 1)) {
    throw new FileFault(
      `the oldText of edit ${number} occurs more than once. Nothing was changed. Include more of the text around it.`,
    );
  }
  return { number, start, end: start + wanted.length, newText };
}

/** The index that lies `steps` characters on, when CRLF counts as one. */
function advance(saved: string, from: number, steps: number): number {
  let index = from;
  for (let step = 0; step < steps; step++) index += saved.startsWith("\r\n", index) ? 2 : 1;
  return index;
}
