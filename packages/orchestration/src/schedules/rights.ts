// A schedule has its maker's rights, for as long as its maker has them.
import type { AgentConfig } from "@switchyard/config";
import { ADMIN_CHANNEL, type Audience, RequestError } from "@switchyard/protocol";
import { maySpawn, operatorOrigin, type PlaceRule } from "@switchyard/runtime";
import type { Origin, Schedule } from "@switchyard/store";
import { checkedWorkspace } from "../board/workspaces.ts";
import type { Desk } from "./desk.ts";

const NO_CHAT = "schedules";

/** The operator's rights, and nowhere to deliver. */
export function chatlessOrigin(): Origin {
  return operatorOrigin(NO_CHAT);
}

export function hasChat({ address }: Origin): boolean {
  return address.channel !== ADMIN_CHANNEL || address.chatId !== NO_CHAT;
}

/** Every run of a tree has its origin, so a scheduled run cannot get round this through a child or a card. */
export const runsThatMaySchedule: PlaceRule = ({ run, config }) => {
  if (run.depth > 0 || run.terms.isLeaf) return "is not allowed in background work.";
  if (!config.cron.enabled) return "is switched off by cron.enabled.";
  if (!run.origin.source || config.cron.allowUnattended) return undefined;
  return `is not allowed in the work of a ${run.origin.source.kind}. Do what is asked, once, now.`;
};

/** Why its cards may not go to their assignee and folder, if they may not. */
export function assigneeObjection(
  { config }: Desk,
  agent: AgentConfig,
  { target, author, origin }: Pick<Schedule, "target" | "author" | "origin">,
): string | undefined {
  if (target.kind !== "card") return undefined;
  const { assignee = agent.id } = target;
  if (author === "agent" && assignee !== agent.id) {
    if (agent.kanban.role !== "orchestrator") return "only an orchestrator or a person gives cards to another agent.";
    if (!maySpawn(agent, assignee)) return `"${assignee}" is not in the subagents.allowAgents of "${agent.id}".`;
  }
  const worker = config.agents.get(assignee);
  if (!worker) return `there is no agent "${assignee}" in the configuration.`;
  return target.folder === undefined ? undefined : folderObjection(worker, target.folder, origin.audience);
}

function folderObjection(worker: AgentConfig, path: string, audience: Audience): string | undefined {
  try {
    checkedWorkspace({ kind: "dir", path }, worker, audience);
    return undefined;
  } catch (error) {
    if (error instanceof RequestError) return error.message;
    throw error;
  }
}
