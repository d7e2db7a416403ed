import * as z from "zod";
import { goalPhaseSchema, MAX_GOAL_CHARS, planSchema, taskStateSchema } from "../goal.ts";
import { identifier } from "../identifier.ts";
import { runStatusSchema } from "../run.ts";
import { type Declarations, limit } from "./declare.ts";

const summarySchema = z.object({
  id: z.string(),
  goal: z.string(),
  agentId: z.string(),
  status: runStatusSchema,
  phase: goalPhaseSchema,
  error: z.string().nullable(),
  createdAt: z.number(),
  endedAt: z.number().nullable(),
});
export type GoalSummary = z.infer<typeof summarySchema>;

const detailSchema = summarySchema.extend({
  result: z.string().nullable(),
  plans: z.array(planSchema),
  state: taskStateSchema,
});
export type GoalDetail = z.infer<typeof detailSchema>;

export const goalMethods = {
  "goals.run": {
    summary: "Gives the coordinator a goal. `runs.cancel` stops it.",
    access: "change",
    unaudited: ["goal"],
    params: z.strictObject({
      goal: z.string().describe(`Up to ${MAX_GOAL_CHARS} characters.`),
      agentId: identifier.optional().describe("It plans and verifies. By default the default agent."),
    }),
    result: z.object({ id: z.string() }),
  },
  "goals.list": {
    summary: "The goals, newest first.",
    access: "read",
    params: z.strictObject({ status: runStatusSchema.optional(), before: identifier.optional(), limit }),
    result: z.array(summarySchema),
  },
  "goals.get": {
    summary: "A goal with its plans, the gate's verdicts and its task state.",
    access: "read",
    params: z.strictObject({ id: identifier.describe("The id of the goal's run, or its end.") }),
    result: detailSchema,
  },
} satisfies Declarations;
