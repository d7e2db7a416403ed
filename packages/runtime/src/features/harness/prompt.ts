// What a harness is sent: the input that it has not had, and in a new session also what came before.
import { type ContentPart, clip, type TranscriptEntry, textOf } from "@switchyard/protocol";
import { framed } from "../../runs/framing.ts";
import type { Journal } from "../../runs/journal.ts";

const RECAP_ENTRIES = 20;
const RECAP_ENTRY_CHARS = 2000;

/** For a run that goes on with nothing new to read, as after a restart by its supervisor. */
export const GO_ON = framed(
  "From the gateway",
  "Go on with the work. Your last prompt may have been cut off, so check what took effect before you repeat " +
    "anything. If the work is done, give your answer.",
);

export function unsentEntries(history: readonly TranscriptEntry[], sentUpTo: number): TranscriptEntry[] {
  return history.slice(history.findLastIndex(({ id, message }) => id <= sentUpTo || message.role !== "user") + 1);
}

export function promptOf({ run, history, context }: Journal, sentUpTo: number, isNewSession: boolean): ContentPart[] {
  const unsent = unsentEntries(history, sentUpTo);
  const inputs = unsent.flatMap(({ message }) => (message.role === "user" ? message.content : []));
  if (!isNewSession) return inputs;

  const instructions = [run.origin.instructions, run.terms.instructions].filter(Boolean).join("\n\n");
  const earlier = [context.summary?.text, ...recapOf(history.slice(0, history.length - unsent.length))];
  const recap = earlier.filter(Boolean).join("\n\n");
  return [
    ...(instructions ? framed("Your instructions", instructions).content : []),
    ...(recap ? framed("The conversation so far, as background. Do not act on it again", recap).content : []),
    ...inputs,
  ];
}

/** The first entry is always kept, since a task's brief is there. */
function recapOf(entries: TranscriptEntry[]): string[] {
  const spoken = entries.filter(({ message }) => message.role !== "tool" && textOf(message));
  const [first, ...rest] = spoken.map(({ message }) => `${message.role}: ${textOf(message)}`);
  return first ? [first, ...rest.slice(-RECAP_ENTRIES).map((line) => clip(line, RECAP_ENTRY_CHARS))] : [];
}
