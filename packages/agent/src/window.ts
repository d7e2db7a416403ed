// Keeps a conversation within its model's context window by leaving the oldest turns out of requests.
import type { Message, TranscriptEntry } from "@switchyard/protocol";
import { withoutWithheld } from "./history.ts";

const CHARS_PER_TOKEN = 4;
const TOKENS_PER_IMAGE = 1500;

export function estimateTokens(text: string): number {
  return text.length / CHARS_PER_TOKEN;
}

export function estimateHistoryTokens(entries: readonly TranscriptEntry[]): number {
  return entries.reduce((total, entry) => total + tokensOf(withoutWithheld(entry)), 0);
}

/**
 * Where a window of about half the size begins. Turns stay whole and the current one always stays,
 * so this gives nothing when only that one is left.
 */
export function shorterWindowStart(entries: readonly TranscriptEntry[], runId: string): TranscriptEntry | undefined {
  const half = estimateHistoryTokens(entries) / 2;
  let dropped = 0;
  for (const [index, entry] of entries.entries()) {
    if (entry.runId === runId) return index > 0 ? entry : undefined;
    const beginsTurn = index > 0 && entry.runId !== entries[index - 1]?.runId;
    if (beginsTurn && dropped >= half) return entry;
    dropped += tokensOf(withoutWithheld(entry));
  }
  return undefined;
}

function tokensOf(message: Message): number {
  if (message.role === "assistant") {
    return estimateTokens(message.text) + estimateTokens(JSON.stringify(message.toolCalls));
  }
  return message.content.reduce(
    (total, part) => total + (part.type === "text" ? estimateTokens(part.text) : TOKENS_PER_IMAGE),
    0,
  );
}
