import * as z from "zod";
import { forecastSchema } from "../forecast.ts";
import { letterStateSchema } from "../mail.ts";
import {
  MAX_ROUND_MEMBERS,
  MAX_ROUND_REASON_CHARS,
  MAX_ROUND_TEXT_CHARS,
  roundEventSchema,
  roundPhaseSchema,
  roundStateSchema,
  roundTermsSchema,
} from "../round.ts";
import { type Declarations, limit, numberedPage } from "./declare.ts";

const id = z.int().min(1);
const name = z.string().trim().min(1).max(200);
const text = z.string().trim().min(1).max(MAX_ROUND_TEXT_CHARS);
const reason = z.string().trim().min(1).max(MAX_ROUND_REASON_CHARS);

export const roundDraftSchema = z.strictObject({
  topic: text,
  lead: name,
  assistant: name.optional(),
  members: z.array(name).min(1).max(MAX_ROUND_MEMBERS),
  maxQuestions: z
    .int()
    .min(0)
    .optional()
    .describe("This and the next two are by default those of `rounds` in the configuration."),
  maxOpenQuestions: z.int().min(1).max(100).optional(),
  deadlineSeconds: z.number().positive().max(2_000_000).optional(),
  forecast: z.boolean().optional().describe("Its members keep hypotheses with evidence and weights."),
  carriedFrom: id.optional().describe("A closed forecast whose hypotheses it begins with. This implies `forecast`."),
});
export type RoundDraft = z.infer<typeof roundDraftSchema>;

const summarySchema = roundTermsSchema.extend({
  id: z.number(),
  phase: roundPhaseSchema,
  messageCount: z.number(),
  ending: roundStateSchema.shape.ending,
  senderName: z.string(),
  createdAt: z.number(),
  closedAt: z.number().nullable(),
});
export type RoundSummary = z.infer<typeof summarySchema>;

const { participants, openQuestions, summaryId } = roundStateSchema.shape;

const detailSchema = summarySchema.extend({
  participants: z.array(
    participants.element.extend({
      owes: z.array(z.string()),
      runId: z.string().optional().describe("The turn that it is in."),
      isSilent: z.boolean().describe("Its reminders are used up, and the lead has been told."),
      children: z.number().describe("That it started in its finished turns."),
    }),
  ),
  openQuestions,
  summaryId,
  lacks: z.array(z.string()).describe("What the closure gate still lacks."),
  isGateReady: z.boolean(),
  secondsLeft: z.number().describe("As of the last inspection."),
  result: z.string().nullable().describe("The final delivery."),
});
export type RoundDetail = z.infer<typeof detailSchema>;

const entrySchema = z.object({
  seq: z.number(),
  at: z.number(),
  event: roundEventSchema,
  letters: z.array(letterStateSchema).describe("Of a message, one for each recipient."),
});
export type RoundEntry = z.infer<typeof entrySchema>;

export const roundMethods = {
  "rounds.start": {
    summary: "Starts a round with the operator's rights. Its final delivery is its stored result.",
    access: "change",
    unaudited: ["topic"],
    params: roundDraftSchema,
    result: summarySchema,
  },
  "rounds.list": {
    summary: "Rounds, newest first.",
    access: "read",
    params: z.strictObject({ ...numberedPage, isOpen: z.boolean().optional() }),
    result: z.array(summarySchema),
  },
  "rounds.get": {
    summary: "A round's phase, roster, open questions, what its gate lacks, and its result.",
    access: "read",
    params: z.strictObject({ id }),
    result: detailSchema,
  },
  "rounds.messages": {
    summary: "A round's log, oldest first: messages with their letters' attempts, refusals, notices and decisions.",
    access: "read",
    params: z.strictObject({
      id,
      limit,
      after: z.int().optional().describe("The page that follows this `seq`. By default the first."),
      before: z.int().optional().describe("The page that ends before this `seq`."),
    }),
    result: z.array(entrySchema),
  },
  "rounds.forecast": {
    summary: "The hypotheses of a round whose `forecast` is true, and their weights over time.",
    access: "read",
    params: z.strictObject({ id }),
    result: forecastSchema,
  },
  "rounds.say": {
    summary: "Interjects, to one participant or to all.",
    access: "change",
    unaudited: ["text"],
    params: z.strictObject({ id, text, to: name.optional() }),
    result: summarySchema,
  },
  "rounds.excuse": {
    summary: "Lets a round go on without a participant. Its open questions are waived.",
    access: "change",
    params: z.strictObject({ id, agentId: name, reason }),
    result: summarySchema,
  },
  "rounds.waive": {
    summary: "Gives up an open question, or the receipt of a message whose attempts have all timed out.",
    access: "change",
    params: z.strictObject({ id, messageId: name, reason }),
    result: summarySchema,
  },
  "rounds.abort": {
    summary: "Closes a round, and delivers what there is.",
    access: "change",
    params: z.strictObject({ id, reason }),
    result: summarySchema,
  },
} satisfies Declarations;
