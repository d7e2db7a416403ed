// Which tools a run has. One rule decides both what is offered and what may run.
import type { AgentConfig } from "@switchyard/config";
import type { Run } from "@switchyard/store";
import { fileTools, isToolAllowed } from "@switchyard/tools";
import { isBackground } from "../runs/queue-run.ts";
import { agentsList } from "./agents-list.ts";
import type { RunTool } from "./context.ts";
import { message } from "./message.ts";
import { sessionsHistory, sessionsList } from "./sessions-read.ts";
import { sessionsSend } from "./sessions-send.ts";
import { sessionsSpawn } from "./sessions-spawn.ts";
import { subagents } from "./subagents.ts";

/** For runs that may have children. */
const PARENT_TOOLS: readonly RunTool[] = [sessionsSpawn, subagents, sessionsList, sessionsHistory];
/** For conversations alone, so that background runs cannot talk in a circle or to people. */
const CONVERSATION_TOOLS: readonly RunTool[] = [sessionsSend, agentsList, message];

/** The order is part of the cached prefix. */
const TOOLS: readonly RunTool[] = [...fileTools, ...PARENT_TOOLS, ...CONVERSATION_TOOLS];

export function findTool(name: string): RunTool | undefined {
  return TOOLS.find((tool) => tool.name === name);
}

export function offeredTools(run: Run, agent: AgentConfig): RunTool[] {
  return TOOLS.filter((tool) => refusalOf(tool, run, agent) === undefined);
}

/** What a turn of this agent has, before any rules for its sender. */
export function toolNamesOf(agent: AgentConfig): string[] {
  return TOOLS.map((tool) => tool.name).filter((name) => isToolAllowed(name, agent.toolRules));
}

/** Why the run may not use the tool, if it may not. */
export function refusalOf(
  tool: RunTool,
  run: Pick<Run, "kind" | "depth" | "origin">,
  agent: AgentConfig,
): string | undefined {
  const inBackground = isBackground(run);
  const { address, sender } = run.origin;
  const levels = [
    ...agent.toolRules,
    ...agent.senderToolRules(address.channel, sender.id),
    ...(inBackground ? agent.childToolRules : []),
  ];
  if (!isToolAllowed(tool.name, levels)) return `The operator's tool policy does not allow ${tool.name} here.`;

  const { maxSpawnDepth } = agent.subagents;
  const isLeaf = run.kind === "relay" || run.depth >= maxSpawnDepth;
  if (isLeaf && (tool === sessionsSpawn || (inBackground && PARENT_TOOLS.includes(tool)))) {
    return `${tool.name} is not allowed at this depth (maxSpawnDepth is ${maxSpawnDepth}). Do the work yourself.`;
  }
  if (inBackground && CONVERSATION_TOOLS.includes(tool)) return `${tool.name} is not allowed in background work.`;
  return undefined;
}
