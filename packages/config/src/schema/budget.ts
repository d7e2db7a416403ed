// What work may spend.
import * as z from "zod";
import { section } from "./fields.ts";

function limit(amount: z.ZodNumber, description: string): z.ZodType<number | false | "unlimited"> {
  return z.union([amount.min(0), z.literal(false), z.enum(["unlimited"])]).describe(description);
}

const limits = section({
  steps: limit(z.number().int(), "Model calls."),
  tokens: limit(z.number().int(), "Tokens, read and written."),
  usd: limit(z.number(), "US dollars."),
  seconds: limit(z.number(), "Working time, summed over the runs."),
});
export type LimitsSection = z.output<typeof limits>;

export const agentBudgetSchema = section({
  run: limits.describe("A message's run with all its children. Default 200 steps."),
  project: limits.describe("The work of a card, workflow, team or round. Default 2000 steps and 10 USD."),
  day: limits.describe("All that the agent does in a day. Default 20 USD."),
});

export const overallBudgetSchema = section({ day: limits.describe("All agents together. Default no limit.") });
