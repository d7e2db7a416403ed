import type { AttemptState, LetterState } from "@switchyard/protocol";
import type { Tone } from "../../ui/index.ts";

export interface Receipts {
  /** Of the two, how many the letter is known to have. */
  count: 0 | 1 | 2;
  tone: Tone;
  words: string;
}

export const ATTEMPT_WORDS: Record<AttemptState, string> = {
  registered: "sent",
  stored: "stored",
  confirmed: "confirmed",
  timed_out: "timed out",
  resend_requested: "timed out, resend requested",
  folded: "folded as a duplicate",
};

const isTimedOut = ({ state }: { state: AttemptState }): boolean =>
  state === "timed_out" || state === "resend_requested";

export function receiptsOf({ outcome, attempts }: LetterState): Receipts {
  if (outcome === "confirmed") return { count: 2, tone: "good", words: "stored and confirmed" };
  const count = attempts.some(({ state }) => state === "stored") ? 1 : 0;
  if (outcome === "escalated") return { count, tone: "bad", words: "every attempt timed out" };
  if (outcome === "abandoned") return { count, tone: "idle", words: "given up" };
  const last = attempts.at(-1);
  if (last && isTimedOut(last)) return { count, tone: "warn", words: "timed out" };
  return { count, tone: "busy", words: count === 1 ? "stored, not yet confirmed" : "sent, no receipt yet" };
}

/** What went wrong on the way to any recipient. Empty if nothing did. */
export function mishapsOf(letters: readonly LetterState[]): string {
  const isOverdue = letters.some(({ outcome, attempts }) => outcome !== "confirmed" && attempts.some(isTimedOut));
  const resends = Math.max(0, ...letters.map(({ attempts }) => attempts.length - 1));
  const isGivenUp = letters.some(({ outcome }) => outcome === "abandoned");
  return [isOverdue && "timed out", resends > 0 && `resent ×${resends}`, isGivenUp && "given up"]
    .filter(Boolean)
    .join(", ");
}
