// How long records and files are kept.
import * as z from "zod";
import { count, section, text } from "./fields.ts";

const forever = z.enum(["forever"]);
const days = z.union([z.number().min(0.001), forever]);
const amount = z.union([count, forever]);

function limit(defaults: { days: z.infer<typeof days>; max: number }): { days: typeof days; max: typeof amount } {
  return {
    days: days.describe(`The greatest age, or forever. Default ${defaults.days}.`),
    max: amount.describe(`How many of the newest are kept, or forever. Default ${defaults.max}.`),
  };
}

export const RETENTION_DEFAULTS = {
  runs: { days: 90, max: 10_000 },
  events: { days: 7, max: 20_000 },
  audit: { days: 365, max: 20_000 },
  deliveries: { days: 90, max: 10_000 },
  undelivered: { days: 90, max: 10_000 },
  signedCalls: { days: "forever" as const, max: 100_000 },
  history: { days: 365, max: 50_000 },
  projects: { days: 365, max: 1000 },
  media: { days: 90, max: 10_000, megabytes: 2048 },
};

export const INBOX_MAX = 100_000;

export const retentionSchema = section({
  runs: section(limit(RETENTION_DEFAULTS.runs)).describe("Finished runs, with their children's transcripts."),
  events: section(limit(RETENTION_DEFAULTS.events)).describe("Events, from which a client that was away catches up."),
  audit: section(limit(RETENTION_DEFAULTS.audit)).describe("The audit trail."),
  deliveries: section(limit(RETENTION_DEFAULTS.deliveries)).describe("Copies of the messages that were sent."),
  undelivered: section(limit(RETENTION_DEFAULTS.undelivered)).describe("Messages that failed or are in doubt."),
  signedCalls: section(limit(RETENTION_DEFAULTS.signedCalls)).describe("Signed webhook calls, kept against replay."),
  history: section(limit(RETENTION_DEFAULTS.history)).describe("Messages before a summary or a fresh start."),
  projects: section(limit(RETENTION_DEFAULTS.projects)).describe("Finished cards, teams and rounds, with their runs."),
  media: section({
    ...limit(RETENTION_DEFAULTS.media),
    megabytes: amount.describe(`For all files together, or forever. Default ${RETENTION_DEFAULTS.media.megabytes}.`),
  }).describe("Received files and clipped tool results, in the workspaces."),
  inbox: section({
    max: count
      .min(1000)
      .describe(`A copy of an older message is answered again. Default ${INBOX_MAX}, plus two days' answered ones.`),
  }).describe("The three days of arrivals by which copies are recognised."),
});

/** Under `session.maintenance`, as in OpenClaw. */
export const maintenanceSchema = section({
  mode: z.enum(["enforce", "warn"]).describe("warn removes no conversation. Default enforce."),
  pruneAfter: text.describe("How long a conversation may be idle, such as 90d. Default: for ever."),
  maxEntries: count.describe("How many of the most lately active conversations are kept. Default: all."),
});
