// A round: agents deliberate by typed messages, and the gateway keeps what was said and what is still open.
import * as z from "zod";

export const ROUND_MESSAGE_TYPES = [
  "ROUND_START",
  "ROUND_ACK",
  "EXECUTION_OPEN",
  "question",
  "answer",
  "final_view",
  "final_summary",
  "main_final_delivery",
] as const;
export type RoundMessageType = (typeof ROUND_MESSAGE_TYPES)[number];

export const MAX_ROUND_MEMBERS = 100;
export const MAX_ROUND_TEXT_CHARS = 8000;
/** Of the summary and of the final delivery. */
export const MAX_ROUND_RESULT_CHARS = 32_000;
export const MAX_ROUND_REASON_CHARS = 500;

export const roundPhaseSchema = z.enum(["starting", "executing", "summarising", "closing", "closed"]);
export type RoundPhase = z.infer<typeof roundPhaseSchema>;

export const roundTermsSchema = z.object({
  topic: z.string(),
  lead: z.string(),
  assistant: z.string().optional(),
  members: z.array(z.string()),
  maxQuestions: z.number().describe("That each member may ask."),
  maxOpenQuestions: z.number().describe("Of one member's, unanswered at once."),
  deadlineSeconds: z.number().describe("Pauses, waits for a person and downtime do not count."),
  forecast: z.boolean().optional().describe("It holds hypotheses with weights."),
  carriedFrom: z.number().optional().describe("The round whose hypotheses it began with."),
});
export type RoundTerms = z.infer<typeof roundTermsSchema>;

const roundMessageSchema = z.object({
  id: z.string().describe("`m1`, `m2` and so on."),
  type: z.enum([...ROUND_MESSAGE_TYPES, "interjection"]),
  from: z.string().describe("An agent, or the person who interjects."),
  to: z.string().describe("An agent, `all` or `user`."),
  recipients: z.array(z.string()).describe("Each gets a letter of its own."),
  text: z.string(),
  replyTo: z.string().optional(),
  attached: z.array(z.string()).optional().describe("The ids of the views that a summary carries."),
});
export type RoundMessage = z.infer<typeof roundMessageSchema>;

const openQuestionSchema = z.object({ id: z.string(), from: z.string(), to: z.string() });

const decided = { by: z.string(), reason: z.string() };

const endingSchema = z.object({
  outcome: z.enum(["delivered", "aborted", "cut_short"]).describe("`cut_short`: the gateway had to close it."),
  by: z.string(),
  reason: z.string().optional(),
});
export type RoundEnding = z.infer<typeof endingSchema>;

export const roundEventSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("opened"), terms: roundTermsSchema }),
  z.object({ kind: z.literal("message"), message: roundMessageSchema }),
  z.object({ kind: z.literal("refused"), from: z.string(), type: z.string(), reason: z.string() }),
  z.object({ kind: z.literal("excused"), name: z.string(), ...decided }),
  z.object({ kind: z.literal("waived"), question: openQuestionSchema, ...decided }),
  z
    .object({ kind: z.literal("written_off"), messageId: z.string(), recipient: z.string(), ...decided })
    .describe("Nobody waits for this letter's receipt any more."),
  z
    .object({
      kind: z.literal("noticed"),
      notice: z.enum(["reminder", "silent", "undelivered"]),
      to: z.string(),
      text: z.string(),
    })
    .describe("The notifier reminded a participant, or reported to the lead. It changes nothing."),
  z.object({ kind: z.literal("closed"), ending: endingSchema }),
]);
export type RoundEvent = z.infer<typeof roundEventSchema>;

const participantSchema = z.object({
  name: z.string(),
  role: z.enum(["lead", "assistant", "member"]),
  isReady: z.boolean(),
  sent: z.number(),
  asked: z.number(),
  viewId: z.string().optional().describe("Set once its view is submitted."),
  excusedFor: z.string().optional(),
});
export type RoundParticipant = z.infer<typeof participantSchema>;

/** Only what is open, so its size does not grow with the round's length. */
export const roundStateSchema = z.object({
  terms: roundTermsSchema,
  phase: roundPhaseSchema,
  participants: z.array(participantSchema),
  openQuestions: z.array(openQuestionSchema),
  messageCount: z.number(),
  summaryId: z.string().optional(),
  ending: endingSchema.optional(),
});
export type RoundState = z.infer<typeof roundStateSchema>;
