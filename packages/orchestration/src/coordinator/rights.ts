// What a plan may use, and which of that has effects. Pure.
import type { AgentConfig, Config } from "@switchyard/config";
import type { Step } from "@switchyard/protocol";
import type { Origin } from "@switchyard/store";
import { isToolAllowed, listsTool } from "@switchyard/tools";
import { assigneesOf } from "../agents.ts";

/** Whose rights a goal has. */
export interface Starter {
  config: Config;
  agent: AgentConfig;
  origin: Pick<Origin, "address" | "sender">;
}

export const READING_TOOLS = ["read", "ls", "find", "grep", "skill", "memory_search", "memory_get", "session_search"];
const HARMLESS_TOOLS = [...READING_TOOLS, "web_fetch", "web_search"];
const WRITING_TOOLS = ["write", "edit", "apply_patch", "memory_save"];
/** What these begin would be outside the plan, and so past the gate. */
const STARTING_TOOLS = ["group:sessions", "group:automation", "group:kanban", "clarify"];

export function usableAgents({ config, agent }: Pick<Starter, "config" | "agent">): AgentConfig[] {
  return assigneesOf(config, agent);
}

export function mayUse({ origin }: Starter, agent: AgentConfig, tool: string): boolean {
  const ofSender = agent.senderToolRules(origin.address.channel, origin.sender.id);
  return isToolAllowed(tool, [...agent.toolRules, ...ofSender, ...agent.childToolRules]);
}

/** Those of the usable agents that the step may come to. */
function takersOf(step: Step, starter: Starter): AgentConfig[] {
  const named = step.tool === undefined ? step.agent : (step.as ?? starter.agent.id);
  return usableAgents(starter).filter(({ id }) => named === undefined || id === named.trim().toLowerCase());
}

export function breachesOf(step: Step, starter: Starter): string[] {
  const ids = usableAgents(starter).map(({ id }) => id);
  const strangers = [step.agent, step.as, step.critic?.agent].filter(
    (id) => id !== undefined && !ids.includes(id.trim().toLowerCase()),
  );
  if (strangers.length > 0) return strangers.map((id) => `The agent "${id}" may not be used. Use: ${ids.join(", ")}.`);
  if (step.tool !== undefined && listsTool(STARTING_TOOLS, step.tool))
    return [`A plan may not use ${step.tool}. Write the work out as steps.`];

  const needed = [step.tool, step.allowed?.includes("run") && "exec", step.allowed?.includes("write") && "write"];
  return needed
    .filter((tool) => typeof tool === "string")
    .filter((tool) => !takersOf(step, starter).some((agent) => mayUse(starter, agent, tool)))
    .map((tool) => `The tool policy does not allow ${tool} here. Do without it, or choose another agent.`);
}

export interface Effect {
  /** Continues "The step x ". */
  words: string;
  tools: string[];
}

export function effectsOf(step: Step, starter: Starter): Effect[] {
  const { tool, allowed = [] } = step;
  const effects: Effect[] = [];
  if (tool !== undefined && !HARMLESS_TOOLS.includes(tool)) effects.push({ words: `calls ${tool}`, tools: [tool] });
  if (allowed.includes("run")) effects.push({ words: "may run commands", tools: ["group:runtime"] });
  if (allowed.includes("write")) effects.push({ words: "may write files", tools: WRITING_TOOLS });
  if (allowed.includes("network") && takersOf(step, starter).some(({ mcpServers }) => mcpServers.length > 0))
    effects.push({ words: "may use MCP servers", tools: ["group:plugins"] });
  return effects;
}

/** The plan's run is held to these, so it can have no effect that the gate did not see. */
export function toolsFor(effects: readonly Effect[]): string[] {
  return [...new Set([...HARMLESS_TOOLS, ...effects.flatMap(({ tools }) => tools)])];
}
