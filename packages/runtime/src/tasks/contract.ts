// What a parent can say of a task. `delegate_task` and `sessions_spawn` both come down to this.
import { ToolError } from "@switchyard/agent";
import { FAILURE_POLICIES, isRecord, RETRY_POLICIES } from "@switchyard/protocol";
import * as z from "zod";

const MAX_TEXT_CHARS = 100_000;
const MAX_ENTRIES = 100;

export const ACTIONS = ["read", "run", "write", "network"] as const;
export type Action = (typeof ACTIONS)[number];

const text = z.string().trim().max(MAX_TEXT_CHARS);
const names = z.array(z.string().trim()).max(MAX_ENTRIES);
const amount = z.number().positive().optional();

export const contractSchema = z.strictObject({
  goal: text.min(1),
  context: z.string().optional().describe("All that it needs to know"),
  role: z.string().optional().describe("leaf (default), orchestrator (may delegate), or a specialist"),
  allowed: z.array(z.enum(ACTIONS)).optional(),
  ownedPaths: names.optional().describe("The only files and folders that it may change"),
  forbidden: names.optional().describe("Tools, paths or deeds"),
  output: z.string().optional().describe("What to report"),
  stop: z.string().optional().describe("When to stop"),
  outputSchema: z.looseObject({}).optional().describe("A JSON Schema"),
  isolation: z.enum(["worktree"]).optional().describe("Its own git branch of the folder `repo`"),
  repo: z.string().optional(),
  agentId: z.string().optional(),
  harness: z.string().optional(),
  model: z.string().optional(),
  toolsets: names.optional().describe("The only tools that it gets"),
  budget: z.strictObject({ steps: amount, tokens: amount, usd: amount, seconds: amount }).optional(),
  retryPolicy: z.enum(RETRY_POLICIES).optional(),
  onFailure: z.enum(FAILURE_POLICIES).optional(),
  fallback: z.strictObject({ model: z.string().optional(), agentId: z.string().optional() }).optional(),
});

export type Contract = z.output<typeof contractSchema>;

/** The peers' names for the same things, after `camelCase`. */
const ALIASES = new Map(
  Object.entries({ tools: "toolsets", toolset: "toolsets", ownership: "ownedPaths", specialist: "role" }),
);

/** A key that is not understood is an error, since it may be a limit that the parent relies on. */
export function parseContract(fields: Record<string, unknown>, where: string): Contract {
  const { maxIterations, budget, ...rest } = respelled(fields);
  const { maxTokens, maxTimeMs, ...amounts } = isRecord(budget) ? respelled(budget) : {};
  const seconds = typeof maxTimeMs === "number" ? maxTimeMs / 1000 : undefined;
  const merged = { steps: maxIterations, tokens: maxTokens, seconds, ...amounts };
  const parsed = contractSchema.safeParse({
    ...rest,
    budget: budget === undefined || isRecord(budget) ? merged : budget,
  });
  if (parsed.success) return parsed.data;
  throw new ToolError(`${where} is not valid, so nothing was started.\n${z.prettifyError(parsed.error)}`);
}

/** Models write a field that they mean to leave out as null or as empty text. */
export function respelled(fields: Record<string, unknown>): Record<string, unknown> {
  const given = Object.entries(fields).filter(([, value]) => value !== null && value !== undefined && value !== "");
  return Object.fromEntries(
    given.map(([key, value]) => {
      const camelCase = key.replace(/_([a-z])/g, (_match, letter: string) => letter.toUpperCase());
      return [ALIASES.get(camelCase) ?? camelCase, value];
    }),
  );
}

/** What the child is told. The limits in it are enforced whether or not the child heeds them. */
export function briefOf(contract: Contract): string {
  const { goal, context, allowed, ownedPaths, forbidden, output, outputSchema, stop } = contract;
  const parts = {
    Context: context,
    "You may only": allowed && (allowed.join(", ") || "think"),
    "You may change only": ownedPaths && (ownedPaths.join(", ") || "nothing"),
    Forbidden: forbidden?.join("; "),
    Report: output,
    Stop: stop,
    "Your last message must be JSON alone, and meet this schema": outputSchema && JSON.stringify(outputSchema),
  };
  const lines = Object.entries(parts).flatMap(([heading, words]) => (words ? `${heading}: ${words}` : []));
  return [goal, ...lines].join("\n\n");
}
