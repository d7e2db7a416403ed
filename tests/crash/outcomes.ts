// Reads a chat as its person would: which errands have ended, and how.
import { nameIn } from "./errands.ts";
import type { ChatLog } from "./logs.ts";

export const REPEAT_MARK = "↻";

/** The first that matches a message names it. */
const REASONS = {
  "set aside": /interrupted \d+ times in a row/,
  budget: /\bbudget\b/,
  "unknown outcome": /cut off|outcome is unknown/,
  "send in doubt": /may not have reached you/,
  failure: /./,
};

export type Reason = keyof typeof REASONS;
export type Outcome = "answer" | Reason;

/** These say that work has ended without an answer. Any other notice, such as of a retry, ends nothing. */
const ENDINGS = [
  /^I could not (finish|work with a background result|take in)/,
  /^My last message may not have reached you/,
  /^\w+\d failed: /,
  /^Background task .*\n\nIt failed/,
  /^Card \d+, .* is blocked/,
  /^The workflow .* failed: /,
  /^Schedule \d+, .* failed: /,
  /^Round \d+, .* was closed early/,
  /^Round \d+ is still open here/,
];

/** A draft ends in an ellipsis, and is no answer whatever it holds. */
export const isDraft = (text: string): boolean => text.endsWith("…");

export const withoutMark = (text: string): string => text.replace(new RegExp(`^${REPEAT_MARK}\\s*`), "");

/** Where the chat first shows these words, or -1. */
export const placeOf = (words: string, { shown }: ChatLog): number =>
  shown.findIndex((text) => text.includes(words) && !isDraft(text));

export const isDoubtNotice = (text: string): boolean => REASONS["send in doubt"].test(text);

/** By errand. Each reason counts for one: that which it names, or else the oldest without an end that came before it. */
export function outcomesOf(chat: ChatLog): Map<string, Outcome> {
  const outcomes = new Map<string, Outcome>();
  for (const { errand } of chat.said) {
    if (placeOf(`${errand} answered`, chat) >= 0) outcomes.set(errand, "answer");
  }
  const endings = chat.shown
    .map((shown, place) => ({ text: withoutMark(shown), place, isCopy: isMarkedCopy(chat, place) }))
    .filter(({ text, isCopy }) => !isCopy && ENDINGS.some((ending) => ending.test(text)));

  for (const { text } of endings) {
    const errand = nameIn(text);
    if (errand && !outcomes.has(errand)) outcomes.set(errand, reasonIn(text));
  }
  for (const { text, place } of endings.filter((ending) => !nameIn(ending.text))) {
    const oldest = chat.said.find(({ errand, after }) => after <= place && !outcomes.has(errand));
    if (oldest) outcomes.set(oldest.errand, reasonIn(text));
  }
  return outcomes;
}

function isMarkedCopy({ shown }: ChatLog, place: number): boolean {
  const text = shown[place]!;
  return text.startsWith(REPEAT_MARK) && withoutMark(text) === withoutMark(shown[place - 1] ?? "");
}

function reasonIn(text: string): Reason {
  return (Object.keys(REASONS) as Reason[]).find((reason) => REASONS[reason].test(text))!;
}
