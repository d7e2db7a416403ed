import type { BudgetKind } from "@switchyard/protocol";
import { type Limit, limitOf, type Measure, roomOf, spentOf } from "./allowances.ts";

const BUDGETS: Record<BudgetKind, { holder: string; setting?: string; isDaily?: boolean }> = {
  task: { holder: "the task" },
  run: { holder: "the work", setting: "budget.run" },
  project: { holder: "the project", setting: "budget.project" },
  day: { holder: "the agent", setting: "the agent's budget.day", isDaily: true },
  overall: { holder: "the gateway", setting: "the top-level budget.day", isDaily: true },
};

/** This and the next two continue "I could not finish: ". */
export function exhaustedReason(limit: Limit): string {
  if (roomOf(limit.account, limit.measure) <= 0) return reachedReason(limit);
  return `${holderOf(limit)} has too little left of its ${budgetOf(limit)} for another step.${adviceOn(limit)}`;
}

export function reachedReason(limit: Limit): string {
  return `${holderOf(limit)} reached its ${budgetOf(limit)}.${adviceOn(limit)}`;
}

export function cutShortReason(limit: Limit): string {
  return `the reply was cut short to keep ${holderOf(limit)} within its ${budgetOf(limit)}.${adviceOn(limit)}`;
}

/** `name` is the agent's id for its day, and the root's for a tree. */
export function warningText(limit: Limit, name: string): string {
  const { account, measure } = limit;
  const subjects: Partial<Record<BudgetKind, string>> = { day: `The agent ${name}`, overall: "The gateway" };
  const subject = subjects[account.kind] ?? `The work of run ${name}`;
  const share = Math.floor((100 * spentOf(account, measure)) / limitOf(account, measure));
  const used = roomOf(account, measure) <= 0 ? "has spent" : `has used ${share}% of`;
  return `${subject} ${used} its ${budgetOf(limit)}.${adviceOn(limit)}`;
}

export function amountOf(amount: number, measure: Measure): string {
  if (measure === "usd") return `$${amount.toFixed(amount > 0 && amount < 0.1 ? 4 : 2)}`;
  const figure = amount.toLocaleString("en-US", { maximumFractionDigits: 1 });
  if (measure === "unpricedTokens") return `${figure} tokens of models without a price`;
  return `${figure} ${figure === "1" ? measure.slice(0, -1) : measure}`;
}

function holderOf({ account }: Limit): string {
  return BUDGETS[account.kind].holder;
}

function budgetOf({ account, measure }: Limit): string {
  return `${BUDGETS[account.kind].isDaily ? "daily " : ""}budget of ${amountOf(limitOf(account, measure), measure)}`;
}

function adviceOn({ account, measure }: Limit): string {
  const { setting, isDaily } = BUDGETS[account.kind];
  if (!setting) return "";
  const renewal = isDaily ? " It starts anew at midnight." : "";
  if (measure !== "unpricedTokens") return `${renewal} The setting is ${setting}.${measure}.`;
  return `${renewal} Give the model a cost, or set ${setting}.tokens.`;
}
