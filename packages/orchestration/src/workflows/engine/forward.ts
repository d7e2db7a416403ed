// Compares each step with what it should be by now, and starts the difference.
import { isDeepStrictEqual } from "node:util";
import type { Step } from "@switchyard/protocol";
import type { Unit } from "@switchyard/store";
import { ExpressionError } from "../expressions.ts";
import { advance, failingOnFault, stopUnit } from "./advance.ts";
import { escalate } from "./checks.ts";
import { freshUnit, isOver, type Pass } from "./pass.ts";

/** Gives the step that has failed the workflow, `done`, or nothing while it goes on. */
export async function goForward(pass: Pass): Promise<Unit | "done" | undefined> {
  const settled = new Set<string>();
  for (const step of pass.graph.order) {
    const unit = pass.unit(step.id);
    const isReady = step.needs.every((id) => settled.has(id) && isOver(pass.unit(id)));
    if (isReady) await failingOnFault(pass, unit, () => bringUpToDate(pass, step, unit));
    if (!step.forEach) await advance(pass, step, unit, isReady);
    else if (unit.status === "running") await advanceItems(pass, step, unit, isReady);

    if (unit.status === "failed" && !step.continueOnError) return unit;
    if (isReady && isOver(unit)) settled.add(step.id);
  }
  return settled.size === pass.graph.order.length && [...settled].every((id) => isOver(pass.unit(id)))
    ? "done"
    : undefined;
}

/** For a step whose needs are all met: does it anew if they have changed under it, and decides whether it runs at all. */
async function bringUpToDate(pass: Pass, step: Step, unit: Unit): Promise<void> {
  const builtOn = Object.fromEntries(pass.graph.ancestorsOf(step.id).map((id) => [id, pass.unit(id).version]));
  if (unit.status !== "pending" && !isDeepStrictEqual(unit.builtOn, builtOn)) {
    const hasActed = step.tool !== undefined && !step.idempotent && !step.forEach && unit.attempts.length > 0;
    await reopen(pass, unit);
    unit.builtOn = builtOn;
    if (hasActed) return escalate(pass, unit, "has run, but what it was built on has changed since.");
  }
  if (unit.status !== "pending") return;
  unit.builtOn = builtOn;
  if (!isWanted(pass, step, unit)) return pass.skip(unit);
  if (step.forEach) openItems(pass, step, unit, step.forEach);
}

/** Its history and its versions stay. */
export async function reopen(pass: Pass, unit: Unit): Promise<void> {
  for (const each of [...pass.itemsOf(unit), unit]) {
    await stopUnit(pass, each, "what its step was built on has changed.");
    const { key, stepId, index, version, versions, attempts, round, asks, artifacts } = each;
    for (const field of Object.keys(each)) Reflect.deleteProperty(each, field);
    Object.assign(each, freshUnit(key, stepId), {
      index,
      version,
      versions,
      attempts,
      asks,
      artifacts,
      round: round + 1,
    });
  }
}

function isWanted(pass: Pass, step: Step, unit: Unit): boolean {
  if (step.if === undefined) return step.needs.every((id) => pass.unit(id).status !== "skipped");
  const value = pass.engine.evaluator.evaluate(step.if, pass.scopeOf(step, unit));
  if (typeof value === "boolean") return value;
  throw new ExpressionError(
    `the condition "${step.if}" gave ${JSON.stringify(value)?.slice(0, 100)}, and not true or false`,
  );
}

function openItems(pass: Pass, step: Step, unit: Unit, expression: string): void {
  const list = pass.engine.evaluator.evaluate(expression, pass.scopeOf(step, unit));
  if (!Array.isArray(list)) throw new ExpressionError(`forEach "${expression}" gave no list`);
  if (list.length > step.maxItems)
    throw new ExpressionError(`its list has ${list.length} items, and maxItems is ${step.maxItems}`);
  Object.assign(unit, { status: "running", itemCount: list.length });
  for (const [index, item] of pass.itemsOf(unit).entries()) Object.assign(item, { index, item: list[index] });
}

async function advanceItems(pass: Pass, step: Step, unit: Unit, isReady: boolean): Promise<void> {
  const items = pass.itemsOf(unit);
  for (const item of items) {
    const hasSeat = items.filter(({ status }) => status === "running").length < step.parallel;
    await advance(pass, step, item, isReady && hasSeat);
    if (item.status === "failed" && !step.continueOnError) {
      return pass.fail(unit, item.failure ?? "permanent", `item ${item.index}: ${item.error}`);
    }
  }
  if (!items.every(isOver)) return;
  // Each item's version stands for its artifacts, so that a new branch counts as a change.
  const versions = { versions: items.map(({ version }) => version).join() };
  pass.succeed(
    unit,
    items.map(({ output }) => output),
    "its items",
    versions,
  );
}
