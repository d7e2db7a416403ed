import type { AgentConfig } from "@switchyard/config";
import { isToolAllowed } from "@switchyard/tools";
import type { Feature } from "../features/feature.ts";
import type { RunTool } from "./context.ts";

/** Every tool that the features have for an agent, whether or not a run of its may use it. */
export async function toolsOf(features: readonly Feature[], agent: AgentConfig): Promise<RunTool[]> {
  const lists = await Promise.all(features.map(async (feature) => (await feature.tools?.(agent)) ?? []));
  return lists.flat();
}

export async function lateToolOf(
  features: readonly Feature[],
  agent: AgentConfig,
  name: string,
): Promise<RunTool | undefined> {
  const found = await Promise.all(features.map(async (feature) => feature.lateTool?.(agent, name)));
  return found.find((tool) => tool !== undefined);
}

/** What the agent's own policy leaves, before any rules for a sender or a child. It starts nothing. */
export async function toolNamesOf(features: readonly Feature[], agent: AgentConfig): Promise<string[]> {
  const lists = features.map(async (feature) => feature.knownTools?.(agent) ?? (await feature.tools?.(agent)) ?? []);
  const names = (await Promise.all(lists)).flat().map((tool) => tool.name);
  return names.filter((name) => isToolAllowed(name, agent.toolRules));
}
