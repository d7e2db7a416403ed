// Cuts Markdown into parts that each render on their own.
import { type Fence, fenceAround, findFences } from "./markdown-fences.ts";
import { findCut, type SizeOf } from "./split.ts";

/**
 * No part's size is above `maxSize`, and none is blank. A code block that is divided is closed at the end of one part
 * and opened again, with its language, at the start of the next.
 */
export function splitMarkdown(markdown: string, maxSize: number, sizeOf: SizeOf = (part) => part.length): string[] {
  // Fence lines that would crowd the code out of every part are treated as any other text.
  const fences = findFences(markdown).filter(
    (fence) => sizeOf(markdown.slice(fence.start, fence.codeStart) + fence.marker) <= maxSize / 2,
  );
  const parts: string[] = [];
  let start = 0;
  while (start < markdown.length) {
    const endAfter = (length: number): number => avoidFenceLines(fences, start, start + length);
    const partOf = (length: number): string => standAlone(markdown, fences, start, endAfter(length));
    const length = findCut(markdown.slice(start), maxSize, (tried) => sizeOf(partOf(tried)) <= maxSize);
    const end = endAfter(length);
    if (markdown.slice(start, end).trim() !== "") parts.push(partOf(length));
    start = end;
  }
  return parts;
}

/** Moves a cut that would break a fence's own line, or leave an empty code block, out of the block. */
function avoidFenceLines(fences: readonly Fence[], start: number, cut: number): number {
  const fence = fenceAround(fences, cut);
  if (!fence) return cut;
  if (cut >= fence.codeEnd) return fence.end;
  if (cut > fence.codeStart) return cut;
  return fence.start > start ? fence.start : fence.codeStart;
}

function standAlone(markdown: string, fences: readonly Fence[], start: number, end: number): string {
  const continued = fenceAround(fences, start);
  if (continued) {
    // The list that it stood in is left behind, so both of its fence lines are written anew.
    const code = markdown.slice(start, Math.min(end, continued.codeEnd));
    const block = close(`${continued.marker}${continued.language}\n${code}`, continued.marker);
    return end > continued.end ? `${block}\n${standAlone(markdown, fences, continued.end, end)}` : block;
  }
  const text = markdown.slice(start, end);
  const divided = fenceAround(fences, end);
  return divided ? close(text, " ".repeat(divided.indent) + divided.marker) : text;
}

function close(text: string, closingLine: string): string {
  return text.endsWith("\n") ? text + closingLine : `${text}\n${closingLine}`;
}
