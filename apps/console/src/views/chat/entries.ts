import type { MethodResult, TranscriptItem } from "@switchyard/protocol";

export type History = MethodResult<"chat.history">;
export type SentMessage = History["messages"][number];

/** The operator knows who they are, and the page shows the time. */
const OWN_HEADER = /^⟦.*, from the operator⟧$/gm;

/**
 * The transcript, oldest first, with what was sent to the chat but is not in it: notices, files, and answers from the
 * `message` tool. While earlier pages remain to load, messages from their time are left out.
 */
export function entriesOf(
  newestFirst: TranscriptItem[],
  sent: SentMessage[],
  hasEarlier: boolean,
): (TranscriptItem | SentMessage)[] {
  const items = newestFirst
    .toReversed()
    .map((item) => (item.role === "user" ? { ...item, text: item.text.replace(OWN_HEADER, "") } : item));
  const since = hasEarlier ? (items[0]?.at ?? 0) : 0;
  const extras = sent.filter(({ kind, text, at }) => at >= since && (kind !== "answer" || !hasAnswer(items, text)));
  return [...items, ...extras].toSorted((a, b) => a.at - b.at);
}

/** By its beginning, since the transcript cuts a long answer short. */
function hasAnswer(items: TranscriptItem[], answer: string): boolean {
  const beginning = answer.trim().slice(0, 1000);
  return items.some(({ role, text }) => role === "assistant" && text.includes(beginning));
}
