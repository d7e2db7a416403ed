// The limits on schedules, and each agent's heartbeat.
import { parseDuration } from "@switchyard/protocol";
import * as z from "zod";
import { count, flag, name, seconds, section } from "./fields.ts";

const timeOfDay = name.regex(/^(([01]?\d|2[0-3]):[0-5]\d|24:00)$/, 'Write a time of day, such as "08:30".');

export const cronSchema = section({
  enabled: flag.describe("false: no schedule is made or run. Heartbeats have their own setting. Default true."),
  skipMissedJobs: flag.describe("true: what came due during downtime is not run late. Default false."),
  maxJobsPerAgent: count.describe("Schedules of one agent that have not finished. Default 50."),
  minIntervalSeconds: seconds.describe("The shortest time between two runs of a schedule. Default 60."),
  allowUnattended: flag.describe("Whether the runs of schedules, cards and webhooks may schedule. Default false."),
});

export const heartbeatSchema = section({
  every: name
    .refine((text) => heartbeatMs(text) !== undefined, "Write a duration, such as 30m or 2h.")
    .describe("Such as 30m. Default 0m, which is off."),
  activeHours: z
    .strictObject({
      start: timeOfDay,
      end: timeOfDay.describe("Before start, it means the next day."),
      timezone: name.optional().describe("An IANA time zone. Default: the agent's."),
    })
    .describe("It is skipped outside these."),
  target: z
    .enum(["owner", "last", "none", "telegram", "slack", "discord"])
    .describe("The owner's chat, the agent's latest, none, or one on this channel. Default owner."),
  to: name.describe("The id of a chat on the target channel. Default: the owner's chat there."),
  accountId: name.describe("The account on the target channel. Default: its first."),
  prompt: name.describe("Default: to go through HEARTBEAT.md, and stay silent if nothing needs attention."),
  model: name.describe("As provider/model, one of those that /model offers. Default: the agent's."),
  isolatedSession: flag.describe("true: a fresh session each time, in place of the chat's. Default false."),
});
export type HeartbeatSection = z.output<typeof heartbeatSchema>;

/** A bare number is minutes. */
export function heartbeatMs(every: string): number | undefined {
  return parseDuration(/^\d+$/.test(every) ? `${every}m` : every);
}
