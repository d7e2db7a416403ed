// After a failure: lets effects in flight land, then undoes the finished steps, the last first.
import type { Step } from "@switchyard/protocol";
import type { Unit } from "@switchyard/store";
import { advance, stopUnit } from "./advance.ts";
import type { Pass } from "./pass.ts";

/** Gives what to say of the undoing once it is over, which may be empty. */
export async function rollBack(pass: Pass): Promise<string | undefined> {
  if (!(await quieten(pass))) return undefined;
  const owed = toUndo(pass);
  for (const [position, [step, unit]] of owed.entries()) {
    const undo = Object.assign(pass.unit(step.id, `${unit.key}/undo`), { isUndo: true });
    await advance(pass, step, undo, true);
    if (undo.status === "failed") {
      const left = owed.slice(position).map(([, { key }]) => key);
      return ` NOT undone: ${left.join(", ")}, because the undo of ${unit.key} failed: ${undo.error}`;
    }
    if (undo.status !== "succeeded") return undefined;
    unit.status = "undone";
  }
  return owed.length > 0 ? ` Undone: ${owed.map(([, { key }]) => key).join(", ")}.` : "";
}

/** Stopping a tool halfway would leave its outcome unknown, so it is left to end. True when nothing runs any more. */
async function quieten(pass: Pass): Promise<boolean> {
  let isQuiet = true;
  for (const unit of pass.units.values()) {
    const step = pass.graph.step(unit.stepId);
    if (!step || unit.isUndo || unit.status !== "running") continue;
    const child = unit.runId === undefined ? undefined : await pass.tx.runs.get(unit.runId);
    const hasBegun =
      child !== undefined && unit.stage === "work" && step.tool !== undefined && child.status !== "waiting";
    if (hasBegun && child.endedAt === null) {
      isQuiet = false;
    } else if (child && ((child.status === "succeeded" && unit.stage === "work") || unit.candidate) && step.undo) {
      // It has acted, so it is undone, although its output was never checked and is never used.
      await stopUnit(pass, unit, "its workflow failed.");
      pass.fail(unit, "unknown_effect", "the workflow failed before this step's output was checked");
      unit.output = unit.candidate?.output ?? child.result;
    } else {
      await stopUnit(pass, unit, "its workflow failed.");
      const isCutOff =
        step.undo && unit.stage === "work" && (child?.failure === "unknown_effect" || (child?.steps ?? 0) > 0);
      pass.fail(unit, isCutOff ? "unknown_effect" : "cancelled", "it was stopped when the workflow failed");
    }
  }
  return isQuiet;
}

/** A step that may have acted is undone like one that has. */
function toUndo(pass: Pass): [Step, Unit][] {
  const points = pass.graph.order.filter(
    ({ id, rollbackPoint }) => rollbackPoint && pass.unit(id).status === "succeeded",
  );
  const kept = new Set(points.flatMap(({ id }) => [id, ...pass.graph.ancestorsOf(id)]));
  const hasActed = ({ status, failure }: Unit): boolean =>
    status === "succeeded" ||
    status === "undone" ||
    (status === "failed" && (failure === "unknown_effect" || failure === "invalid_output"));
  return pass.graph.order
    .filter((step) => step.undo && !kept.has(step.id))
    .flatMap((step) =>
      (step.forEach ? pass.itemsOf(pass.unit(step.id)) : [pass.unit(step.id)]).map((unit): [Step, Unit] => [
        step,
        unit,
      ]),
    )
    .filter(([, unit]) => hasActed(unit))
    .sort(([, a], [, b]) => (b.finishedAs ?? 0) - (a.finishedAs ?? 0));
}
