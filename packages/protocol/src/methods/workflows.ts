import * as z from "zod";
import { identifier } from "../identifier.ts";
import { runStatusSchema, waitReasonSchema } from "../run.ts";
import { diagnosticSchema } from "../status.ts";
import { STEP_KINDS, unitSchema, workflowSchema } from "../workflow.ts";
import { type Declarations, limit } from "./declare.ts";

const id = identifier.describe("The id of the workflow's run, or its end.");
const values = z.record(z.string(), z.unknown());
const cost = { tokens: z.number(), usd: z.number() };

const choice = {
  name: identifier.optional().describe("One of `workflows.files`."),
  text: z.string().optional().describe("In place of `name`: a workflow file's content."),
  file: z.string().max(4096).optional().describe("What `text` is called in messages."),
  agentId: identifier.optional().describe("The workflow's agent, unless it names one. By default the default agent."),
};

const fileSchema = z.object({
  name: z.string(),
  file: z.string(),
  isBuiltIn: z.boolean(),
  description: z.string().optional(),
  inputs: workflowSchema.shape.inputs,
  problems: z.array(diagnosticSchema).describe("It cannot be started while it has any."),
});
export type WorkflowFile = z.infer<typeof fileSchema>;

const summarySchema = z.object({
  id: z.string(),
  rootId: z.string(),
  parentId: z.string().nullable(),
  name: z.string(),
  agentId: z.string(),
  status: runStatusSchema,
  error: z.string().nullable(),
  senderName: z.string(),
  createdAt: z.number(),
  endedAt: z.number().nullable(),
  stepCount: z.number(),
  stepsDone: z.number().describe("Succeeded or skipped."),
});
export type WorkflowSummary = z.infer<typeof summarySchema>;

const attemptSchema = unitSchema.shape.attempts.element.extend({
  status: runStatusSchema,
  waitsFor: waitReasonSchema.nullable(),
  error: z.string().nullable(),
  createdAt: z.number(),
  startedAt: z.number().nullable(),
  endedAt: z.number().nullable(),
  ...cost,
});

const detailSchema = summarySchema.extend({
  description: z.string().optional(),
  inputs: values,
  output: z.unknown().optional(),
  isUndoing: z.boolean(),
  continuedAs: z.string().optional().describe("The run that took it up again after it had ended."),
  ...cost,
  steps: z.array(
    z.object({
      id: z.string(),
      kind: z.enum(STEP_KINDS),
      needs: z.array(z.string()),
      description: z.string().optional(),
      isList: z.boolean(),
      hasUndo: z.boolean(),
    }),
  ),
  units: z
    .array(unitSchema.extend({ attempts: z.array(attemptSchema).describe("Each costs what all below it cost too.") }))
    .describe("In the order of the steps. Every step has the unit whose key is its id."),
});
export type WorkflowDetail = z.infer<typeof detailSchema>;

const going = z.object({ id: z.string(), status: runStatusSchema });

export const workflowMethods = {
  "workflows.files": {
    summary: "The home's workflow files and the built-in ones, by name, each with what is wrong with it.",
    access: "read",
    params: z.strictObject({ agentId: choice.agentId }),
    result: z.array(fileSchema),
  },
  "workflows.check": {
    summary: "Checks a workflow, and starts nothing.",
    access: "admin",
    params: z.strictObject(choice),
    result: fileSchema,
  },
  "workflows.run": {
    summary: "Checks a workflow and starts it, with the operator's rights.",
    access: "change",
    unaudited: ["text", "inputs"],
    params: z.strictObject({ ...choice, inputs: values.default({}) }),
    result: going,
  },
  "workflows.list": {
    summary: "The runs of workflows, newest first.",
    access: "read",
    params: z.strictObject({ status: runStatusSchema.optional(), before: identifier.optional(), limit }),
    result: z.array(summarySchema),
  },
  "workflows.get": {
    summary: "A workflow's run with its steps, their inputs, outputs, attempts and cost.",
    access: "read",
    params: z.strictObject({ id }),
    result: detailSchema,
  },
  "workflows.rerun": {
    summary: "Does a step anew, with all that is built on it. A workflow that has ended goes on as a new run.",
    access: "change",
    params: z.strictObject({ id, step: identifier }),
    result: going,
  },
  "workflows.replace": {
    summary: "Puts an output in place of a step's, and does anew what was built on it.",
    access: "change",
    unaudited: ["output"],
    params: z.strictObject({ id, step: identifier, output: z.unknown() }),
    result: going,
  },
  "workflows.signal": {
    summary: "Gives an event to a workflow or, without an id, to every live one that has a wait for it.",
    access: "change",
    unaudited: ["payload"],
    params: z.strictObject({ id: id.optional(), event: z.string().min(1).max(200), payload: z.unknown().optional() }),
    result: z.object({ ids: z.array(z.string()).describe("The workflows that got it.") }),
  },
  "workflows.abort": {
    summary: "Stops a workflow and undoes its finished steps, which `runs.cancel` does not.",
    access: "change",
    params: z.strictObject({ id }),
    result: going,
  },
} satisfies Declarations;
