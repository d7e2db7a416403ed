// What people and events do to a workflow. Each changes its state through a pass, and wakes it.
import { RequestError, type Step } from "@switchyard/protocol";
import { agentNamed, unpause, wakeRun } from "@switchyard/runtime";
import { carriedOver } from "./carry.ts";
import { faultOf } from "./checks.ts";
import { stopUnit } from "./effects.ts";
import { renew, reopen } from "./forward.ts";
import { Pass } from "./pass.ts";
import { startWorkflow } from "./start.ts";

const MAX_WAITING_EVENTS = 100;

/** The event is kept until a step waits for it. */
export async function signal(pass: Pass, name: string, payload: unknown): Promise<void> {
  requireLive(pass);
  const { events } = pass.flow.state;
  if (events.length >= MAX_WAITING_EVENTS) {
    throw new RequestError(
      "conflict",
      `The workflow ${pass.run.id} already holds ${MAX_WAITING_EVENTS} events that no step has taken.`,
    );
  }
  events.push({ name, payload });
  await commit(pass);
}

/** Unlike a cancel, this undoes the finished steps, for which it also lifts a pause. */
export async function abort(pass: Pass, by: string): Promise<void> {
  requireLive(pass);
  pass.flow.state.failure ??= `${by} stopped it`;
  await unpause(pass.tx, pass.run);
  await commit(pass);
}

/**
 * Does a step and all that is built on it anew. Of a list that has not wholly succeeded, only the rest is done.
 * Gives the run that does it, a new one if this one has ended.
 */
export async function rerunFrom(given: Pass, stepId: string): Promise<string> {
  const step = stepNamed(given, stepId);
  const unfinished = given.itemsOf(given.unit(step.id)).filter(({ status }) => status !== "succeeded");
  const pass = await livePass(given);
  const unit = pass.unit(step.id);
  if (unfinished.length === 0 && unit.status === "succeeded") await reopen(pass, unit);
  else {
    // What did not succeed keeps its key, since it may have acted under it.
    const units = [...unfinished.map(({ key }) => pass.unit(step.id, key)), unit];
    for (const each of units) await renew(pass, each, each.round);
  }
  await reopenAbove(pass, step);
  await commit(pass);
  return pass.run.id;
}

/** Puts a person's output in place of a step's. It must pass the schema and rules. Gives the run that goes on. */
export async function replaceOutput(given: Pass, stepId: string, output: unknown, by: string): Promise<string> {
  const step = stepNamed(given, stepId);
  if (step.approval !== undefined || step.forEach) {
    throw new RequestError(
      "bad_request",
      `The step ${step.id} is an approval or a list, whose output cannot be given by hand.`,
    );
  }
  const pass = await livePass(given);
  const unit = pass.unit(step.id);
  if (unit.attempts.length === 0)
    throw new RequestError("conflict", `The step ${step.id} has not begun, so it has no output to replace.`);
  const fault = faultOf(pass, step, unit, output, {});
  if (fault) throw new RequestError("bad_request", `That output cannot stand for the step ${step.id}: ${fault}.`);
  await stopUnit(pass, unit, "a person gave its step's output.");
  pass.succeed(unit, unit.candidate?.output, by);
  unit.builtOn = pass.versionsBelow(step);
  await reopenAbove(pass, step);
  await commit(pass);
  return pass.run.id;
}

async function reopenAbove(pass: Pass, step: Step): Promise<void> {
  for (const { id } of pass.graph.descendantsOf(step.id)) await reopen(pass, pass.unit(id));
}

async function livePass(pass: Pass): Promise<Pass> {
  const { engine, tx, config, run, flow } = pass;
  if (run.endedAt === null) {
    if (flow.state.failure === undefined) return pass;
    throw new RequestError("conflict", `The workflow ${run.id} is undoing its steps. Wait until it has ended.`);
  }
  if (flow.state.continuedAs) {
    throw new RequestError(
      "conflict",
      `The workflow ${run.id} was already taken up again, as ${flow.state.continuedAs}. Use that one.`,
    );
  }
  const { definition, called, inputs, state } = flow;
  const runId = await startWorkflow(
    tx,
    { definition, called, inputs },
    {
      origin: run.origin,
      agent: agentNamed(config, run.agentId),
      terms: { ...run.terms, awaitedBy: undefined },
      carried: { units: carriedOver(pass.units.values()), keyPrefix: state.keyPrefix },
    },
  );
  await tx.workflows.saveState(run.id, { ...state, continuedAs: runId });
  return (await Pass.open(engine, tx, runId)) ?? pass;
}

function stepNamed({ graph }: Pass, id: string): Step {
  const step = graph.step(id);
  if (step) return step;
  throw new RequestError(
    "not_found",
    `There is no step "${id}". The steps are: ${graph.order.map((each) => each.id).join(", ")}.`,
  );
}

function requireLive({ run }: Pass): void {
  if (run.endedAt !== null)
    throw new RequestError("conflict", `The workflow ${run.id} has already ended (${run.status}).`);
}

async function commit(pass: Pass): Promise<void> {
  await pass.save();
  await wakeRun(pass.tx, pass.run.id);
}
