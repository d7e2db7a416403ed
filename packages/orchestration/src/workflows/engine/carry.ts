import type { Unit } from "@switchyard/store";
import { renewed } from "./pass.ts";

/** What a new run need not do again. An undone step gets a new idempotency key, and one that merely failed keeps its own. */
export function carriedOver(units: Iterable<Unit>): Unit[] {
  const all = [...units].filter(({ isUndo }) => !isUndo);
  const isKept = ({ status }: Unit): boolean => status === "succeeded" || status === "skipped";
  return all.map((unit) => {
    // Its version rises even if it comes out the same, so that what was built on it is done anew.
    if (unit.status === "undone")
      return { ...renewed(unit, unit.round + 1), version: unit.version + 1, effect: undefined };
    const parts = unit.itemCount === undefined ? [unit] : all.filter(({ stepId }) => stepId === unit.stepId);
    return parts.every(isKept) ? unit : renewed(unit, unit.round);
  });
}
