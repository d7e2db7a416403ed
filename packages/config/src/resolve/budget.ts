// Budgets, merged limit by limit.
import type { Budget } from "@switchyard/protocol";
import type { AgentConfig } from "../config.ts";
import type { AgentSection } from "../schema/agents.ts";
import type { LimitsSection } from "../schema/budget.ts";
import { type Levels, settingOf } from "./levels.ts";

const MEASURES = ["steps", "tokens", "usd", "seconds"] as const;

export function resolveAgentBudget(
  defaults: AgentSection["budget"],
  own: AgentSection["budget"],
): AgentConfig["budget"] {
  return {
    run: resolveBudget([{ steps: 200 }, defaults?.run, own?.run]),
    project: resolveBudget([{ steps: 2000, usd: 10 }, defaults?.project, own?.project]),
    day: resolveBudget([{ usd: 20 }, defaults?.day, own?.day]),
  };
}

export function resolveBudget(levels: Levels<LimitsSection>): Budget {
  const budget: Budget = {};
  for (const measure of MEASURES) {
    const limit = settingOf(levels, measure);
    if (typeof limit === "number") budget[measure] = limit;
  }
  return budget;
}
