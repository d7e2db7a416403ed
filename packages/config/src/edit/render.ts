// Writes a value as a person would have written it.
import { isRecord } from "@switchyard/protocol";

/** Needs no quotes, between brackets either, and looks like no number. */
const PLAIN = /^[\p{L}_/~][\p{L}\p{N}_/~.@+-]*([ :][\p{L}\p{N}_/~.@+-]+)*$/u;
/** To an editor's YAML 1.1, yes and off are switches too. */
const KEYWORD = /^(true|false|null|~|y|n|yes|no|on|off)$/i;

/** On one line, as it may stand after a key or between brackets. */
export function renderInline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(renderInline).join(", ")}]`;
  if (isRecord(value)) {
    const pairs = entriesOf(value).map(([key, item]) => `${renderInline(key)}: ${renderInline(item)}`);
    return pairs.length > 0 ? `{ ${pairs.join(", ")} }` : "{}";
  }
  const isPlain = typeof value === "string" && PLAIN.test(value) && !KEYWORD.test(value);
  return isPlain ? value : JSON.stringify(value);
}

/** The lines of a section or a list. `step` is the indentation of one level. */
export function renderBlock(value: unknown, step: number): string[] {
  if (Array.isArray(value)) {
    return value.flatMap((item) => {
      const lines = wantsBlock(item) ? renderBlock(item, step) : [renderInline(item)];
      return lines.map((line, index) => `${index === 0 ? "-" : " "} ${line}`);
    });
  }
  return entriesOf(value).flatMap(([key, item]) => {
    // A binding is easier to take in with its match on one line.
    if (key === "match" || !wantsBlock(item)) return `${renderInline(key)}: ${renderInline(item)}`;
    return [`${renderInline(key)}:`, ...renderBlock(item, step).map((line) => " ".repeat(step) + line)];
  });
}

/** Whether it reads better below its key than beside it. */
export function wantsBlock(value: unknown): boolean {
  return Array.isArray(value) ? value.some(isRecord) : entriesOf(value).length > 0;
}

function entriesOf(value: unknown): [string, unknown][] {
  return isRecord(value) ? Object.entries(value).filter(([, item]) => item !== undefined) : [];
}
