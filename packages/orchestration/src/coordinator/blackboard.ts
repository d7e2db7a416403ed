// What a goal's plans have made so far, and how much of that a new plan can keep.
import { isDeepStrictEqual } from "node:util";
import type { Step } from "@switchyard/protocol";
import type { Plan, Tables, Unit } from "@switchyard/store";
import { carriedOver } from "../workflows/engine/carry.ts";
import { freshUnit } from "../workflows/engine/pass.ts";
import { StepGraph } from "../workflows/graph.ts";

export interface Work {
  step: Step;
  unit: Unit;
  /** Of a step with `forEach`. */
  items: Unit[];
}

/** By the step's id: its latest work, in whichever plan. */
export type Blackboard = Map<string, Work>;

/** The plan's steps that have begun. */
export async function workOf(tables: Tables, { workflowId, checked }: Plan): Promise<Work[]> {
  const units = workflowId === undefined ? [] : await tables.workflows.units(workflowId);
  return (checked?.definition.steps ?? []).flatMap((step) => {
    const unit = units.find(({ key }) => key === step.id);
    const items = units.filter(({ key, stepId }) => stepId === step.id && key !== step.id);
    return unit && (unit.status !== "pending" || unit.attempts.length > 0) ? { step, unit, items } : [];
  });
}

export async function blackboardOf(tables: Tables, plans: readonly Plan[]): Promise<Blackboard> {
  const board: Blackboard = new Map();
  for (const plan of plans) for (const work of await workOf(tables, plan)) board.set(work.step.id, work);
  return board;
}

/** The units that a plan begins with. A changed step keeps only its versions, so that their numbers go on. */
export function carry(board: Blackboard, steps: readonly Step[]): { finished: string[]; units: Unit[] } {
  const finished: string[] = [];
  const units: Unit[] = [];
  for (const step of new StepGraph(steps).order) {
    const work = board.get(step.id);
    if (!work) continue;
    const { unit, items } = work;
    const isOnSameGround =
      step.needs.every((id) => finished.includes(id)) &&
      Object.entries(unit.builtOn).every(([id, version]) => board.get(id)?.unit.version === version);
    if (isOnSameGround && isSameWork(step, work.step)) {
      units.push(...carriedOver([unit, ...items]));
      if (unit.status === "succeeded") finished.push(step.id);
    } else {
      const { version, versions, round } = unit;
      units.push({ ...freshUnit(step.id, step.id), version, versions, round: round + 1 });
    }
  }
  return { finished, units };
}

/** As JSON, which is how the earlier one was stored. */
function isSameWork(one: Step, other: Step): boolean {
  const essence = (step: Step): unknown =>
    JSON.parse(JSON.stringify({ ...step, description: undefined, needs: step.needs.toSorted() }));
  return isDeepStrictEqual(essence(one), essence(other));
}

/** Whether the last plan finished a step with an output that none before it had, under any name. */
export async function hasProgressed(tables: Tables, plans: readonly Plan[]): Promise<boolean> {
  const outputs: unknown[][] = [];
  for (const plan of plans) {
    const done = (await workOf(tables, plan)).filter(({ unit }) => unit.status === "succeeded");
    outputs.push(done.map(({ unit }) => unit.output));
  }
  const known = outputs.slice(0, -1).flat();
  return (outputs.at(-1) ?? []).some((output) => !known.some((earlier) => isDeepStrictEqual(earlier, output)));
}
