// How much of each kind of record is kept.

/** A record goes once it is older than `days`, or is not among the newest `max`. `Infinity` lifts a bound. */
export interface RetentionLimit {
  days: number;
  max: number;
}

export interface Retention {
  runs: RetentionLimit;
  events: RetentionLimit;
  audit: RetentionLimit;
  deliveries: RetentionLimit;
  inbox: RetentionLimit;
  /** Messages that lie before a summary or a fresh start. */
  history: RetentionLimit;
  /** Finished cards, teams and rounds, each counted by itself. */
  projects: RetentionLimit;
  /** Whole conversations, by their last activity. */
  sessions: RetentionLimit;
  media: RetentionLimit & { megabytes: number };
}

export const DAY_MS = 24 * 60 * 60 * 1000;
