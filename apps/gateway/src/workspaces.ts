// Gives each agent its folders before anything works in them.
import { type AgentConfig, type Config, ensureWorkspace } from "@switchyard/config";
import { errorMessage } from "@switchyard/protocol";
import type pino from "pino";

/** So many are prepared at once, so that their files can be edited before a first run. */
const PREPARED_AHEAD = 50;

/** The same configuration, in which asking for an agent by its id prepares its workspace. Listing them does not. */
export function withWorkspaces(config: Config, log: pino.Logger): Config {
  const { agents } = config;
  const prepared = new Set<AgentConfig>();

  function get(id: string): AgentConfig | undefined {
    const agent = agents.get(id);
    if (!agent || prepared.has(agent)) return agent;
    prepared.add(agent);
    try {
      ensureWorkspace(agent);
    } catch (error) {
      // One agent's unusable folder does not keep the others from working.
      log.error({ agent: id }, `The workspace cannot be prepared: ${errorMessage(error)}. Check its path.`);
    }
    return agent;
  }

  for (const id of agents.size <= PREPARED_AHEAD ? agents.keys() : [config.defaultAgentId]) get(id);
  return {
    ...config,
    agents: {
      get,
      size: agents.size,
      has: (id) => agents.has(id),
      keys: () => agents.keys(),
      values: () => agents.values(),
      entries: () => agents.entries(),
      forEach: (visit) => agents.forEach(visit),
      [Symbol.iterator]: () => agents.entries(),
    },
  };
}
