// How far an agent's tools reach beyond its own session. Another audience's sessions are never within it.
import type { AgentConfig, Config } from "@switchyard/config";
import type { Session, Tables } from "@switchyard/store";
import { isListed } from "../inbox/access.ts";
import type { Caller } from "./context.ts";

export function maySpawn(agent: AgentConfig, targetId: string): boolean {
  return targetId === agent.id || isListed(agent.subagents.allowAgents, targetId);
}

export function mayMessage({ agentToAgent }: Config, agent: AgentConfig, targetId: string): boolean {
  const { enabled, allow } = agentToAgent;
  return targetId !== agent.id && enabled && isListed(allow, agent.id) && isListed(allow, targetId);
}

/** The most lately active first. The run's own session is among them if its audience opened it. */
export async function visibleSessions(
  tables: Tables,
  { run, agent, config, audience }: Caller,
  filter: { key?: string; limit: number },
): Promise<Session[]> {
  const own = tables.sessionsOf(agent.id);
  // A child sees its own branch at most, and so never more than its parent does.
  const visibility = run.depth > 0 && agent.sessionVisibility !== "self" ? "tree" : agent.sessionVisibility;

  if (visibility === "self" || visibility === "tree") {
    const itself = await own.list(audience, { key: run.sessionKey, limit: 1 });
    const spawned = visibility === "tree" ? await own.list(audience, { ...filter, under: run.sessionKey }) : [];
    const others = spawned.filter((session) => session.key !== run.sessionKey);
    return [...itself, ...others].filter(({ key }) => key === (filter.key ?? key)).slice(0, filter.limit);
  }

  const sessions = await own.list(audience, filter);
  for (const otherId of visibility === "all" ? config.agents.keys() : []) {
    if (mayMessage(config, agent, otherId)) sessions.push(...(await tables.sessionsOf(otherId).list(audience, filter)));
  }
  return sessions.sort((a, b) => b.activeAt - a.activeAt).slice(0, filter.limit);
}

/** The same words whether the session is hidden or missing, so that a refusal reveals nothing. */
export function noSuchSession(name: string): string {
  return `No session "${name}" is visible to you. sessions_list shows those that are.`;
}
