// A goal that the coordinator pursues: its plans, and what passes between it and those who do the work.
import * as z from "zod";
import { outputVersionSchema } from "./workflow.ts";

export const MAX_GOAL_CHARS = 10_000;

const message = {
  taskId: z.string().describe("Joins a result to its request: the run that does the work, or the approval."),
  sender: z.string(),
  target: z.string(),
  timestamp: z.number(),
};

const taskRequestSchema = z.object({
  type: z.literal("request"),
  ...message,
  payload: z.string(),
  outputFormat: z.record(z.string(), z.unknown()).optional().describe("A JSON Schema."),
  material: z.string().optional(),
  feedback: z.string().optional().describe("Why it is asked again."),
});
export type TaskRequest = z.infer<typeof taskRequestSchema>;

const taskResultSchema = z.object({
  type: z.literal("result"),
  ...message,
  payload: z.unknown(),
  error: z.string().optional(),
});
export type TaskResult = z.infer<typeof taskResultSchema>;

export const taskStateSchema = z.object({
  taskId: z.string(),
  completedSteps: z.array(z.string()),
  pendingSteps: z.array(z.string()),
  artifacts: z
    .record(z.string(), z.array(outputVersionSchema))
    .describe("The versions of each step's output, oldest first."),
  messageHistory: z.array(z.discriminatedUnion("type", [taskRequestSchema, taskResultSchema])),
});
export type TaskState = z.infer<typeof taskStateSchema>;

export const planSchema = z.object({
  proposal: z.unknown().describe("What the planner answered."),
  verdict: z.enum(["passed", "review", "refused"]).describe("The gate's. With `review`, a person decides."),
  reasons: z.array(z.string()),
  decision: z.string().optional().describe("What came of the review."),
  workflowId: z.string().optional().describe("The run that carries it out, for `workflows.get`."),
  carried: z.array(z.string()).describe("The steps that an earlier plan had finished."),
  shortfall: z.string().optional().describe("Why it did not reach the goal."),
});
export type PlanView = z.infer<typeof planSchema>;

export const goalPhaseSchema = z
  .enum(["planning", "review", "executing", "verifying", "stuck"])
  .describe("In `review` and `stuck` it waits for a person. A goal that has ended keeps its last.");
export type GoalPhase = z.infer<typeof goalPhaseSchema>;
