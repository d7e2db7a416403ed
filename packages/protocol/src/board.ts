// Cards, their attempts and their history.
import * as z from "zod";
import { identifier } from "./identifier.ts";

export const DEFAULT_BOARD = "default";

export const CARD_STATUSES = ["triage", "todo", "ready", "running", "blocked", "done", "archived"] as const;
export const cardStatusSchema = z.enum(CARD_STATUSES);
export type CardStatus = z.infer<typeof cardStatusSchema>;

export const BLOCK_KINDS = ["dependency", "needs_input", "capability", "transient"] as const;
export type BlockKind = (typeof BLOCK_KINDS)[number];

export const NOTIFY_MODES = ["notify", "wake", "notify+wake"] as const;
export type NotifyMode = (typeof NOTIFY_MODES)[number];

export const MAX_CARD_TEXT_CHARS = 20_000;
export const MAX_PARENTS = 500;
/** A time in microseconds lies beyond it, and so does any that a Date cannot hold. */
const LATEST_START = Date.UTC(10_000, 0);

const shortName = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[a-z0-9][a-z0-9_-]{0,63}$/, "Use up to 64 letters, digits, dashes and underscores.");

export const cardId = z.coerce.number().int().min(1);
export const cardText = z.string().trim().max(MAX_CARD_TEXT_CHARS);
export const cardMetadata = z
  .record(z.string(), z.unknown())
  .refine((value) => JSON.stringify(value).length <= MAX_CARD_TEXT_CHARS, "The metadata is too long.");

export const cardWorkspaceSchema = z.strictObject({
  kind: z.enum(["scratch", "dir", "worktree"]),
  path: z.string().max(1024).optional().describe("The folder, or the repository, inside the assignee's workspace."),
});
export type CardWorkspace = z.infer<typeof cardWorkspaceSchema>;

/** What anyone who makes a card can say of it. */
export const cardDraftSchema = z.strictObject({
  title: z.string().trim().min(1).max(300),
  body: cardText.default(""),
  assignee: identifier.trim().min(1).optional().describe("An agent. A card without one never starts."),
  parents: z.array(cardId).max(MAX_PARENTS).default([]),
  priority: z.int().min(-1000).max(1000).default(0).describe("The higher goes first."),
  board: shortName.optional().describe("By default its first parent's, or `default`."),
  tenant: shortName.optional().describe("Gives it memory and folders of its own. By default its first parent's."),
  workspace: cardWorkspaceSchema.default({ kind: "scratch" }),
  triage: z.boolean().default(false).describe("A rough idea, which waits to be specified or decomposed."),
  idempotencyKey: z.string().min(1).max(200).optional().describe("Gives the unarchived card with this key, if any."),
  maxRetries: z.int().min(0).max(20).optional().describe("Further attempts after a failure, before it is blocked."),
  maxRuntimeSeconds: z.int().min(1).max(2_000_000).optional(),
  skills: z.array(z.string().max(100)).max(20).default([]),
  scheduledAt: z
    .int()
    .min(0)
    .max(LATEST_START, "Give milliseconds since 1970, up to the year 9999.")
    .optional()
    .describe("It does not start before this time."),
});
export type CardDraft = z.output<typeof cardDraftSchema>;

export const cardSchema = z.object({
  id: z.number(),
  board: z.string(),
  tenant: z.string().nullable(),
  title: z.string(),
  assignee: z.string().nullable(),
  status: cardStatusSchema,
  priority: z.number(),
  parents: z.array(z.number()),
  waitingOn: z
    .array(z.object({ id: z.number(), status: cardStatusSchema }))
    .describe("The parents that are not completed. One that is `archived` here never will be: unlink it."),
  reason: z.string().nullable().describe("Why it is blocked, or how its last attempt failed."),
  failures: z.number().describe("In a row."),
  scheduledAt: z.number().nullable(),
  createdBy: z.string(),
  createdAt: z.number(),
  updatedAt: z.number(),
  completedAt: z.number().nullable(),
});
export type CardSummary = z.infer<typeof cardSchema>;

export const attemptSchema = z.object({
  id: z.number(),
  cardId: z.number(),
  purpose: z.enum(["work", "specify", "decompose"]),
  worker: z.string().describe("An agent, or whoever claimed the card by hand."),
  runId: z.string().nullable(),
  outcome: z
    .enum([
      "completed",
      "blocked",
      "crashed",
      "timed_out",
      "spawn_failed",
      "reclaimed",
      "failed",
      "rate_limited",
      "protocol_violation",
    ])
    .nullable(),
  summary: z.string().nullable(),
  metadata: z.record(z.string(), z.unknown()).nullable(),
  error: z.string().nullable(),
  note: z.string().nullable().describe("Of its last heartbeat."),
  startedAt: z.number(),
  heartbeatAt: z.number(),
  endedAt: z.number().nullable(),
});
export type CardAttempt = z.infer<typeof attemptSchema>;

export const cardEntrySchema = z.object({
  id: z.number(),
  cardId: z.number(),
  kind: z
    .string()
    .describe(
      "`comment`, `created`, `edited`, `linked`, `unlinked`, `gave_up`, `triaging`, `triage_failed`, or the name of a move.",
    ),
  by: z.string(),
  text: z.string(),
  at: z.number(),
});
export type CardEntry = z.infer<typeof cardEntrySchema>;
