// Lines of output that stay below the size at which a result is clipped, with room for a closing note.
import { clip } from "@switchyard/protocol";

const MAX_PAGE_CHARS = 30_000;
const NOTE_CHARS = 400;

export function pageChars(maxResultChars: number): number {
  return Math.min(MAX_PAGE_CHARS, Math.max(maxResultChars - NOTE_CHARS, Math.ceil(maxResultChars / 2)));
}

/** As many of the first lines as fit. */
export function fitting(lines: readonly string[], maxChars: number): string[] {
  let charCount = -1;
  const firstLeftOut = lines.findIndex((line) => {
    charCount += line.length + 1;
    return charCount > maxChars;
  });
  return lines.slice(0, firstLeftOut < 0 ? undefined : firstLeftOut);
}

export function withNotes(lines: readonly string[], notes: readonly string[]): string {
  const note = notes.length === 0 ? "" : `[${clip(notes.join(" "), NOTE_CHARS - "\n\n[…]".length)}]`;
  return [lines.join("\n"), note].filter(Boolean).join("\n\n");
}
