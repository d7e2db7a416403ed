// The faults of a workflow's graph.
import { suggest } from "@switchyard/config";
import type { Step } from "@switchyard/protocol";
import type { Report } from "./surroundings.ts";

/** Gives what each step needs, directly or through others, which can be asked of a faulty graph too. */
export function checkNeeds(steps: readonly Step[], report: Report): (step: Step) => string[] {
  const byId = new Map(steps.toReversed().map((step) => [step.id, step]));
  const ids = steps.map(({ id }) => id);
  // People write `needs: a, b`.
  for (const step of steps) step.needs = step.needs.flatMap((id) => id.split(",")).map((id) => id.trim());

  const inCircle = new Set<string>();
  for (const [index, step] of steps.entries()) {
    if (byId.get(step.id) !== step) report([index, "id"], `An earlier step has the id "${step.id}".`, "Rename one.");
    for (const [place, id] of step.needs.entries()) {
      if (!byId.has(id)) report([index, "needs", place], `There is no step "${id}".`, suggest(id, ids));
    }
    const circle = inCircle.has(step.id) ? undefined : waysFrom(step, byId).get(step.id);
    if (!circle) continue;
    for (const id of circle) inCircle.add(id);
    const message = `These steps need each other in a circle: ${[step.id, ...circle].join(" → ")}.`;
    report([index, "needs"], message, "Remove one of these needs.");
  }
  return (step) => [...waysFrom(step, byId).keys()];
}

/** The shortest chain of needs to each step that can be reached. */
function waysFrom(start: Step, byId: ReadonlyMap<string, Step>): Map<string, string[]> {
  const ways = new Map(start.needs.filter((id) => byId.has(id)).map((id) => [id, [id]]));
  for (const [id, way] of ways) {
    for (const next of byId.get(id)?.needs ?? []) {
      if (byId.has(next) && !ways.has(next)) ways.set(next, [...way, next]);
    }
  }
  return ways;
}
