// A lead and its teammates, their tasks and their messages.
import * as z from "zod";
import { cardStatusSchema } from "./board.ts";
import { letterStateSchema } from "./mail.ts";
import { MAX_TEAM_TEXT_CHARS } from "./team-terms.ts";

export const teamText = z.string().trim().min(1).max(MAX_TEAM_TEXT_CHARS);

export const teammateDraftSchema = z.strictObject({
  name: z.string().max(100).describe("Up to 32 letters, digits, dashes and underscores."),
  brief: teamText.optional().describe("What it is there for."),
  agentId: z.string().max(100).optional().describe("By default the lead's."),
  specialist: z.string().max(100).optional(),
});
export type TeammateDraft = z.infer<typeof teammateDraftSchema>;

export const teamSummarySchema = z.object({
  id: z.number(),
  goal: z.string(),
  status: z.enum(["working", "waiting", "finished", "stopped", "failed"]).describe("`waiting` is for a person."),
  board: z.string(),
  result: z.string().nullable().describe("The lead's result, or why the team waits or has ended without one."),
  createdAt: z.number(),
  endedAt: z.number().nullable(),
});
export type TeamSummary = z.infer<typeof teamSummarySchema>;

const teamMemberSchema = z.object({
  name: z.string(),
  agentId: z.string(),
  sessionKey: z.string(),
  state: z.enum(["working", "idle", "failed", "left"]),
  plan: z.enum(["not_needed", "needed", "submitted", "approved"]),
  runId: z.string().nullable().describe("The turn that it is in."),
});
export type TeamMemberView = z.infer<typeof teamMemberSchema>;

const teamTaskSchema = z.object({
  id: z.number().describe("Its card."),
  title: z.string(),
  status: cardStatusSchema,
  owner: z.string().nullable().describe("The teammate that holds it, or is to."),
  paths: z.array(z.string()),
});

const teamMessageSchema = z.object({
  id: z.number(),
  sender: z.string().describe("A member, `person` or `gateway`."),
  recipients: z.array(z.string()).describe("Members, or `person`."),
  kind: z.enum(["message", "plan", "verdict", "shutdown", "task", "notice", "answer"]),
  text: z.string(),
  answers: z.array(z.number()).optional().describe("The messages of people that it answers."),
  at: z.number(),
});
export type TeamMessage = z.infer<typeof teamMessageSchema>;

export const teamDetailSchema = teamSummarySchema.extend({
  exchanges: z.number().describe("Messages between members since a person last wrote."),
  members: z.array(teamMemberSchema),
  tasks: z.array(teamTaskSchema),
  messages: z.array(teamMessageSchema.extend({ letters: z.array(letterStateSchema) })),
});
export type TeamDetail = z.infer<typeof teamDetailSchema>;
