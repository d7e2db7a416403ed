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
  /** Deliveries that failed or are in doubt, counted by themselves. */
  undelivered: RetentionLimit;
  /** For `heldDays`, a message that was acted on stays beyond `max`, since its copy would be acted on too. */
  inbox: RetentionLimit & { heldDays: number };
  /** Webhook calls whose body is remembered, against replay. */
  signedCalls: RetentionLimit;
  /** Messages that lie before a summary or a fresh start. */
  history: RetentionLimit;
  /** Finished cards, teams and rounds, each counted by itself. */
  projects: RetentionLimit;
  /** Whole conversations, by their last activity. */
  sessions: RetentionLimit;
  media: RetentionLimit & { megabytes: number };
}
