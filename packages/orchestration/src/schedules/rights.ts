// A schedule has its maker's rights, for as long as its maker has them.
import type { AgentConfig } from "@switchyard/config";
import { ADMIN_CHANNEL, type Audience } from "@switchyard/protocol";
import { maySpawn, operatorOrigin, type PlaceRule, standingOf } from "@switchyard/runtime";
import type { Origin, Schedule } from "@switchyard/store";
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

export function isSameAudience(a: Audience, b: Audience): boolean {
  return a.kind === b.kind && a.id === b.id;
}

/** In a group even an owner sees only the group's, because everyone there reads the answer. */
export function visibleTo(agentId: string, audience: Audience): (schedule: Schedule) => boolean {
  return (schedule) =>
    schedule.agentId === agentId && (audience.isOwner || isSameAudience(schedule.origin.audience, audience));
}

/** Why its cards may not go to their assignee, if they may not. */
export function assigneeObjection(
  { config }: Desk,
  agent: AgentConfig,
  { target, author }: Pick<Schedule, "target" | "author">,
): string | undefined {
  if (target.kind !== "card") return undefined;
  const { assignee = agent.id } = target;
  if (author === "agent" && assignee !== agent.id) {
    if (agent.kanban.role !== "orchestrator") return "only an orchestrator or a person gives cards to another agent.";
    if (!maySpawn(agent, assignee)) return `"${assignee}" is not in the subagents.allowAgents of "${agent.id}".`;
  }
  return config.agents.has(assignee) ? undefined : `there is no agent "${assignee}" in the configuration.`;
}

export async function standingObjection({ tx, config }: Desk, origin: Origin): Promise<string | undefined> {
  if (origin.sender.id === chatlessOrigin().sender.id) return undefined;
  const standing = await standingOf(tx, config, origin);
  if (!standing) return undefined;
  if (standing.admission.kind !== "admit") return "the person whose rights it has may no longer talk there.";
  if (origin.audience.isOwner && !standing.isOwner) return "it has an owner's rights, and its maker is one no longer.";
  return undefined;
}
