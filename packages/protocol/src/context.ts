// How much of a stored conversation its model sees.

export interface Summary {
  text: string;
  at: number;
  /** It stands for the entries with lower ids. */
  before: number;
  /** The size of a request, as estimated when it was made. */
  tokensBefore: number;
  tokensAfter: number;
}

/** Stored with a session, and dropped when that starts afresh. */
export interface ContextState {
  summary?: Summary;
  /** Summarised entries that are still seen word for word, such as the request being worked on. */
  keptIds?: number[];
  /** Long tool output in entries with lower ids is replaced by a marker. */
  prunedBefore?: number;
  /** The provider's count of tokens for each that we estimate. */
  scale?: number;
  /** The attempts at a summary that have failed in a row. */
  failure?: { count: number; retryAt: number; reason: string };
}
