// Finds the fenced code blocks of a Markdown text.

export interface Fence {
  /** Offsets of the opening line, of the code, of the closing line, and of what follows. */
  start: number;
  codeStart: number;
  codeEnd: number;
  end: number;
  /** The backticks or tildes that opened it. */
  marker: string;
  language: string;
  /** How far a list has moved it to the right. */
  indent: number;
}

const OPENING = /^([ \t]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+)?)(`{3,}(?=[^`]*$)|~{3,})[ \t]*(\S*)/;
const CLOSING = /^([ \t]*)(`{3,}|~{3,})\s*$/;

/** In order. One that is never closed lasts to the end of the text. */
export function findFences(markdown: string): Fence[] {
  const fences: Fence[] = [];
  let open: Fence | undefined;
  let end = 0;
  for (const line of markdown.split(/(?<=\n)/)) {
    const start = end;
    end += line.length;
    if (open === undefined) {
      const [, lead = "", marker, language = ""] = OPENING.exec(line) ?? [];
      if (marker === undefined) continue;
      const unclosed = { codeEnd: markdown.length, end: markdown.length };
      open = { start, codeStart: end, ...unclosed, marker, language, indent: lead.length };
      fences.push(open);
    } else if (closes(open, line)) {
      open.codeEnd = start;
      open.end = end;
      open = undefined;
    }
  }
  return fences;
}

function closes(fence: Fence, line: string): boolean {
  const [, lead = "", marker = ""] = CLOSING.exec(line) ?? [];
  return marker.startsWith(fence.marker) && lead.length < fence.indent + 4;
}

/** The fence that a cut at `offset` would divide. */
export function fenceAround(fences: readonly Fence[], offset: number): Fence | undefined {
  let low = 0;
  let high = fences.length;
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if ((fences[middle]?.end ?? 0) <= offset) low = middle + 1;
    else high = middle;
  }
  const fence = fences[low];
  return fence && fence.start < offset ? fence : undefined;
}
