// Takes in the outcome of a unit's present stage, and decides what follows it.
import { ToolError } from "@switchyard/agent";
import { RequestError, type Step } from "@switchyard/protocol";
import { jsonIn } from "@switchyard/runtime";
import type { Run, Unit } from "@switchyard/store";
import { fieldOf, requestIn } from "../arbitration.ts";
import { asText, ExpressionError } from "../expressions.ts";
import { FINAL_FAILURES } from "../policies/retry.ts";
import { candidatesOf, sourcesOf } from "./agent-step.ts";
import { enforceTimeout } from "./called.ts";
import { again, criticise, escalate, hearCritic, offer, reject, verify } from "./checks.ts";
import { noteIfActed, stopUnit } from "./effects.ts";
import { launch } from "./launch.ts";
import type { Pass } from "./pass.ts";
import { endWait, wakeAt } from "./waits.ts";

const MAX_ASKS = 3;

/** Begins a pending unit's work, if its turn has come. */
export function begin(pass: Pass, step: Step, unit: Unit): Promise<void> {
  return failingOnFault(pass, unit, () => (unit.status === "pending" ? launch(pass, step, unit) : undefined));
}

/** Moves a running unit on, if its present stage is over. */
export function advance(pass: Pass, step: Step, unit: Unit): Promise<void> {
  return failingOnFault(pass, unit, async () => {
    if (unit.status !== "running") return;
    // A merge has its output at once, with no run.
    if (unit.runId === undefined) return offer(pass, step, unit, unit.candidate?.output, {});
    let child = await pass.tx.runs.get(unit.runId);
    if (child.endedAt === null) {
      if (child.kind === "workflow") await enforceTimeout(pass, step, unit, child);
      else await endWait(pass, step, unit, child.id);
      child = await pass.tx.runs.get(child.id);
    }
    if (child.endedAt !== null) await absorb(pass, step, unit, child);
  });
}

/** A fault in a step's definition or values fails that step, and not the engine. */
export async function failingOnFault(pass: Pass, unit: Unit, work: () => Promise<void> | void): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof ToolError || error instanceof ExpressionError || error instanceof RequestError)) throw error;
    await stopUnit(pass, unit, "its step failed.");
    pass.fail(unit, "permanent", error.message);
  }
}

async function absorb(pass: Pass, step: Step, unit: Unit, child: Run): Promise<void> {
  if (child.status !== "succeeded") await noteIfActed(pass, unit, child);
  if (child.status === "cancelled") return pass.fail(unit, "cancelled", `its run was cancelled: ${child.error}`);
  if (unit.stage === "person") return hearPerson(pass, unit, child);
  if (unit.stage === "critic" || unit.stage === "verify") return hearCheck(pass, step, unit, child);
  if (child.status !== "succeeded") {
    const isLate = unit.isTimedOut && child.failure === "permanent";
    return retry(pass, step, unit, isLate ? { ...child, failure: "timeout" } : child);
  }
  if (unit.stage === "routing") return hearRouter(pass, step, unit, child);
  if (step.prompt !== undefined && !unit.isUndo && (await askedForMore(pass, step, unit, child.result ?? ""))) return;
  return offer(pass, step, unit, await outputOf(pass, unit, child), child.artifacts);
}

function hearPerson(pass: Pass, unit: Unit, asking: Run): void {
  if (asking.status !== "succeeded") {
    return pass.fail(unit, unit.failure ?? "invalid_output", `${unit.error}\nA person was asked, and ${asking.error}`);
  }
  const feedback = unit.feedback ?? "A person has approved another attempt.";
  again(unit, { retries: 0, repeats: 0, returns: 0, error: undefined, failure: undefined, feedback });
}

