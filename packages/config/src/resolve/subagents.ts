// The limits on an agent's children, and how they are supervised.
import type { SubagentConfig } from "../config.ts";
import type { Source } from "../read/source.ts";
import type { ConfigFile } from "../schema/config.ts";
import { type Member, type Roster, resolveAgentIds } from "./roster.ts";

export function resolveSpawnLimits(member: Member, file: ConfigFile, roster: Roster, source: Source): SubagentConfig {
  const own = member.section.subagents ?? {};
  const defaults = file.agents?.defaults?.subagents ?? {};
  const allowing = own.allowAgents ? own : defaults;
  const allowPath = [...source.pathOf(allowing), "allowAgents"];
  return {
    allowAgents: resolveAgentIds(allowing.allowAgents ?? [], allowPath, roster, source),
    requireAgentId: own.requireAgentId ?? defaults.requireAgentId ?? false,
    maxSpawnDepth: own.maxSpawnDepth ?? defaults.maxSpawnDepth ?? 1,
    maxChildrenPerAgent: own.maxChildrenPerAgent ?? defaults.maxChildrenPerAgent ?? 5,
    maxConcurrent: own.maxConcurrent,
    runTimeoutSeconds: unlimitedIfZero(own.runTimeoutSeconds ?? defaults.runTimeoutSeconds ?? 1800),
    fanOut: own.fanOut ?? defaults.fanOut ?? "auto",
    restartBudget: {
      count: own.restartBudget?.count ?? defaults.restartBudget?.count ?? 3,
      windowSeconds: own.restartBudget?.windowSeconds ?? defaults.restartBudget?.windowSeconds ?? 600,
    },
    stall: {
      seconds: unlimitedIfZero(own.stallSeconds ?? defaults.stallSeconds ?? 450),
      inToolSeconds: unlimitedIfZero(own.stallInToolSeconds ?? defaults.stallInToolSeconds ?? 1200),
    },
  };
}

function unlimitedIfZero(seconds: number): number {
  return seconds === 0 ? Infinity : seconds;
}
