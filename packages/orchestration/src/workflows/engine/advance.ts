// Takes one unit as far as it can go now.
import { ToolError } from "@switchyard/agent";
import { RequestError, type Step } from "@switchyard/protocol";
import { cancelRun, endRun, jsonIn } from "@switchyard/runtime";
import type { Run, Unit } from "@switchyard/store";
import { fieldOf, requestIn } from "../arbitration.ts";
import { asText, ExpressionError } from "../expressions.ts";
import { again, criticise, escalate, hearCritic, offer, reject } from "./checks.ts";
import { REQUEST_ID } from "./children.ts";
import { candidatesOf, launch, sourcesOf, wakeAt } from "./launch.ts";
import type { Pass } from "./pass.ts";

const MAX_ASKS = 3;

export function advance(pass: Pass, step: Step, unit: Unit, mayLaunch: boolean): Promise<void> {
  return failingOnFault(pass, unit, async () => {
    if (unit.status === "pending" && mayLaunch) await launch(pass, step, unit);
    if (unit.status !== "running") return;
    // A merge has its output at once, with no run.
    if (unit.runId === undefined) return offer(pass, step, unit, unit.candidate?.output, {});
    await endIfWaitIsOver(pass, unit, unit.runId);
    const child = await pass.tx.runs.get(unit.runId);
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

export async function stopUnit({ tx, config }: Pass, { runId }: Unit, reason: string): Promise<void> {
  if (runId !== undefined) await cancelRun(tx, await tx.runs.get(runId), reason, { config, quiet: true });
}

async function endIfWaitIsOver(pass: Pass, unit: Unit, runId: string): Promise<void> {
  const { tx, config, now, flow } = pass;
  const succeed = (result: string): Promise<boolean> =>
    endRun(tx, runId, { status: "succeeded", result, error: null }, { config });
  const fail = (failure: "policy_denied" | "timeout", error: string): Promise<boolean> =>
    endRun(tx, runId, { status: "failed", result: null, error, failure }, { config });

  const asked = await tx.approvals.latestFor(runId, REQUEST_ID, "approval");
  const by = asked?.decisions.map((decision) => decision.by).join(", ");
  if (asked?.status === "approved") await succeed(`Approved by ${by}`);
  if (asked?.status === "denied")
    await fail(
      "policy_denied",
      `it was denied by ${asked.decisions.at(-1)?.by}${asked.reply ? `: ${asked.reply}` : ""}`,
    );
  if (asked?.status === "expired") await fail("policy_denied", "nobody approved it in time");
  if (unit.stage !== "work") return;

  const index = flow.state.events.findIndex(({ name }) => name === unit.waitsForEvent);
  if (index >= 0) {
    if (await succeed(JSON.stringify(flow.state.events[index]?.payload ?? null))) flow.state.events.splice(index, 1);
  } else if (unit.waitsUntil !== undefined && unit.waitsUntil <= now) {
    const step = pass.graph.step(unit.stepId);
    if (step?.wait && unit.waitsForEvent === undefined) await succeed(new Date(now).toISOString());
    else if (await fail("timeout", `it timed out after ${step?.timeoutSeconds} s`))
      await stopUnit(pass, unit, "its step timed out.");
  }
}

async function absorb(pass: Pass, step: Step, unit: Unit, child: Run): Promise<void> {
  const isDone = child.status === "succeeded";
  const error = child.error ?? "";
  if (child.status === "cancelled") return pass.fail(unit, "cancelled", `its run was cancelled: ${error}`);
  if (unit.stage === "critic") return hearCritic(pass, step, unit, child);
  if (unit.stage === "person") {
    if (isDone) return again(unit, { retries: 0, returns: 0, error: undefined });
    return pass.fail(unit, unit.failure ?? "invalid_output", `${unit.error}\nA person was asked, and ${error}`);
  }
  if (unit.stage === "verify") {
    if (isDone) return criticise(pass, step, unit);
    // A check that a crash cut off has said nothing of the output.
    if (child.failure === "unknown_effect") return retry(pass, step, unit, child);
    return reject(pass, step, unit, error);
  }
  if (!isDone) return retry(pass, step, unit, child);
  if (unit.stage === "routing") return hearRouter(pass, step, unit, child);
  if (step.prompt !== undefined && !unit.isUndo && (await askedForMore(pass, step, unit, child.result ?? ""))) return;
  return offer(pass, step, unit, await outputOf(pass, unit, child), child.artifacts);
}

async function outputOf({ tx }: Pass, unit: Unit, child: Run): Promise<unknown> {
  if (child.kind === "workflow") return (await tx.workflows.find(child.id))?.state.output ?? child.result;
  return unit.waitsForEvent === undefined || unit.isUndo ? child.result : (jsonIn(child.result ?? "")?.value ?? null);
}

async function retry(pass: Pass, step: Step, unit: Unit, child: Pick<Run, "failure" | "error">): Promise<void> {
  const failure = child.failure ?? "permanent";
  const error = child.error ?? "it failed";
  const work = unit.isUndo ? (step.undo ?? {}) : step;
  const next = pass.engine.policies.retry(unit.stage === "verify" ? { idempotent: true } : work, failure, unit.retries);
  if (typeof next === "object" && unit.stage === "verify") {
    unit.retries += 1;
    return offer(pass, step, unit, unit.candidate?.output, unit.candidate?.artifacts ?? {});
  }
  if (typeof next === "object") {
    const notBefore = pass.now + next.waitMs;
    const feedback = `The last attempt failed: ${error}\nGo on with the task, and give the whole answer.`;
    again(unit, { retries: unit.retries + 1, notBefore, feedback });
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
  again(unit, { asks: unit.asks + 1, feedback: undefined, sessionKey: undefined });
  return true;
}
