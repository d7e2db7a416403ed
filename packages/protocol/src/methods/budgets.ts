// What has been spent, what may still be, and the switch that halts it all.
import * as z from "zod";
import { identifier } from "../identifier.ts";
import { type Declarations, limit } from "./declare.ts";

const period = {
  days: z.int().min(1).max(366).default(30),
  utcOffset: z
    .int()
    .min(-900)
    .max(900)
    .optional()
    .describe("Minutes ahead of UTC of the clock that days are counted on. Absent: the gateway's."),
};

const totals = {
  calls: z.number(),
  inputTokens: z.number().describe("Cached tokens included."),
  cachedTokens: z.number(),
  outputTokens: z.number(),
  usd: z.number().nullable().describe("Null where no model had a price."),
};

const switched = z.object({ changed: z.boolean().describe("False if it was so already.") });

export const budgetMethods = {
  "usage.report": {
    summary: "Model calls, tokens and cost, by day, agent and model.",
    access: "read",
    params: z.strictObject(period),
    result: z.array(
      z.object({ day: z.string().describe("As 2026-12-31."), agentId: z.string(), model: z.string(), ...totals }),
    ),
  },
  "usage.trees": {
    summary: "Model calls, tokens and cost, by tree of runs, the costliest first.",
    access: "read",
    params: z.strictObject({ ...period, agentId: identifier.optional().describe("Only this agent's calls."), limit }),
    result: z.array(
      z.object({ rootId: z.string(), agentId: z.string().describe("Of the root."), label: z.string(), ...totals }),
    ),
  },
  "budgets.list": {
    summary: "Each limit of today's budgets, and how much of it is spent.",
    access: "read",
    params: z.strictObject({}),
    result: z.array(
      z.object({
        agentId: z.string().nullable().describe("Null for the budget of all agents together."),
        measure: z
          .enum(["steps", "tokens", "usd", "seconds", "unpricedTokens"])
          .describe("`unpricedTokens` is what a limit in dollars allows of models without a price."),
        limit: z.number(),
        spent: z.number(),
      }),
    ),
  },
  "gateway.pause": {
    summary: "Halts the model calls of all runs until `gateway.resume`, also across restarts. Messages are kept.",
    access: "change",
    params: z.strictObject({}),
    result: switched,
  },
  "gateway.resume": {
    summary: "Ends a pause, so that the work that waited goes on.",
    access: "change",
    params: z.strictObject({}),
    result: switched,
  },
} satisfies Declarations;
