import type { ModelReply } from "@switchyard/models";
import type { TranscriptEntry } from "@switchyard/protocol";

/** Decides what the model sees of a conversation. One serves one stretch of a run. */
export interface ContextEngine {
  /** The entries of the next request, which may be altered copies. The first is a user's, and no result lacks its call. */
  select(): Promise<readonly TranscriptEntry[]>;
  /** The same at once, with `input` that is about to join the history. Nothing if room must be made first. */
  selectWith?(input: readonly TranscriptEntry[]): readonly TranscriptEntry[] | undefined;
  /** The last selection was too long for that model. False if nothing can be done about that. */
  shrink(tooLongFor: "primary" | "fallback"): Promise<boolean>;
  /** The last selection got this reply. */
  accepted(reply: ModelReply): Promise<void>;
}
