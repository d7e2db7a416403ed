// The board's settings, and what an agent's role on it takes away.
import type { AgentConfig, Config } from "../config.ts";
import type { Source } from "../read/source.ts";
import type { ConfigFile } from "../schema/config.ts";
import { locate } from "./levels.ts";
import { type Member, resolveAgentId, type Roster } from "./roster.ts";

const EXECUTING_TOOLS = ["group:runtime", "write", "group:plugins"];

export function resolveKanban({ kanban = {} }: ConfigFile, roster: Roster, source: Source): Config["kanban"] {
  const { failureLimit = 2, claimSeconds = 900, rateLimitWaitSeconds = 300, mentions = false, triageAgent } = kanban;
  const triageAgentId =
    triageAgent === undefined
      ? roster.defaultAgentId
      : resolveAgentId(triageAgent, ["kanban", "triageAgent"], roster, source);
  return { failureLimit, claimSeconds, rateLimitWaitSeconds, mentions, triageAgentId };
}

export function withKanbanRole(
  agent: Omit<AgentConfig, "specialists" | "kanban">,
  member: Member,
  file: ConfigFile,
  source: Source,
): Omit<AgentConfig, "specialists"> {
  const levels = [file.agents?.defaults?.kanban, member.section.kanban];
  const role = locate(levels, "role", source);
  const maxInProgress = locate(levels, "maxInProgress", source)?.value ?? 1;
  if (role?.value !== "orchestrator") return { ...agent, kanban: { role: "worker", maxInProgress } };

  if (agent.harness) {
    const message = `"${agent.id}" runs on a harness, which executes commands, so it cannot be an orchestrator.`;
    source.error(role.path, message, "Make it a worker, or remove its runtime.");
  }
  // The role asks for the board's tools, which no profile lists.
  const ownRules = agent.toolRules.map((rules) =>
    rules.profile ? { ...rules, alsoAllow: [...(rules.alsoAllow ?? []), "group:kanban"] } : rules,
  );
  return {
    ...agent,
    kanban: { role: "orchestrator", maxInProgress },
    toolRules: [...ownRules, { deny: EXECUTING_TOOLS }],
    harnesses: [],
    mcpServers: [],
  };
}
