// The agents that work can be given to.
import type { AgentConfig, Config } from "@switchyard/config";
import { maySpawn } from "@switchyard/runtime";

/** Models and people write `@Left` for `left`. */
export function plainId(name = ""): string {
  return name.trim().replace(/^@/, "").toLowerCase();
}

/** Those that `agent` may give work to. */
export function assigneesOf(config: Config, agent: AgentConfig): AgentConfig[] {
  return [...config.agents.keys()].filter((id) => maySpawn(agent, id)).flatMap((id) => config.agents.get(id) ?? []);
}
