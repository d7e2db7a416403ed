// Decides what becomes of a planner's proposal. Pure. The planner's own view can only make it stricter.
import type { Step } from "@switchyard/protocol";
import type { Plan } from "@switchyard/store";
import * as z from "zod";
import { checkWorkflow, formatFault } from "../workflows/files/check.ts";
import type { Surroundings } from "../workflows/files/surroundings.ts";
import { breachesOf, effectsOf, type Starter, toolsFor } from "./rights.ts";

/** A person must be able to read all of it. */
const MAX_PLAN_CHARS = 20_000;

/** Not among them: who approves, what may be repeated unasked, and what undoes a step. */
export const PLAN_KEYS: readonly string[] = [
  "id",
  "description",
  "needs",
  "agent",
  "capability",
  "prompt",
  "allowed",
  "tool",
  "args",
  "as",
  "forEach",
  "maxItems",
  "outputSchema",
  "rules",
  "critic",
  "confirms",
] satisfies (keyof Step)[];

export const proposalSchema = z.object({
  steps: z.array(z.record(z.string(), z.unknown())),
  confidence: z.number().min(0).max(1),
  risk: z.enum(["low", "high"]),
});

export interface Facts extends Starter, Omit<Surroundings, "callee"> {
  /** Of the goal's budget. */
  modelCallsLeft: number;
  /** The ids of those steps that need not run again. */
  finishedAmong(steps: readonly Step[]): string[];
}

export type Judgement = Pick<Plan, "verdict" | "reasons" | "checked">;

export function judge(proposal: unknown, facts: Facts): Judgement {
  const parsed = proposalSchema.safeParse(proposal);
  if (!parsed.success) return refused([`The answer is no plan: ${z.prettifyError(parsed.error)}`]);
  const { steps, confidence, risk } = parsed.data;
  if (JSON.stringify(steps).length > MAX_PLAN_CHARS)
    return refused([`The plan has over ${MAX_PLAN_CHARS} characters. Make it shorter.`]);

  const checked = checkWorkflow({ name: "plan", inputs: { goal: {} }, steps }, facts);
  if ("faults" in checked) return refused([...checked.faults.map(formatFault), ...steps.flatMap(foreignKeysOf)]);
  const { definition } = checked;
  for (const step of definition.steps) if (step.prompt !== undefined) step.allowed ??= ["read"];
  const finished = facts.finishedAmong(definition.steps);
  const open = definition.steps.filter(({ id }) => !finished.includes(id));

  const faults = [
    ...steps.flatMap(foreignKeysOf),
    ...definition.steps.flatMap((step) => breachesOf(step, facts).map((breach) => `${step.id}: ${breach}`)),
    ...overspending(open, facts.modelCallsLeft),
  ];
  if (faults.length > 0) return refused(faults);

  // A finished agent step counts, since a later one can ask it for more.
  const acting = definition.steps.filter((step) => step.prompt !== undefined || open.includes(step));
  const effects = acting.flatMap((step) => effectsOf(step, facts).map((effect) => ({ ...effect, id: step.id })));
  const reasons = effects.map(({ id, words }) => `The step ${id} ${words}.`);
  const { reviewAboveSteps, minConfidence } = facts.config.coordinator;
  const size = sum(open.map(timesOf));
  if (size > reviewAboveSteps) reasons.push(`It has up to ${size} steps, which is over ${reviewAboveSteps}.`);
  if (risk === "high") reasons.push("The planner calls it risky.");
  if (confidence < minConfidence) reasons.push(`The planner's confidence is only ${confidence}.`);
  const verdict = reasons.length > 0 ? "review" : "passed";
  return { verdict, reasons, checked: { definition, tools: toolsFor(effects) } };
}

export function refused(reasons: string[]): Judgement {
  return { verdict: "refused", reasons };
}

function foreignKeysOf(step: Record<string, unknown>): string[] {
  return Object.keys(step)
    .filter((key) => !PLAN_KEYS.includes(key))
    .map((key) => `${String(step.id)}: A plan may not set "${key}". Remove it.`);
}

/** Counts the fewest calls with which every list could be done in full, and one for the verifier. */
function overspending(steps: readonly Step[], left: number): string[] {
  const callsOf = ({ prompt, critic }: Step): number => [prompt, critic].filter(Boolean).length;
  const calls = 1 + sum(steps.map((step) => timesOf(step) * callsOf(step)));
  if (calls <= left) return [];
  return [`The plan needs ${calls} model calls, and the budget has ${left} left. Use fewer steps or a lower maxItems.`];
}

function timesOf({ forEach, maxItems }: Step): number {
  return forEach === undefined ? 1 : maxItems;
}

function sum(amounts: readonly number[]): number {
  return amounts.reduce((total, amount) => total + amount, 0);
}
