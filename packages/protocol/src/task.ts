// What a task may spend, how it can fail, and who can be given it.
import * as z from "zod";
import type { ThinkLevel, ToolRules } from "./settings.ts";

export const budgetSchema = z.object({
  steps: z.int().min(0).optional().describe("Model calls."),
  tokens: z.int().min(0).optional(),
  usd: z.number().min(0).optional(),
  seconds: z.number().min(0).optional().describe("Working time, summed over the runs. Waiting is free."),
});
/** What it leaves out is not limited. */
export type Budget = z.infer<typeof budgetSchema>;

export const budgetKindSchema = z
  .enum(["task", "run", "project", "day", "overall"])
  .describe("`run` and `project` cover a tree, `day` one agent's day, and `overall` the whole gateway's.");
export type BudgetKind = z.infer<typeof budgetKindSchema>;

export const failureClassSchema = z.enum([
  "transient",
  "rate_limited",
  "invalid_output",
  "timeout",
  "stalled",
  "crashed",
  "permanent",
  "budget_exceeded",
  "policy_denied",
  "cancelled",
  "unknown_effect",
]);
export type FailureClass = z.infer<typeof failureClassSchema>;

export const RETRY_POLICIES = ["none", "once", "bounded"] as const;
export type RetryPolicy = (typeof RETRY_POLICIES)[number];

export const FAILURE_POLICIES = ["replan", "abort", "fallback"] as const;

/** A named way to work, which an agent's child can take on. It only ever narrows the child's rights. */
export interface Specialist {
  /** In lower case. */
  name: string;
  /** When to choose it. */
  description: string;
  instructions: string;
  /** Absent for one that is built in. */
  file?: string;
  toolRules?: ToolRules;
  /** It may change no file, by a tool or by a command. */
  isReadOnly: boolean;
  /** The `ref` of one of the agent's listed models. Absent: what the child would have anyway. */
  model?: string;
  think?: ThinkLevel;
  maxSteps?: number;
  isolation?: "worktree";
}

/** An outside program that speaks the Agent Client Protocol. */
export interface HarnessSettings {
  name: string;
  command: string;
  args: string[];
  env: Record<string, string>;
}
