import * as z from "zod";
import { runDetailSchema } from "../run.ts";
import { budgetKindSchema, budgetSchema } from "../task.ts";
import type { Declarations } from "./declare.ts";

export const MAX_STEER_CHARS = 50_000;
export const MAX_PEEKED_STEPS = 200;

const id = z.string().trim().max(100).describe("A run's id, or its last 4 characters or more.");
const text = z.string().trim().min(1).max(MAX_STEER_CHARS);

const outcome = z.object({
  id: z.string().describe("The run's whole id."),
  message: z.string().describe("What was done and what follows, for a person."),
});

const peekSchema = z.object({
  run: runDetailSchema.extend({ result: z.string().nullable() }),
  waitingOn: z.array(z.string()).describe("The requests, runs or pause that hold it up."),
  contract: z.record(z.string(), z.string()).describe("What it was asked and the limits that it was given, by name."),
  budgets: z
    .array(z.object({ kind: budgetKindSchema, measure: budgetSchema.keyof(), spent: z.number(), limit: z.number() }))
    .describe("Each limit of its task and its tree. Other runs may share it."),
  artifacts: z.record(z.string(), z.string()),
  retriedAs: z.string().nullable(),
  steps: z
    .array(z.object({ id: z.number(), at: z.number(), role: z.enum(["user", "assistant", "tool"]), text: z.string() }))
    .describe("Its latest messages, oldest first. A tool's result is cut to 500 characters, and others to 50,000."),
});
export type Peek = z.infer<typeof peekSchema>;

export const controlMethods = {
  "runs.peek": {
    summary: "What a run is doing, on what terms, and its latest steps. It does not disturb the run.",
    access: "read",
    params: z.strictObject({
      id,
      steps: z.int().min(0).max(MAX_PEEKED_STEPS).default(10),
      after: z.int().default(0).describe("Only the steps after the one with this id."),
    }),
    result: peekSchema,
  },
  "runs.steer": {
    summary: "Gives a live run a message to read before its next step. One that is taken over works until it answers.",
    access: "change",
    unaudited: ["text"],
    params: z.strictObject({ id, text }),
    result: outcome,
  },
  "runs.pause": {
    summary: "Pauses a run and its live descendants before their next steps.",
    access: "change",
    params: z.strictObject({ id }),
    result: outcome,
  },
  "runs.resume": {
    summary: "Lets a run and its descendants go on, and hands the run back if it was taken over.",
    access: "change",
    params: z.strictObject({ id }),
    result: outcome,
  },
  "runs.retry": {
    summary: "Goes on with a failed or cancelled run as a new one, with a fresh budget. Gives the new run's id.",
    access: "change",
    params: z.strictObject({ id }),
    result: outcome,
  },
  "runs.takeover": {
    summary: "Stops a run for the operator, until it is resumed or finished.",
    access: "change",
    params: z.strictObject({ id }),
    result: outcome,
  },
  "runs.finish": {
    summary: "Ends a live run as succeeded, with the operator's text as its result, and cancels what is below it.",
    access: "change",
    unaudited: ["text"],
    params: z.strictObject({ id, text }),
    result: outcome,
  },
} satisfies Declarations;
