// Schedules: when, what and where, and the record of each time that one came due.
import * as z from "zod";
import { addressSchema } from "./conversation.ts";
import { deliveryStatusSchema } from "./run.ts";
import { DAY_MS } from "./support.ts";

const MAX_EVERY_MS = 366 * DAY_MS;

const shortText = z.string().trim().min(1).max(100);
const tz = shortText.optional().describe("An IANA time zone. By default the agent's.");

export const scheduleId = z.coerce.number().int().min(1);

const whenSchema = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("at"), at: shortText.describe("An ISO time, or a delay such as `20m`."), tz }),
  z.strictObject({ kind: z.literal("every"), everyMs: z.int().min(1).max(MAX_EVERY_MS) }),
  z.strictObject({ kind: z.literal("cron"), expr: shortText, tz }),
]);
export type When = z.infer<typeof whenSchema>;

const scheduleTargetSchema = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("isolated") }),
  z.strictObject({ kind: z.literal("session") }),
  z.strictObject({
    kind: z.literal("card"),
    assignee: shortText.optional().describe("By default its own agent."),
    folder: z
      .string()
      .trim()
      .min(1)
      .max(1024)
      .optional()
      .describe("In the assignee's workspace. By default the chat's, or a scratch folder."),
  }),
  z.strictObject({
    kind: z.literal("workflow"),
    name: shortText,
    inputs: z.record(z.string(), z.unknown()).optional(),
  }),
]);
export type ScheduleTarget = z.infer<typeof scheduleTargetSchema>;

/** What anyone who makes a schedule can say of it. */
export const scheduleDraftSchema = z.strictObject({
  name: shortText.optional().describe("By default the start of the prompt."),
  when: whenSchema,
  prompt: z.string().trim().min(1).max(8000),
  target: scheduleTargetSchema.optional().describe("By default `isolated`."),
  catchUp: z.enum(["once", "skip"]).optional().describe("After downtime: one late run, or none."),
  isSilent: z.boolean().optional().describe("Results go only into its history."),
  deleteAfterRun: z.boolean().optional().describe("An `at` schedule is removed once it has succeeded."),
  enabled: z.boolean().optional(),
});
export type ScheduleDraft = z.infer<typeof scheduleDraftSchema>;

const scheduleStateSchema = z
  .enum(["active", "disabled", "stopped", "finished"])
  .describe("The gateway `stopped` it, for its `reason`. One that is `finished` has no time left.");
export type ScheduleState = z.infer<typeof scheduleStateSchema>;

export const occurrenceSchema = z.object({
  id: z.number(),
  scheduleId: z.number(),
  dueAt: z.number(),
  status: z.enum(["running", "succeeded", "failed", "cancelled", "skipped", "missed"]),
  note: z.string().nullable().describe("Why it failed, was skipped, or ran out of turn."),
  result: z.string().nullable().describe("The start of its answer."),
  runId: z.string().nullable(),
  cardId: z.number().nullable(),
  delivery: deliveryStatusSchema.nullable().describe("Null when nothing was to be sent."),
});
export type Occurrence = z.infer<typeof occurrenceSchema>;

export const scheduleSchema = z.object({
  id: z.number(),
  name: z.string(),
  agentId: z.string(),
  when: z.string().describe("In words."),
  prompt: z.string(),
  target: scheduleTargetSchema,
  chat: addressSchema.nullable().describe("Null without one, and for a heartbeat, which finds its chat each time."),
  madeBy: z.string(),
  isHeartbeat: z.boolean().describe("The configuration file owns it."),
  state: scheduleStateSchema,
  reason: z.string().nullable(),
  nextAt: z.number().nullable(),
  failures: z.number().describe("In a row."),
  last: occurrenceSchema.nullable(),
});
export type ScheduleSummary = z.infer<typeof scheduleSchema>;