/** A check that was refused, ran out of budget or was cut off has said nothing of the output. */
async function hearCheck(pass: Pass, step: Step, unit: Unit, check: Run): Promise<void> {
  const { failure, error } = check;
  if (failure && FINAL_FAILURES.includes(failure)) return pass.fail(unit, failure, `it could not be checked: ${error}`);
  if (unit.stage === "critic") return hearCritic(pass, step, unit, check);
  if (check.status === "succeeded") return criticise(pass, step, unit);
  const isCutOff = failure === "unknown_effect" || failure === "crashed";
  if (!isCutOff) return reject(pass, step, unit, error ?? "its check failed");
  const { repeats = 0 } = unit;
  if (typeof pass.engine.policies.retry({ idempotent: true }, "unknown_effect", repeats) !== "object")
    return escalate(pass, unit, "could not be checked: its check was cut off again and again");
  unit.repeats = repeats + 1;
  return verify(pass, step, unit, "The last check was cut off.");
}

async function outputOf({ tx }: Pass, unit: Unit, child: Run): Promise<unknown> {
  if (child.kind === "workflow") return (await tx.workflows.find(child.id))?.state.output ?? null;
  return unit.waitsForEvent === undefined ? child.result : (jsonIn(child.result ?? "")?.value ?? null);
}

async function retry(pass: Pass, step: Step, unit: Unit, child: Pick<Run, "failure" | "error">): Promise<void> {
  const failure = child.failure ?? "permanent";
  const error = child.error ?? "it failed";
  const work = unit.isUndo ? (step.undo ?? {}) : step;
  const counter = failure === "unknown_effect" ? "repeats" : "retries";
  const count = unit[counter] ?? 0;
  const next = pass.engine.policies.retry(work, failure, count);
  if (typeof next === "object") {
    const notBefore = pass.now + next.waitMs;
    const advice = work.prompt === undefined ? "" : "\nGo on with the task, and give the whole answer.";
    const feedback = `The last attempt failed: ${error}${advice}`;
    again(unit, { [counter]: count + 1, notBefore, feedback });
    if (next.waitMs > 0) await wakeAt(pass, notBefore);
    return;
  }
  unit.failure = failure;
  if (next === "person")
    return escalate(pass, unit, "was cut off, so whether it took effect is unknown. Check that first.", unit.input);
  // Nothing is left to fall back on when an undo fails.
  return unit.isUndo ? escalate(pass, unit, `failed: ${error}`) : pass.fail(unit, failure, error);
}

function hearRouter(pass: Pass, step: Step, unit: Unit, router: Run): Promise<void> | void {
  const choice = jsonIn(router.result ?? "")?.value;
  const agent = candidatesOf(pass).find(({ id }) => id === fieldOf(choice, "agent"));
  if (!agent)
    return retry(pass, step, unit, {
      failure: "invalid_output",
      error: "the model that was asked chose no known agent",
    });
  again(unit, {
    agentId: agent.id,
    route: `a model chose it: ${asText(fieldOf(choice, "reason"))}`,
    feedback: undefined,
    retries: 0,
  });
}

/** The steps that were asked take up their sessions again. This one begins afresh once they have answered. */
async function askedForMore(pass: Pass, step: Step, unit: Unit, answer: string): Promise<boolean> {
  const sources = sourcesOf(pass, step);
  const request = requestIn(answer, sources);
  if (!request) return false;
  if (request.stepIds.length === 0 || unit.asks >= MAX_ASKS) {
    unit.candidate = { output: answer, artifacts: {} };
    const remedy =
      sources.length === 0 || unit.asks >= MAX_ASKS ? "No more can be had" : `Name one of ${sources.join(", ")}`;
    await reject(pass, step, unit, `it asks for more instead of answering. ${remedy}.`);
    return true;
  }
  const feedback = `The step ${step.id} needs more: ${request.text}\nGive your whole answer again, with that added.`;
  for (const source of request.stepIds.map((id) => pass.unit(id)))
    again(source, { feedback, retries: 0, returns: 0, round: source.round + 1 });
  const reminder = `You had asked ${request.stepIds.join(", ")} for more. The task now holds what could be had.`;
  again(unit, { asks: unit.asks + 1, feedback: reminder, sessionKey: undefined });
  return true;
}
