// Combines two edits of one text, line by line.
import { Chunk } from "@codemirror/merge";
import { Text } from "@codemirror/state";

export const DIFF_LIMITS = { timeout: 1000 };

interface Replacement {
  from: number;
  to: number;
  insert: string;
}

/** Undefined where both changed the same lines in different ways. */
export function mergeEdits(base: string, mine: string, theirs: string): string | undefined {
  const ofTheirs = replacements(base, theirs);
  const onlyMine = replacements(base, mine).filter((one) => !ofTheirs.some((other) => isSame(one, other)));
  return applyAll(
    base,
    [...onlyMine, ...ofTheirs].sort((one, other) => one.from - other.from),
  );
}

/** Undefined where two of them overlap. */
function applyAll(base: string, all: Replacement[]): string | undefined {
  // A chunk includes the line break after its last line, even where the text has none.
  const padded = `${base}\n`;
  let merged = "";
  let last: Replacement | undefined;
  for (const next of all) {
    if (last && (next.from < last.to || next.from === last.from)) return undefined;
    merged += padded.slice(last?.to ?? 0, next.from) + next.insert;
    last = next;
  }
  return (merged + padded.slice(last?.to ?? 0)).slice(0, -1);
}

function replacements(before: string, after: string): Replacement[] {
  const chunks = Chunk.build(Text.of(before.split("\n")), Text.of(after.split("\n")), DIFF_LIMITS);
  const padded = `${after}\n`;
  const found = chunks.map((chunk) => ({
    from: chunk.fromA,
    to: chunk.toA,
    insert: padded.slice(chunk.fromB, chunk.toB),
  }));
  // Chunks are made for display, and can miss a blank line. A conflict is better than a lost edit.
  return applyAll(before, found) === after ? found : [{ from: 0, to: before.length + 1, insert: padded }];
}

function isSame(one: Replacement, other: Replacement): boolean {
  return one.from === other.from && one.to === other.to && one.insert === other.insert;
}
