// Rounds, in which agents deliberate.
import * as z from "zod";
import { count, flag, seconds, section } from "./fields.ts";

export const roundsSchema = section({
  tool: flag.describe("Offers agents the tool `round`, which starts one. Default false."),
  receiptTimeoutSeconds: seconds.describe("How long an attempt at a letter waits for its receipt. Default 120."),
  inspectSeconds: seconds.describe(
    "How often an open round's receipts, silences and deadline are looked at. Default 30.",
  ),
  remindSeconds: seconds.describe(
    "How long a participant that owes something may be silent before a reminder. Default 60.",
  ),
  maxReminders: count.describe("Reminders before a silent participant is reported to the lead. Default 2."),
  deadlineSeconds: seconds.describe("How long a round may take, unless it says otherwise. Default 3600."),
  maxQuestions: z
    .number()
    .int()
    .min(0)
    .describe("Questions that each member may ask, unless the round says otherwise. Default 10."),
  maxOpenQuestions: count.max(100).describe("Of those, unanswered at once. Default 5."),
});
