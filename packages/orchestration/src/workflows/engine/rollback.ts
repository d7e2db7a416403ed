// After a failure: lets effects in flight land, then undoes what has acted, the last first.
import type { Step } from "@switchyard/protocol";
import type { Run, Unit } from "@switchyard/store";
import { advance, begin } from "./advance.ts";
import { abortCalled } from "./called.ts";
import { faultOf } from "./checks.ts";
import { noteEffect, stopUnit } from "./effects.ts";
import type { Pass } from "./pass.ts";

export interface Undoing {
  isComplete: boolean;
  /** Whole sentences, or none. */
  report: string;
}

/** Gives nothing while the undoing goes on. */
export async function rollBack(pass: Pass): Promise<Undoing | undefined> {
  if (!(await quieten(pass))) return undefined;
  const owed = toUndo(pass);
  const keys = owed.map(({ unit }) => unit.key);
  for (const [position, { step, unit }] of owed.entries()) {
    const undo = Object.assign(pass.unit(step.id, `${unit.key}/undo`), { isUndo: true });
    await advance(pass, step, undo);
    await begin(pass, step, undo);
    if (undo.status === "failed") {
      const left = `NOT undone: ${keys.slice(position).join(", ")}, because the undo of ${unit.key} failed: ${undo.error}`;
      return { isComplete: false, report: `${listed("Undone", keys.slice(0, position))}${left}` };
    }
    if (undo.status !== "succeeded") return undefined;
    unit.status = "undone";
  }
  return { isComplete: true, report: listed("Undone", keys).trim() };
}

function listed(heading: string, keys: readonly string[]): string {
  return keys.length > 0 ? `${heading}: ${keys.join(", ")}. ` : "";
}

/** True when nothing runs any more. */
async function quieten(pass: Pass): Promise<boolean> {
  let isQuiet = true;
  for (const unit of pass.units.values()) {
    const step = pass.graph.step(unit.stepId);
    if (!step || unit.isUndo || unit.status !== "running") continue;
    const work = unit.runId !== undefined && unit.stage === "work" ? await pass.tx.runs.get(unit.runId) : undefined;
    if (work && (await isLeftToEnd(pass, work))) isQuiet = false;
    else if (work?.status === "succeeded") takeLateOutput(pass, step, unit, work);
    else {
      await stopUnit(pass, unit, "its workflow failed.");
      pass.fail(unit, work?.failure ?? "cancelled", work?.error ?? "it was stopped when the workflow failed");
    }
  }
  return isQuiet;
}

/** Stopping a tool halfway would leave its outcome unknown, and a called workflow has its own steps to undo. */
async function isLeftToEnd(pass: Pass, work: Run): Promise<boolean> {
  if (work.endedAt !== null) return false;
  if (work.kind !== "workflow") return work.terms.call !== undefined && work.status === "running";
  await abortCalled(pass, work.id, "the workflow that called it failed");
  return true;
}

/** Work that landed after the failure counts as done if its checks need no run, so that a rerun does not repeat it. */
function takeLateOutput(pass: Pass, step: Step, unit: Unit, work: Run): void {
  const fault = faultOf(pass, step, unit, work.result, work.artifacts);
  noteEffect(pass, unit, unit.candidate);
  if (step.tool !== undefined && !fault && !step.verify && !step.critic)
    pass.succeed(unit, unit.candidate?.output, "the workflow", work.artifacts);
  else pass.fail(unit, "cancelled", "the workflow failed before this step's output had passed its checks");
}

function toUndo(pass: Pass): { step: Step; unit: Unit }[] {
  const { graph } = pass;
  const points = graph.order.filter(({ id, rollbackPoint }) => rollbackPoint && pass.unit(id).status === "succeeded");
  const kept = new Set(points.flatMap(({ id }) => [id, ...graph.ancestorsOf(id)]));
  return [...pass.units.values()]
    .filter(({ effect, stepId }) => effect && !kept.has(stepId))
    .sort((a, b) => (b.effect?.order ?? 0) - (a.effect?.order ?? 0))
    .flatMap((unit) => {
      const step = graph.step(unit.stepId);
      return step ? { step, unit } : [];
    });
}
