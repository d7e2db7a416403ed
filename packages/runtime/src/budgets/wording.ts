import type { BudgetKind } from "@switchyard/protocol";
import type { Run } from "@switchyard/store";
import { type Account, limitOf, type Measure, spentOf } from "./allowances.ts";

const SETTINGS: Record<Exclude<BudgetKind, "task">, string> = {
  run: "budget.run",
  project: "budget.project",
  day: "the agent's budget.day",
  overall: "the top-level budget.day",
};

export function exhaustedReason(account: Account, measure: Measure): string {
  const amount = amountOf(limitOf(account, measure), measure);
  const isDaily = account.kind === "day" || account.kind === "overall";
  const subject = {
    task: "the task",
    run: "the work",
    project: "the project",
    day: "the agent",
    overall: "the gateway",
  };
  const isShort = spentOf(account, measure) < limitOf(account, measure);
  const reached = isShort ? "has too little left for another step of" : "reached";
  return `${subject[account.kind]} ${reached} its ${isDaily ? "daily " : ""}budget of ${amount}.${settingOf(account, measure)}`;
}

export function warningText(account: Account, measure: Measure, run: Run): string {
  const subjects = { day: `Today the agent ${run.agentId}`, overall: "Today the gateway" };
  const isDaily = account.kind === "day" || account.kind === "overall";
  const subject = isDaily ? subjects[account.kind as keyof typeof subjects] : `The work of run ${run.rootId}`;
  const spent = amountOf(spentOf(account, measure), measure);
  const limit = amountOf(limitOf(account, measure), measure);
  return `${subject} has used 80% or more of its budget: ${spent} of ${limit}.${settingOf(account, measure)}`;
}

function settingOf({ kind }: Account, measure: Measure): string {
  if (kind === "task") return "";
  if (measure !== "unpricedTokens") return ` The setting is ${SETTINGS[kind]}.${measure}.`;
  return ` Give the model a cost, or set ${SETTINGS[kind]}.tokens.`;
}

function amountOf(amount: number, measure: Measure): string {
  if (measure === "usd") return `$${amount.toFixed(amount < 0.1 ? 4 : 2)}`;
  const unit = measure === "unpricedTokens" ? "tokens of models without a price" : measure;
  return `${Math.round(amount)} ${unit}`;
}
