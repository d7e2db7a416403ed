// Today's budgets as they stand, for people to see.
import type { Config } from "@switchyard/config";
import type { MethodResult } from "@switchyard/protocol";
import type { Ledger, Tables } from "@switchyard/store";
import type { Clock } from "../runs/clock.ts";
import { type Account, agentDay, limitOf, MEASURES, overallDay, spentOf } from "./allowances.ts";

export const UNSPENT: Omit<Ledger, "scope"> = {
  steps: 0,
  tokens: 0,
  unpricedTokens: 0,
  usd: 0,
  ms: 0,
  holds: 0,
  heldTokens: 0,
  heldUsd: 0,
  lastTokens: 0,
  lastUsd: 0,
  extensions: 0,
  warnings: 0,
};

/** Without an agent, it is the budget of all of them together. */
export type DailyAccount = Account & { agentId: string | null };

export async function dailyAccounts(
  tables: Tables,
  config: Config,
  clock: Clock,
  now: number,
): Promise<DailyAccount[]> {
  const allowances = [
    ...[...config.agents.values()].map((agent) => ({ ...agentDay(agent, clock, now), agentId: agent.id })),
    { ...overallDay(config, clock, now), agentId: null },
  ];
  const ledgers = await tables.spending.read(allowances.map(({ scope }) => scope));
  return allowances.map((allowance) => ({
    ...allowance,
    ledger: ledgers.find(({ scope }) => scope === allowance.scope) ?? { ...UNSPENT, scope: allowance.scope },
  }));
}

/** The limit on models without a price shows once one has been called. */
export function standingsOf(account: DailyAccount): MethodResult<"budgets.list"> {
  return MEASURES.map((measure) => ({
    agentId: account.agentId,
    measure,
    limit: limitOf(account, measure),
    spent: spentOf(account, measure),
  })).filter(({ measure, limit, spent }) => Number.isFinite(limit) && (measure !== "unpricedTokens" || spent > 0));
}
