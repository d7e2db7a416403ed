import * as z from "zod";
import { type Declarations, numberedPage } from "./declare.ts";

export const approvalStatusSchema = z
  .enum(["pending", "approved", "denied", "answered", "expired", "withdrawn"])
  .describe("`withdrawn`: its run ended first. `expired` counts as denied.");
export type ApprovalStatus = z.infer<typeof approvalStatusSchema>;

const approvalSchema = z.object({
  id: z.number(),
  kind: z.enum(["approval", "question"]),
  status: approvalStatusSchema,
  runId: z.string(),
  agentId: z.string(),
  channel: z.string(),
  senderName: z.string().describe("Who began the work."),
  text: z.string().describe("The action that a decision covers, or the question."),
  choices: z.array(z.string()).describe("Answers that a question offers. Any other may be given."),
  stages: z
    .array(z.array(z.string()))
    .describe("Who must approve, in order. Each lists `channel:senderId` or `owners`. The operator may decide one."),
  decisions: z.array(z.object({ by: z.string(), at: z.number() })).describe("In order; the last may be the denial."),
  reply: z.string().nullable().describe("The answer, or the reason given for a denial."),
  createdAt: z.number(),
  expiresAt: z.number(),
});
export type Approval = z.infer<typeof approvalSchema>;

const MAX_REPLY_CHARS = 10_000;
const id = z.coerce.number().int();

export const approvalMethods = {
  "approvals.list": {
    summary: "The approvals and questions that wait for a person, newest first. With `all`, the settled ones too.",
    access: "read",
    params: z.strictObject({ all: z.boolean().default(false), ...numberedPage }),
    result: z.array(approvalSchema),
  },
  "approvals.approve": {
    summary: "Approves an action. It stays pending while a later approver has yet to decide.",
    access: "change",
    params: z.strictObject({ id }),
    result: approvalSchema,
  },
  "approvals.deny": {
    summary: "Denies an action, or declines a question. The agent is told the reason.",
    access: "change",
    params: z.strictObject({ id, reason: z.string().max(MAX_REPLY_CHARS).optional() }),
    result: approvalSchema,
  },
  "approvals.answer": {
    summary: "Answers a question.",
    access: "change",
    unaudited: ["text"],
    params: z.strictObject({ id, text: z.string().trim().min(1).max(MAX_REPLY_CHARS) }),
    result: approvalSchema,
  },
} satisfies Declarations;
