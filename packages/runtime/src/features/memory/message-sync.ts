// Indexes the transcripts when a search asks for it, the newest first, so that a long backlog delays only the oldest.
import { visibleAnswer } from "@switchyard/agent";
import { textOf } from "@switchyard/protocol";
import type { SpokenMessage, Store } from "@switchyard/store";
import { termsOf } from "./terms.ts";

const MARKS = "message-index";
const MESSAGES_PER_BATCH = 250;
/** Images are stored in their messages. */
const BYTES_PER_BATCH = 1_000_000;
const MAX_INDEXED_CHARS = 100_000;

const HEADER = /^⟦(.*)⟧$/gm;

/** Every message up to `top` is indexed, apart from those in the gaps. */
interface Progress {
  top: number;
  gaps: [first: number, last: number][];
}

/** What a message adds to its conversation, and who said it. Tool results are not conversation. */
export function speechOf({ message, runKind }: SpokenMessage): { from: string; text: string } | undefined {
  if (message.role === "tool" || runKind === "recall") return undefined;
  if (message.role === "assistant")
    return { from: "you", text: visibleAnswer(message.text).slice(0, MAX_INDEXED_CHARS) };
  const text = textOf(message).slice(0, MAX_INDEXED_CHARS);
  const from = [...text.matchAll(HEADER)].at(-1)?.[1] ?? "user";
  return { from, text: text.replace(HEADER, "").trim() };
}

/** Indexes one batch, and tells whether more is left. Two calls in one process must not overlap. */
export async function indexBatch(store: Store): Promise<boolean> {
  const { marks, messageIndex } = store.read;
  const saved = await marks.get(MARKS, "progress");
  const { top, gaps }: Progress = saved ? (JSON.parse(saved) as Progress) : { top: 0, gaps: [] };
  const lastId = await messageIndex.lastId();
  if (lastId > top) gaps.push([top + 1, lastId]);

  const documents: { spoken: SpokenMessage; terms: string[] }[] = [];
  if (gaps.length === 0) return false;
  let messagesLeft = MESSAGES_PER_BATCH;
  let bytesLeft = BYTES_PER_BATCH;
  // What is said meanwhile makes small gaps, which must not use up a whole batch each.
  while (messagesLeft > 0 && bytesLeft > 0) {
    const gap = gaps.pop();
    if (!gap) break;
    const [first, last] = gap;
    const sizes = await messageIndex.sizes(first, last, messagesLeft);
    let start = first;
    for (const { id, bytes } of sizes) {
      messagesLeft -= 1;
      bytesLeft -= bytes;
      if (messagesLeft > 0 && bytesLeft > 0) continue;
      start = id;
      break;
    }
    if (start > first) gaps.push([first, start - 1]);
    for (const spoken of await messageIndex.between(start, last)) {
      const terms = termsOf(speechOf(spoken)?.text ?? "");
      if (terms.length > 0) documents.push({ spoken, terms });
    }
  }

  // FTS5 writes out what it has buffered whenever an id is lower than the one before.
  documents.sort((a, b) => a.spoken.id - b.spoken.id);
  return store.transaction(async (tx) => {
    // Another node has indexed meanwhile, perhaps these very messages.
    if ((await tx.marks.get(MARKS, "progress")) !== saved) return true;
    for (const { spoken, terms } of documents) {
      await tx.messageIndex.termsOf(spoken.agentId, spoken.audience).add(spoken.id, terms);
    }
    await tx.marks.set(MARKS, { progress: JSON.stringify({ top: Math.max(top, lastId), gaps }) });
    return gaps.length > 0;
  });
}
