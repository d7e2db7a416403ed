import * as z from "zod";
import { addressSchema } from "../conversation.ts";
import { identifier } from "../identifier.ts";
import { occurrenceSchema, scheduleDraftSchema, scheduleId, scheduleSchema } from "../schedule.ts";
import { type Declarations, limit } from "./declare.ts";

const id = scheduleId;

export const scheduleMethods = {
  "cron.list": {
    summary: "Schedules and heartbeats, oldest first.",
    access: "read",
    params: z.strictObject({ agentId: identifier.optional() }),
    result: z.array(scheduleSchema),
  },
  "cron.runs": {
    summary: "What became of the times that a schedule came due, newest first.",
    access: "read",
    params: z.strictObject({ id, limit }),
    result: z.array(occurrenceSchema),
  },
  "cron.add": {
    summary: "Makes a schedule. Without a `chat`, its results go only into its history.",
    access: "change",
    params: scheduleDraftSchema.extend({ agentId: identifier.optional(), chat: addressSchema.optional() }),
    result: scheduleSchema,
  },
  "cron.edit": {
    summary: "Changes, disables or enables a schedule. Disabling cancels its run.",
    access: "change",
    params: scheduleDraftSchema.partial().extend({ id }),
    result: scheduleSchema,
  },
  "cron.run": {
    summary: "Runs a schedule now, beside its usual times.",
    access: "change",
    params: z.strictObject({ id }),
    result: occurrenceSchema,
  },
  "cron.remove": {
    summary: "Removes a schedule with its history, and cancels its run.",
    access: "change",
    params: z.strictObject({ id }),
    result: z.object({ id: z.number() }),
  },
} satisfies Declarations;
