// Webhooks: what the operator has set up, and the calls that came.
import * as z from "zod";
import type { Address } from "./conversation.ts";

/** A hook's work has the sender `hook:<name>`, by which tool rules can name it. */
export const HOOK_SENDER = "hook";

/** Opened by `hooks.token`, and not available to a mapping. */
export const BUILT_IN_HOOKS: readonly string[] = ["agent", "wake"];

/** A token or secret of this length is beyond guessing. */
export const STRONG_SECRET_CHARS = 16;

export const TEMPLATE_FIELD = /\{\{\s*([^{}\s]+)\s*\}\}/g;

export interface HookCredential {
  kind: "token" | "signature";
  value: string;
}

/** Who gets the answer. */
export type HookTarget = Address | "owners" | "nobody";

export type HookAction =
  | { kind: "agent"; agentId: string; template: string; timeoutSeconds?: number }
  | { kind: "workflow"; workflow: string; agentId: string; inputs: Record<string, string> }
  | { kind: "signal"; event: string }
  | { kind: "card"; title: string; body: string; assignee?: string; board?: string; priority: number };

export interface HookMapping {
  name: string;
  credential: HookCredential;
  /** By a field as a template names it, the value that it must have. */
  filter: Record<string, string>;
  action: HookAction;
  target: HookTarget;
}

export interface HookSettings {
  token?: string;
  /** For the built-in hooks. Takes `*`. */
  allowedAgentIds: string[];
  maxBodyBytes: number;
  /** For each hook. */
  maxWaiting: number;
  mappings: HookMapping[];
}

export const hookCallSchema = z.object({
  id: z.number(),
  hook: z.string(),
  status: z
    .enum(["pending", "succeeded", "failed", "cancelled", "ignored"])
    .describe(
      "`pending` until its run ends, or its card is done, blocked or archived. `ignored` met no filter, or no workflow waited for it.",
    ),
  runId: z.string().nullable(),
  cardId: z.number().nullable(),
  error: z.string().nullable(),
  repeats: z.number().describe("How often it came again, and was given its first answer."),
  receivedAt: z.number(),
});
export type HookCall = z.infer<typeof hookCallSchema>;
