// Compares each step with what it should be by now, and starts the difference.
import { isDeepStrictEqual } from "node:util";
import type { Step } from "@switchyard/protocol";
import type { Unit } from "@switchyard/store";
import { ExpressionError } from "../expressions.ts";
import { advance, begin, failingOnFault } from "./advance.ts";
import { escalate } from "./checks.ts";
import { stopUnit } from "./effects.ts";
import { isOver, type Pass, renewed } from "./pass.ts";

/**
 * Gives the step that has failed the workflow, `done`, or nothing while it goes on. All that has ended is taken in
 * before anything begins, so nothing starts after a failure, and a freed resource goes to the highest priority.
 */
export async function goForward(pass: Pass): Promise<Unit | "done" | undefined> {
  const { order } = pass.graph;
  for (const step of order) {
    const unit = pass.unit(step.id);
    if (isReady(pass, step)) await failingOnFault(pass, unit, () => bringUpToDate(pass, step, unit));
    await (step.forEach ? advanceItems(pass, step, unit) : advance(pass, step, unit));
    if (isFatal(step, unit)) return unit;
  }
  for (const step of order.filter((each) => isReady(pass, each)).sort((a, b) => b.priority - a.priority)) {
    const unit = pass.unit(step.id);
    await (step.forEach ? beginItems(pass, step, unit) : begin(pass, step, unit));
    if (isFatal(step, unit)) return unit;
  }
  return order.every(({ id }) => isOver(pass.unit(id))) ? "done" : undefined;
}

/** All that it is built on counts, since an early step can be asked for more when those after it have ended. */
function isReady(pass: Pass, step: Step): boolean {
  return pass.graph.ancestorsOf(step.id).every((id) => isOver(pass.unit(id)));
}

function isFatal(step: Step, unit: Unit): boolean {
  return unit.status === "failed" && !step.continueOnError;
}

/** For a step whose needs are all met: does it anew if they have changed under it, and decides whether it runs at all. */
async function bringUpToDate(pass: Pass, step: Step, unit: Unit): Promise<void> {
  const builtOn = pass.versionsBelow(step);
  const isStale = unit.status !== "pending" && !isDeepStrictEqual(unit.builtOn, builtOn);
  const wouldRepeat = isStale && hasActedForGood(pass, step, unit);
  if (isStale) await reopen(pass, unit);
  if (unit.status !== "pending") return;
  unit.builtOn = builtOn;
  if (!isWanted(pass, step, unit)) return skip(pass, unit);
  if (wouldRepeat) return escalate(pass, unit, "has run, but what it was built on has changed since.");
  if (step.forEach) openItems(pass, step, unit, step.forEach);
}

function hasActedForGood(pass: Pass, step: Step, unit: Unit): boolean {
  const hasEffects = step.tool !== undefined || step.workflow !== undefined;
  return hasEffects && !step.idempotent && [unit, ...pass.itemsOf(unit)].some(({ attempts }) => attempts.length > 0);
}

/** With its items, and under new idempotency keys. */
export async function reopen(pass: Pass, unit: Unit): Promise<void> {
  for (const each of [...allItemsOf(pass, unit), unit]) await renew(pass, each, each.round + 1);
}

export async function renew(pass: Pass, unit: Unit, round: number): Promise<void> {
  await stopUnit(pass, unit, "its step is done anew.");
  resetTo(unit, renewed(unit, round));
}

/** In place, since the caller holds the unit. */
function resetTo(unit: Unit, fresh: Unit): void {
  for (const field of Object.keys(unit)) Reflect.deleteProperty(unit, field);
  Object.assign(unit, fresh);
}

/** Also those of an earlier, longer list. */
function allItemsOf({ units }: Pass, { stepId }: Unit): Unit[] {
  return [...units.values()].filter((unit) => unit.stepId === stepId && unit.index !== undefined && !unit.isUndo);
}

function skip(pass: Pass, unit: Unit): void {
  for (const each of [...allItemsOf(pass, unit), unit]) pass.skip(each);
}

function isWanted(pass: Pass, step: Step, unit: Unit): boolean {
  if (step.if === undefined) return step.needs.every((id) => pass.unit(id).status !== "skipped");
  const value = pass.engine.evaluator.evaluate(step.if, pass.scopeOf(step, unit));
  if (typeof value === "boolean") return value;
  const shown = JSON.stringify(value).slice(0, 100);
  throw new ExpressionError(`the condition "${step.if}" gave ${shown}, and not true or false`);
}

/** An item that has succeeded stays, unless it, an item that it comes after, or what the list is built on changes. */
function openItems(pass: Pass, step: Step, unit: Unit, expression: string): void {
  const list = pass.engine.evaluator.evaluate(expression, pass.scopeOf(step, unit));
  if (!Array.isArray(list)) throw new ExpressionError(`forEach "${expression}" gave no list`);
  if (list.length > step.maxItems)
    throw new ExpressionError(`its list has ${list.length} items, and maxItems is ${step.maxItems}`);
  Object.assign(unit, { status: "running", itemCount: list.length });
  for (const [index, item] of pass.itemsOf(unit).entries()) {
    const wanted = { item: list[index] as unknown, builtOn: unit.builtOn };
    const isSame = isDeepStrictEqual({ item: item.item, builtOn: item.builtOn }, wanted);
    if (item.status === "succeeded" && isSame && pass.awaitedBy(step, item).every(isOver)) continue;
    resetTo(item, { ...renewed(item, item.status === "succeeded" ? item.round + 1 : item.round), ...wanted, index });
  }
  for (const item of allItemsOf(pass, unit)) if ((item.index ?? 0) >= list.length) pass.skip(item);
}

async function advanceItems(pass: Pass, step: Step, unit: Unit): Promise<void> {
  // The list itself has a run only while a person is asked whether to do it again.
  if (unit.runId !== undefined) return advance(pass, step, unit);
  if (unit.status !== "running") return;
  const items = pass.itemsOf(unit);
  for (const item of items) await advance(pass, step, item);
  const failed = items.find((item) => isFatal(step, item));
  if (failed) return pass.fail(unit, failed.failure ?? "permanent", `item ${failed.index}: ${failed.error}`);
  if (!items.every(isOver)) return;
  const outputs = items.map(({ output }) => output);
  // Each item's version stands for its artifacts, so that a new branch counts as a change.
  pass.succeed(unit, outputs, "its items", { versions: items.map(({ version }) => version).join() });
}

async function beginItems(pass: Pass, step: Step, unit: Unit): Promise<void> {
  const items = unit.status === "running" ? pass.itemsOf(unit) : [];
  for (const item of items.filter(({ status }) => status === "pending")) {
    if (items.filter(({ status }) => status === "running").length >= step.parallel) return;
    await begin(pass, step, item);
    if (isFatal(step, item)) return;
  }
}
