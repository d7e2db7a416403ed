import { clip, type TranscriptEntry, textContent, textOf } from "@switchyard/protocol";
import { hasImages } from "../history.ts";
import { tailStart } from "./tokens.ts";

/** Shorter output costs little more than its marker would. */
const MIN_PRUNED_CHARS = 1000;
const KEPT_CHARS = 200;

/** Replaces the long tool output of entries below an id. The same entry always gives the same marker. */
export function pruned(entries: readonly TranscriptEntry[], before: number): TranscriptEntry[] {
  return entries.map((entry) => {
    const { id, message } = entry;
    if (id >= before || message.role !== "tool") return entry;
    const text = textOf(message);
    if (text.length < MIN_PRUNED_CHARS && !hasImages(message)) return entry;
    const marker = `[The call finished. Its old output (${text.length} characters) is cut here to save room.]`;
    return { ...entry, message: { ...message, content: textContent(`${clip(text, KEPT_CHARS)}\n${marker}`) } };
  });
}

/** The id at which the newest `tokens` begin. The last step is always among them, since its results may be unread. */
export function recentStart(entries: readonly TranscriptEntry[], tokens: number): number {
  const lastStep = entries.findLastIndex(({ message }) => message.role === "assistant");
  return entries[Math.min(lastStep, tailStart(entries, tokens))]?.id ?? 0;
}
