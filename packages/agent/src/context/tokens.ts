// Sizes in tokens, without a tokeniser: each provider has its own, and loading one costs more than a turn.
import { describeModel } from "@switchyard/models";
import type { Message, ModelSpec, TranscriptEntry, Usage } from "@switchyard/protocol";
import { withoutWithheld } from "../history.ts";

export const CHARS_PER_TOKEN = 4;
/** Makes a character of three bytes, as in Chinese and Japanese, one token. */
const TOKENS_PER_EXTRA_BYTE = 3 / 8;
const TOKENS_PER_IMAGE = 1500;
const TOKENS_PER_MESSAGE = 4;

/** For a model whose window nobody knows. Its overflow errors tell if that is too much. */
const ASSUMED_WINDOW = 128_000;
/** The rest of a window is for the reply, and for the estimate's error. */
const REQUEST_SHARE = { least: 0.5, most: 0.85 };

/** In a smaller request the provider's own framing outweighs the text. */
const MIN_MEASURED_TOKENS = 2000;
const PLAUSIBLE_SCALE = { least: 0.6, most: 3 };

export function estimateTokens(text: string): number {
  return text.length / CHARS_PER_TOKEN + (Buffer.byteLength(text) - text.length) * TOKENS_PER_EXTRA_BYTE;
}

export function estimateHistoryTokens(entries: readonly TranscriptEntry[]): number {
  return entries.reduce((total, entry) => total + TOKENS_PER_MESSAGE + tokensOf(withoutWithheld(entry)), 0);
}

/** The index from which the entries take no more than `tokens`. */
export function tailStart(entries: readonly TranscriptEntry[], tokens: number): number {
  let total = 0;
  return entries.findLastIndex((entry) => (total += estimateHistoryTokens([entry])) > tokens) + 1;
}

/** The most that one request may take. */
export function roomOf(model: ModelSpec): number {
  const { contextWindow = ASSUMED_WINDOW, maxTokens } = describeModel(model);
  const besideReply = Math.max(contextWindow - maxTokens, contextWindow * REQUEST_SHARE.least);
  return Math.min(besideReply, contextWindow * REQUEST_SHARE.most);
}

/** What to multiply estimates by. Some servers report no usage, or the same number every time. */
export function scaleFrom({ input, cacheRead, cacheWrite }: Usage, estimated: number): number {
  const scale = (input + cacheRead + cacheWrite) / estimated;
  const isPlausible = scale >= PLAUSIBLE_SCALE.least && scale <= PLAUSIBLE_SCALE.most;
  return isPlausible && estimated >= MIN_MEASURED_TOKENS ? scale : 1;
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
