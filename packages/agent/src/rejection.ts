// A provider that refuses one message refuses every later request too, and seldom says which it was.
import type { TranscriptEntry } from "@switchyard/protocol";

/** Whether the provider takes a conversation. Undefined when that could not be learnt. */
export type Probe = (entries: readonly TranscriptEntry[]) => Promise<boolean | undefined>;

/**
 * Finds the first entry that gets a conversation refused, by bisecting over its beginnings.
 * Gives nothing when even an empty conversation is refused, since the fault then lies elsewhere.
 */
export async function findRefusedEntry(
  entries: readonly TranscriptEntry[],
  accepts: Probe,
): Promise<TranscriptEntry | undefined> {
  let longestAccepted = -1;
  let shortestRefused = entries.length;
  // What came before the model's last reply was accepted once, so the fault is most likely after it.
  let length = Math.min(entries.findLastIndex((entry) => entry.message.role === "assistant") + 1, entries.length - 1);
  while (shortestRefused - longestAccepted > 1) {
    const accepted = await accepts(entries.slice(0, length));
    if (accepted === undefined) return undefined;
    if (accepted) longestAccepted = length;
    else shortestRefused = length;
    length = longestAccepted < 0 ? 0 : Math.ceil((longestAccepted + shortestRefused) / 2);
  }
  return entries[shortestRefused - 1];
}
