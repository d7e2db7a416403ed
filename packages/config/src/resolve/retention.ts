import { DAY_MS, parseDuration, type Retention, type RetentionLimit } from "@switchyard/protocol";
import type { ConfigFile } from "../schema/config.ts";
import { INBOX_MAX, RETENTION_DEFAULTS } from "../schema/retention.ts";
import type { Context } from "./context.ts";

type Bound = number | "forever" | undefined;

/** Longer than any platform redelivers, and shorter than the week after which Telegram may reuse an id. */
const INBOX_DAYS = 3;
/** The 48 hours that a channel reads back after a gap, and an hour for clocks that differ. */
const REDELIVERY_DAYS = 49 / 24;

export function resolveRetention({ retention = {}, session }: ConfigFile, { source }: Context): Retention {
  const limitOf = (kind: keyof typeof RETENTION_DEFAULTS): RetentionLimit => ({
    days: boundOf(retention[kind]?.days, RETENTION_DEFAULTS[kind].days),
    max: boundOf(retention[kind]?.max, RETENTION_DEFAULTS[kind].max),
  });

  const { mode, pruneAfter, maxEntries = Infinity } = session?.maintenance ?? {};
  // A bare number counts days.
  const idleMs = pruneAfter === undefined ? Infinity : parseDuration(pruneAfter.replace(/^[\d.]+$/, "$&d"));
  if (!idleMs) {
    const path = ["session", "maintenance", "pruneAfter"];
    source.error(path, "This is not a length of time.", "Write one such as 90d, or remove the key to keep for ever.");
  }

  // A number that the operator wrote is kept to strictly.
  const inboxMax = retention.inbox?.max;
  return {
    runs: limitOf("runs"),
    events: limitOf("events"),
    audit: limitOf("audit"),
    deliveries: limitOf("deliveries"),
    undelivered: limitOf("undelivered"),
    signedCalls: limitOf("signedCalls"),
    history: limitOf("history"),
    projects: limitOf("projects"),
    media: { ...limitOf("media"), megabytes: boundOf(retention.media?.megabytes, RETENTION_DEFAULTS.media.megabytes) },
    inbox: { days: INBOX_DAYS, max: inboxMax ?? INBOX_MAX, heldDays: inboxMax ? 0 : REDELIVERY_DAYS },
    sessions:
      mode === "warn" ? { days: Infinity, max: Infinity } : { days: (idleMs ?? Infinity) / DAY_MS, max: maxEntries },
  };
}

function boundOf(written: Bound, usual: NonNullable<Bound>): number {
  const bound = written ?? usual;
  return bound === "forever" ? Infinity : bound;
}
