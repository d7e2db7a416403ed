// A step that is another workflow. It is never simply cancelled, since it has its own steps to undo.
import { createHash } from "node:crypto";
import { ToolError } from "@switchyard/agent";
import type { Step } from "@switchyard/protocol";
import { wakeRun } from "@switchyard/runtime";
import type { Run, Unit } from "@switchyard/store";
import { renderValue, type Scope } from "../expressions.ts";
import { checkedInputs } from "../inputs.ts";
import { carriedOver } from "./carry.ts";
import { agentOf, enter } from "./children.ts";
import type { Pass } from "./pass.ts";
import { type StartOptions, startWorkflow } from "./start.ts";
import { isDue, setDeadline } from "./waits.ts";

/** While a person is asked the clock stands, and the last moment of a timeout must not become a busy loop. */
const LEAST_RECHECK_SECONDS = 5;
const MAX_REQUESTS_READ = 5000;
const KEY_PREFIX_CHARS = 32;

export async function launchCalled(pass: Pass, step: Step, unit: Unit, scope: Scope): Promise<void> {
  const { tx, flow, run, engine } = pass;
  const definition = flow.called[step.workflow ?? ""];
  if (!definition) throw new ToolError(`there is no workflow "${step.workflow}"`);
  const given = renderValue(engine.evaluator, step.inputs ?? {}, scope) as Record<string, unknown>;
  const source = { definition, called: flow.called, inputs: checkedInputs(definition, given) };
  const options = { parent: run, agent: agentOf(pass, definition.agent), awaitedBy: unit.key, budget: step.budget };
  unit.input = `${definition.name} ${JSON.stringify(source.inputs, null, 2)}`;
  unit.isTimedOut = undefined;
  const carried = await leftByLastAttempt(pass, unit, source.inputs);
  enter(unit, "work", await startWorkflow(tx, source, { ...options, carried }), unit.feedback);
  await setDeadline(pass, unit, step.timeoutSeconds);
}

/** Another attempt at the same work keeps the keys of the one that failed, and repeats nothing that it finished. */
async function leftByLastAttempt(pass: Pass, unit: Unit, inputs: object): Promise<StartOptions["carried"]> {
  const { tx } = pass;
  const work = JSON.stringify([pass.idempotencyKeyOf(unit), inputs]);
  const keyPrefix = createHash("sha256").update(work).digest("hex").slice(0, KEY_PREFIX_CHARS);
  const last = await tx.workflows.find(lastWorkOf(unit) ?? "");
  if (last?.state.keyPrefix !== keyPrefix) return { units: [], keyPrefix };
  const units = await tx.workflows.units(last.runId);
  // If it succeeded, its output was rejected, and a person has asked for all of it again.
  const isRejected = (await tx.runs.get(last.runId)).status === "succeeded";
  return { units: isRejected ? [] : carriedOver(units), keyPrefix };
}

function lastWorkOf({ attempts }: Unit): string | undefined {
  return attempts.findLast(({ stage }) => stage === "work")?.runId;
}

/** A run that has ended stays as it is, so a new one takes over its units, and begins where a failure would. */
export async function undoCalled(pass: Pass, undo: Unit, done: Unit): Promise<void> {
  const { tx, run } = pass;
  // After a denied or failed undo, the next attempt goes on from the last.
  const earlier = await tx.workflows.find(lastWorkOf(undo) ?? done.effect?.runId ?? "");
  if (!earlier) throw new ToolError(`the run of ${done.key} is no longer in the store`);
  const { definition, called, inputs, state } = earlier;
  const units = (await tx.workflows.units(earlier.runId)).filter((unit) => !unit.isUndo || unit.status === "succeeded");
  const carried = { units, keyPrefix: state.keyPrefix, undoes: earlier.runId };
  const options = { parent: run, agent: agentOf(pass, definition.agent), awaitedBy: undo.key, carried };
  undo.input = `Undo the workflow ${definition.name} (${earlier.runId})`;
  enter(undo, "work", await startWorkflow(tx, { definition, called, inputs }, options), undo.feedback);
}

/** It undoes its steps, and then ends as failed. */
export async function abortCalled({ tx }: Pass, runId: string, reason: string): Promise<void> {
  await tx.runs.lock(runId);
  const flow = await tx.workflows.find(runId);
  if (!flow || flow.state.failure !== undefined) return;
  await tx.workflows.saveState(runId, { ...flow.state, failure: reason });
  await wakeRun(tx, runId);
}

export async function enforceTimeout(pass: Pass, { timeoutSeconds }: Step, unit: Unit, child: Run): Promise<void> {
  if (timeoutSeconds === undefined || unit.isTimedOut || !isDue(pass, unit)) return;
  const countedMs = pass.now - child.createdAt - (await waitedForPeopleMs(pass, child));
  const secondsLeft = timeoutSeconds - countedMs / 1000;
  const leastSeconds = Math.min(timeoutSeconds, LEAST_RECHECK_SECONDS);
  if (secondsLeft > 0) return setDeadline(pass, unit, Math.max(secondsLeft, leastSeconds));
  unit.isTimedOut = true;
  await abortCalled(pass, child.id, `it timed out after ${timeoutSeconds} s`);
}

/** The time during which any run below `top` had a request open. */
async function waitedForPeopleMs({ tx, now }: Pass, top: Run): Promise<number> {
  const below = new Map([[top.id, top]]);
  for (const run of await tx.runs.tree(top.rootId)) if (below.has(run.parentId ?? "")) below.set(run.id, run);
  const requests = await tx.approvals.list({ all: true, limit: MAX_REQUESTS_READ });

  let waitedMs = 0;
  let countedUntil = 0;
  for (const { runId, status, decisions, createdAt, expiresAt } of requests.toReversed()) {
    const run = below.get(runId);
    if (!run) continue;
    const decidedAt = status === "pending" ? undefined : decisions.at(-1)?.at;
    const closedAt = decidedAt ?? Math.min(expiresAt, run.endedAt ?? now);
    waitedMs += Math.max(0, closedAt - Math.max(createdAt, countedUntil));
    countedUntil = Math.max(countedUntil, closedAt);
  }
  return waitedMs;
}
