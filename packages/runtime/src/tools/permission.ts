// Whether a run may use a tool. One rule decides both what is offered and what may run.
import type { ToolRules } from "@switchyard/protocol";
import { isToolAllowed } from "@switchyard/tools";
import type { RunTool, Who } from "./context.ts";

/** Why a run in this place may not use a tool, as the end of a sentence about that tool. */
export type PlaceRule = (who: Who) => string | undefined;

export function limitedTo(rule: PlaceRule, tool: RunTool): RunTool {
  return { ...tool, placeRule: rule };
}

/** So that children cannot talk in a circle or to people. */
export const conversations: PlaceRule = ({ run }) => (run.depth > 0 ? "is not allowed in background work." : undefined);

export const runsThatMaySpawn: PlaceRule = ({ run, agent }) => {
  const { maxSpawnDepth } = agent.subagents;
  if (run.terms.isLeaf) return "is not allowed in this task. Do the work yourself.";
  if (run.kind !== "relay" && run.depth < maxSpawnDepth) return undefined;
  return `is not allowed at this depth (maxSpawnDepth is ${maxSpawnDepth}). Do the work yourself.`;
};

export const allButLeaves: PlaceRule = (who) => (who.run.depth > 0 ? runsThatMaySpawn(who) : undefined);

export function policyLevels({ run, agent }: Who): ToolRules[] {
  const { address, sender } = run.origin;
  return [
    ...agent.toolRules,
    ...agent.senderToolRules(address.channel, sender.id),
    ...(run.depth > 0 ? agent.childToolRules : []),
    ...(run.terms.toolRules ?? []),
  ];
}

/** Why the run may not use the tool, if it may not. */
export function refusalOf(tool: RunTool, who: Who): string | undefined {
  const isAllowed = tool.isNeededBy?.(who) || isToolAllowed(tool.name, policyLevels(who));
  if (!isAllowed) return `The tool policy does not allow ${tool.name} here.`;
  const objection = tool.placeRule?.(who);
  return objection && `${tool.name} ${objection}`;
}
