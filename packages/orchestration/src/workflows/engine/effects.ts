// Which units have acted, and so are owed an undo.
import type { Step, Workflow } from "@switchyard/protocol";
import { cancelRun } from "@switchyard/runtime";
import type { Run, Unit } from "@switchyard/store";
import type { Pass } from "./pass.ts";
import { callIdOf } from "./tool-step.ts";

/** A step that calls a workflow, and has no `undo` of its own, is undone by that workflow's. */
function canUndo(step: Step, called: Record<string, Workflow>): boolean {
  return step.undo !== undefined || (called[step.workflow ?? ""]?.steps.some((own) => canUndo(own, called)) ?? false);
}

export function noteEffect({ flow, graph }: Pass, unit: Unit, made: Unit["candidate"]): void {
  const step = graph.step(unit.stepId);
  if (unit.isUndo || !step || !canUndo(step, flow.called)) return;
  const { output = null, artifacts = {} } = made ?? {};
  flow.state.finished += 1;
  unit.effect = {
    runId: unit.runId,
    output,
    artifacts,
    item: unit.item,
    round: unit.round,
    order: flow.state.finished,
  };
}

/** For work that has ended, and whose output is not going to be offered. An earlier attempt's output says more. */
export async function noteIfActed(pass: Pass, unit: Unit, child: Run): Promise<void> {
  if (unit.stage !== "work" || unit.effect?.round === unit.round) return;
  if (!(await mayHaveActed(pass, child))) return;
  const output = child.status === "succeeded" ? child.result : null;
  noteEffect(pass, unit, { output, artifacts: child.artifacts });
}

/** A tool that reports its own failure is taken at its word: an undo could destroy what was there before it. */
async function mayHaveActed({ tx }: Pass, child: Run): Promise<boolean> {
  if (child.status === "succeeded") return true;
  if (!child.terms.call) return child.steps > 0;
  if (child.failure === "permanent" || child.failure === "policy_denied") return false;
  const asked = await tx.approvals.latestFor(child.id, callIdOf(child), "approval");
  if (asked && asked.status !== "approved") return false;
  return (await tx.sessionsOf(child.agentId).last(child.sessionKey, 1)).length > 0;
}

/** Cancels the run of the unit's present stage. */
export async function stopUnit(pass: Pass, unit: Unit, reason: string): Promise<void> {
  const { tx, config } = pass;
  if (unit.runId === undefined) return;
  await cancelRun(tx, await tx.runs.get(unit.runId), reason, { config, quiet: true });
  await noteIfActed(pass, unit, await tx.runs.get(unit.runId));
}
