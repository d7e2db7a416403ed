import * as z from "zod";
import { failureClassSchema } from "./task.ts";

export const runStatusSchema = z.enum(["queued", "running", "waiting", "succeeded", "failed", "cancelled"]);
export type RunStatus = z.infer<typeof runStatusSchema>;

export const LIVE_STATUSES: readonly RunStatus[] = ["queued", "running", "waiting"];

export const runKindSchema = z
  .enum([
    "turn",
    "child",
    "relay",
    "wake",
    "recall",
    "command",
    "context",
    "card",
    "schedule",
    "hook",
    "workflow",
    "step",
    "goal",
    "seat",
  ])
  .describe(
    "`turn` answers a person, `child` works on a spawned or delegated task, `relay` answers a `sessions_send`, " +
      "`wake` takes in a background result, `recall` searches memory before a turn, `command` is a shell command " +
      "in the background, and `context` answers `/compact` or `/context`. `card`, `schedule` and `hook` work " +
      "unattended, for a card of the board, a schedule and a webhook. A `workflow` has children for its " +
      "steps, and a `step` is one that needs no model. A `goal` is the coordinator's. " +
      "A `seat` is one turn in a team or a round.",
  );
export type RunKind = z.infer<typeof runKindSchema>;

export const waitReasonSchema = z
  .enum(["children", "person", "resume", "event"])
  .describe("Why the run's status is `waiting`. `resume`: it is paused.");
export type WaitReason = z.infer<typeof waitReasonSchema>;

export const runSummarySchema = z.object({
  id: z.string(),
  parentId: z.string().nullable(),
  rootId: z.string(),
  agentId: z.string(),
  sessionKey: z.string(),
  kind: runKindSchema,
  label: z.string(),
  status: runStatusSchema,
  result: z.string().nullable().describe("The answer; partial unless the run succeeded."),
  error: z.string().nullable().describe("Why the run failed or was cancelled."),
  failure: failureClassSchema.nullable(),
  createdAt: z.number(),
  endedAt: z.number().nullable(),
});
export type RunSummary = z.infer<typeof runSummarySchema>;

/** A run as lists and trees show it. */
export const runDetailSchema = runSummarySchema.omit({ result: true }).extend({
  channel: z.string(),
  senderName: z.string(),
  startedAt: z.number().nullable(),
  waitsFor: waitReasonSchema.nullable(),
  isPaused: z.boolean().describe("True from the moment it is paused, though a call under way still ends."),
  isTakenOver: z.boolean(),
  node: z.string().optional().describe("In a cluster, the node that is at work on it."),
  restarts: z.number(),
  steps: z.number(),
  tokens: z.number().describe("Its own, without its children's."),
  outputTokens: z.number().describe("Of its own tokens, those that the model wrote."),
  usd: z.number().describe("Its own, without its children's."),
  tree: z
    .object({ runs: z.number(), live: z.number(), tokens: z.number(), usd: z.number() })
    .optional()
    .describe("For a root: the sums of its whole tree."),
});
export type RunDetail = z.infer<typeof runDetailSchema>;

export const deliveryStatusSchema = z
  .enum(["pending", "sending", "sent", "failed", "in_doubt", "dismissed"])
  .describe("`in_doubt`: it may have arrived, and was already repeated once.");
export type DeliveryStatus = z.infer<typeof deliveryStatusSchema>;
