// An output on its way to the next step: schema, rules and vetoes, then a tool, then a critic.
import { clip, type Step } from "@switchyard/protocol";
import { jsonIn } from "@switchyard/runtime";
import type { Run, Unit } from "@switchyard/store";
import { type Conclusion, fieldOf, vetoOf } from "../arbitration.ts";
import { asText, ExpressionError, render } from "../expressions.ts";
import { agentOf, askPerson, enter, startAgent, startTool } from "./children.ts";
import { noteEffect } from "./effects.ts";
import type { Pass } from "./pass.ts";

const MAX_OUTPUT_CHARS = 200_000;
const SHOWN_OUTPUT_CHARS = 1000;
const VERDICT = {
  type: "object",
  properties: { pass: { type: "boolean" }, reason: { type: "string" } },
  required: ["pass", "reason"],
};

/** Takes a producer's output as the unit's candidate, and sets the checks going. */
export async function offer(
  pass: Pass,
  step: Step,
  unit: Unit,
  output: unknown,
  artifacts: Run["artifacts"],
): Promise<void> {
  if (unit.isUndo) return pass.succeed(unit, output, unit.agentId ?? "the workflow");
  const fault = faultOf(pass, step, unit, output, artifacts);
  noteEffect(pass, unit, unit.candidate);
  return fault ? reject(pass, step, unit, fault) : verify(pass, step, unit);
}

export async function verify(pass: Pass, step: Step, unit: Unit, why?: string): Promise<void> {
  if (!step.verify) return criticise(pass, step, unit);
  const [runId] = await startTool(pass, unit, "verify", step.verify, pass.scopeOf(step, unit));
  enter(unit, "verify", runId, why);
}

/** The checks that need no run. Sets the candidate, parsed if the step has a schema. */
export function faultOf(
  pass: Pass,
  step: Step,
  unit: Unit,
  given: unknown,
  artifacts: Run["artifacts"],
): string | undefined {
  const { evaluator, checkSchema } = pass.engine;
  unit.candidate = { output: given, artifacts };
  if (asText(given).length > MAX_OUTPUT_CHARS) return `it has over ${MAX_OUTPUT_CHARS} characters`;
  if (step.outputSchema) {
    const parsed = typeof given === "string" ? jsonIn(given) : { value: given };
    const faults = parsed ? checkSchema(step.outputSchema, parsed.value) : "it is not JSON";
    if (faults) return `it does not meet the schema: ${faults}`;
    unit.candidate.output = parsed?.value;
  }
  const scope = pass.scopeOf(step, unit);
  const broken = step.rules.flatMap(({ check, message }) => {
    try {
      return evaluator.evaluate(check, scope) === true ? [] : message;
    } catch (error) {
      if (error instanceof ExpressionError) return `${message} (${error.message})`;
      throw error;
    }
  });
  // A rule whose message is empty must still stop the output.
  if (broken.length > 0) return broken.join("; ") || "it breaks a rule";
  return vetoOf(unit.candidate.output, confirmedBefore(pass, step));
}

function confirmedBefore(pass: Pass, step: Step): Conclusion[] {
  return pass.graph.ancestorsOf(step.id).flatMap((stepId) => {
    const { output } = pass.unit(stepId);
    return (pass.graph.step(stepId)?.confirms ?? []).map((field) => ({ stepId, field, value: fieldOf(output, field) }));
  });
}

export async function criticise(pass: Pass, step: Step, unit: Unit): Promise<void> {
  const { critic } = step;
  if (!critic) return accept(pass, unit);
  const { output, artifacts = {} } = unit.candidate ?? {};
  const contract = {
    goal: `Judge the output below, and do not mend it. ${render(pass.engine.evaluator, critic.prompt, pass.scopeOf(step, unit))}`,
    context: [`The task was:\n${unit.input}`, `The output is:\n${asText(output)}`, artifacts.diff]
      .filter(Boolean)
      .join("\n\n"),
    allowed: ["read" as const],
    model: critic.model,
    outputSchema: VERDICT,
  };
  enter(unit, "critic", await startAgent(pass, unit, "critic", { agent: agentOf(pass, critic.agent), contract }));
}

/** A critic that gives no verdict has passed nothing. */
export async function hearCritic(pass: Pass, step: Step, unit: Unit, critic: Run): Promise<void> {
  const verdict = critic.status === "succeeded" ? jsonIn(critic.result ?? "")?.value : undefined;
  const isPassed = fieldOf(verdict, "pass");
  if (isPassed === true) return accept(pass, unit);
  if (isPassed === false) return reject(pass, step, unit, `the critic says: ${asText(fieldOf(verdict, "reason"))}`);
  const hasAskedTwice = unit.attempts.slice(-2).every(({ stage }) => stage === "critic");
  if (!hasAskedTwice) return criticise(pass, step, unit);
  return escalate(
    pass,
    unit,
    `could not be checked: its critic gave no verdict (${critic.error ?? "the answer was not one"})`,
  );
}

function accept(pass: Pass, unit: Unit): void {
  pass.succeed(unit, unit.candidate?.output ?? null, unit.agentId ?? "the workflow", unit.candidate?.artifacts);
}

/** Only an agent can do better for being told, so any other step's output goes straight to a person. */
export async function reject(pass: Pass, step: Step, unit: Unit, fault: string): Promise<void> {
  const feedback = `Your answer failed a check: ${fault}\nGive the whole answer again, corrected.`;
  if (step.prompt !== undefined && pass.engine.policies.quality(unit.returns) === "return") {
    return again(unit, { returns: unit.returns + 1, feedback });
  }
  unit.feedback = step.prompt === undefined ? undefined : feedback;
  const shown = clip(asText(unit.candidate?.output), SHOWN_OUTPUT_CHARS);
  return escalate(pass, unit, `failed its checks: ${fault}`, `Its last output, which will not be used:\n${shown}`);
}

export function again(unit: Unit, changes: Partial<Unit>): void {
  Object.assign(unit, { status: "pending", stage: undefined, runId: undefined, candidate: undefined }, changes);
}

/** `problem` continues "The step x ". Approval begins the unit's work again, and anything else fails it. */
export async function escalate(pass: Pass, unit: Unit, problem: string, more = ""): Promise<void> {
  unit.error = `it ${problem}`;
  const text = `The step ${unit.key} of the workflow ${pass.flow.definition.name} ${problem}`;
  await askPerson(
    pass,
    unit,
    "person",
    { text: `${text}\n\nApprove to run it again, or deny to fail it.\n\n${more}`.trim() },
    problem,
  );
}
