// A workflow, whether a file or a planner wrote it.
import * as z from "zod";
import { budgetSchema, failureClassSchema } from "./task.ts";

export const MAX_STEPS = 200;
export const MAX_ITEMS = 1000;
const MAX_SECONDS = 365 * 24 * 60 * 60;

const name = z
  .string()
  .regex(/^[A-Za-z_][\w-]{0,63}$/, "Use up to 64 letters, digits, dashes and underscores, a letter first.");
const template = z.string().max(100_000);
const expression = z.string().min(1).max(10_000);
const values = z.record(z.string(), z.unknown());
const seconds = z.number().positive().max(MAX_SECONDS);

const toolCall = {
  tool: z.string().describe("A tool to call with no model. For `exec`, a status other than 0 is a failure."),
  args: values.optional(),
  as: z.string().optional().describe("The agent whose workspace and policy the tool has. By default the workflow's."),
  readOnly: z.boolean().optional().describe("The tool owns no path, so it can change nothing in the workspace."),
};

/** What a step does to the world, and so also what undoes it. */
const workSchema = z.strictObject({
  agent: template.optional().describe("The agent that is given `prompt`."),
  capability: z.string().optional().describe("In place of `agent`: what the agent must be able to do."),
  prompt: template.optional(),
  role: z.string().optional().describe("A specialist."),
  model: z.string().optional(),
  allowed: z.array(z.enum(["read", "run", "write", "network"])).optional(),
  ownedPaths: z.union([z.array(template), template]).optional(),
  isolation: z.enum(["worktree"]).optional(),
  repo: template.optional(),
  base: template.optional().describe("The commit that the worktree starts at. By default `HEAD`."),
  ...toolCall,
  tool: toolCall.tool.optional(),
  idempotent: z
    .boolean()
    .optional()
    .describe("A call that a crash cut off may be repeated unasked, with the same `step.key`."),
  timeoutSeconds: seconds.optional(),
  retries: z
    .int()
    .min(0)
    .max(10)
    .optional()
    .describe("Further attempts after a failure. Default 1 for an agent, else 0."),
  budget: budgetSchema.strict().optional(),
});
export type StepWork = z.output<typeof workSchema>;

export const stepSchema = workSchema.extend({
  id: name,
  description: z.string().max(1000).optional(),
  needs: z.array(z.string()).default([]),
  if: expression.optional().describe("Without it, a step is skipped when one that it needs was."),
  forEach: expression
    .optional()
    .describe("A list. The step runs for each `item`, and its output is the list of theirs."),
  after: expression
    .optional()
    .describe("The earlier items that must end before `item` begins. Its work sees how they did, as `after`."),
  maxItems: z.int().min(1).max(MAX_ITEMS).default(100),
  parallel: z.int().min(1).max(50).default(4),

  approval: template.optional().describe("What a person is asked. A denial or silence fails the step."),
  approvers: z.array(z.array(z.string())).optional().describe("The stages, each a list of `channel:id` or `owners`."),
  wait: z
    .strictObject({
      seconds: z.union([z.number().min(0).max(MAX_SECONDS), template]).optional(),
      until: template.optional().describe("An ISO time, with its offset."),
      event: template.optional().describe("The event's payload is the step's output."),
    })
    .optional(),
  workflow: z.string().optional().describe("Another workflow's name."),
  inputs: values.optional(),
  merge: z
    .strictObject({ from: z.array(z.string()).min(1), by: z.enum(["intersection", "union", "latest"]) })
    .optional()
    .describe("Joins the outputs of steps that it needs."),

  outputSchema: values.optional().describe("A JSON Schema. The output is then the parsed value."),
  rules: z.array(z.strictObject({ check: expression, message: z.string() })).default([]),
  verify: z.strictObject(toolCall).optional().describe("A tool call that must succeed, such as the tests."),
  critic: z.strictObject({ agent: z.string().optional(), model: z.string().optional(), prompt: template }).optional(),
  confirms: z.array(z.string()).default([]).describe("Fields of its output that later steps may not contradict."),

  resource: template.optional().describe("Steps that name the same one take turns."),
  priority: z.int().default(0),
  continueOnError: z.boolean().default(false),
  undo: workSchema.optional(),
  rollbackPoint: z.boolean().default(false).describe("Once it has succeeded, neither it nor what it needs is undone."),
});
export type Step = z.output<typeof stepSchema>;

export const workflowSchema = z.strictObject({
  name,
  description: z.string().max(1000).optional(),
  agent: z.string().optional().describe("For tool steps and critics that name none. By default whoever starts it."),
  inputs: z
    .record(
      name,
      z.strictObject({
        type: z.enum(["string", "number", "boolean", "list", "object"]).default("string"),
        description: z.string().optional(),
        default: z.unknown().optional().describe("Without one, the input is required."),
      }),
    )
    .default({}),
  budget: budgetSchema.strict().optional().describe("Within the agent's `budget.project`."),
  steps: z.array(stepSchema).min(1).max(MAX_STEPS),
  output: z.unknown().optional().describe("The workflow's result. By default the output of its last step."),
});
export type Workflow = z.output<typeof workflowSchema>;

export const STEP_KINDS = ["agent", "tool", "approval", "wait", "workflow", "merge"] as const;
export type StepKind = (typeof STEP_KINDS)[number];

/** A valid step is of exactly one kind. */
export function kindsOf(step: Partial<Step>): StepKind[] {
  const marks = { ...step, agent: step.prompt };
  return STEP_KINDS.filter((kind) => marks[kind] !== undefined);
}

const stageSchema = z.enum(["routing", "work", "verify", "critic", "person"]);
export type Stage = z.infer<typeof stageSchema>;

export const outputVersionSchema = z.object({
  version: z.number(),
  output: z.unknown(),
  by: z.string(),
  at: z.number(),
});

/** One step as it is carried out. An item of a list and an undo are units of their own. */
export const unitSchema = z.object({
  key: z.string().describe("Such as `build`, `build[2]` or `build/undo`."),
  stepId: z.string(),
  index: z.number().optional(),
  item: z.unknown().optional(),
  itemCount: z.number().optional(),
  isUndo: z.boolean().optional(),
  status: z.enum(["pending", "running", "succeeded", "failed", "skipped", "undone"]),
  stage: stageSchema.optional(),
  runId: z.string().optional().describe("The child run of the present stage."),
  agentId: z.string().optional(),
  route: z.string().optional().describe("Why that agent."),
  input: z.string().optional().describe("What was asked, with the values put in."),
  waitsForEvent: z.string().optional().describe("The event's name, for a step that waits for one."),
  output: z.unknown().optional(),
  artifacts: z.record(z.string(), z.string()).optional(),
  version: z.number().describe("Rises when its output changes."),
  versions: z.array(outputVersionSchema),
  builtOn: z.record(z.string(), z.number()).describe("The versions of the earlier steps that it began from."),
  attempts: z.array(
    z.object({ runId: z.string(), stage: stageSchema, why: z.string().optional().describe("What led to it.") }),
  ),
  error: z.string().optional(),
  failure: failureClassSchema.optional(),
});
export type UnitView = z.infer<typeof unitSchema>;
