// The budgets that a run draws on, and how much of each is used.
import type { AgentConfig, Config } from "@switchyard/config";
import type { Budget } from "@switchyard/protocol";
import type { Allowance, Ledger } from "@switchyard/store";
import type { Clock } from "../runs/clock.ts";

/** A limit in dollars would not hold a model without a price, so it stands for this many of its tokens. */
const UNPRICED_TOKENS_PER_USD = 2_000_000;

const WARNING_SHARE = 0.8;

export type Measure = keyof Budget | "unpricedTokens";

export const MEASURES: readonly Measure[] = ["steps", "tokens", "usd", "unpricedTokens", "seconds"];

export interface Account extends Allowance {
  ledger: Ledger;
}

/** One limit of one budget. */
export interface Limit {
  account: Account;
  measure: Measure;
}

/** An agent's day is on its own clock, and the gateway's on the host's. */
export function agentDay(agent: AgentConfig, clock: Clock, now: number): Allowance {
  return { kind: "day", scope: `day:${clock.dayOf(now, agent.timeZone, 0)}:${agent.id}`, limit: agent.budget.day };
}

export function overallDay(config: Config, clock: Clock, now: number): Allowance {
  return { kind: "overall", scope: `day:${clock.dayOf(now, undefined, 0)}`, limit: config.budget.day };
}

export function accountsOf(allowances: readonly Allowance[], ledgers: readonly Ledger[]): Account[] {
  return allowances.flatMap((allowance) => {
    const ledger = ledgers.find(({ scope }) => scope === allowance.scope);
    return ledger ? { ...allowance, ledger } : [];
  });
}

/** `Infinity` where there is none. */
export function limitOf({ limit, ledger }: Account, measure: Measure): number {
  const standIn =
    limit.tokens === undefined && limit.usd !== undefined ? limit.usd * UNPRICED_TOKENS_PER_USD : undefined;
  const amount = measure === "unpricedTokens" ? standIn : limit[measure];
  return (amount ?? Number.POSITIVE_INFINITY) * (1 + ledger.extensions);
}

export function spentOf({ ledger }: Account, measure: Measure): number {
  return measure === "seconds" ? ledger.ms / 1000 : ledger[measure];
}

export function roomOf(account: Account, measure: Measure): number {
  return limitOf(account, measure) - spentOf(account, measure);
}

/** Of the limits that are at 80% or more, the one that is furthest used. */
export function nearestLimit(account: Account): Limit | undefined {
  const shareOf = (measure: Measure): number => spentOf(account, measure) / limitOf(account, measure);
  const [measure] = MEASURES.filter((one) => shareOf(one) >= WARNING_SHARE).sort((a, b) => shareOf(b) - shareOf(a));
  return measure && { account, measure };
}
