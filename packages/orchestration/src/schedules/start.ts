// Starts the work of one occurrence, in the way that its target asks for.
import type { AgentConfig } from "@switchyard/config";
import { cardDraftSchema, type Occurrence, type ScheduleTarget } from "@switchyard/protocol";
import { framed, queueRun, queueUnattended, type UnattendedRequest } from "@switchyard/runtime";
import type { Schedule } from "@switchyard/store";
import { workspaceOfChat } from "../board/chat/folder.ts";
import { createCard } from "../board/create.ts";
import { openDesk as openBoard } from "../board/desk.ts";
import { ownSessionPrefix } from "./chats.ts";
import { type Desk, save } from "./desk.ts";
import { isHeartbeat } from "./heartbeats.ts";
import { hasChat } from "./rights.ts";
import { startScheduledWorkflow } from "./workflows.ts";

interface Work {
  desk: Desk;
  schedule: Schedule;
  agent: AgentConfig;
  occurrence: Occurrence;
}

/** Gives what the occurrence's record gains. */
export async function startWork(
  desk: Desk,
  schedule: Schedule,
  agent: AgentConfig,
  occurrence: Occurrence,
): Promise<Partial<Occurrence>> {
  const work = { desk, schedule, agent, occurrence };
  const { target } = schedule;
  switch (target.kind) {
    case "isolated":
      return { runId: await queueUnattended(desk.tx, requestOf(work, ownSessionPrefix(schedule) + occurrence.id)) };
    case "session":
      return { runId: await queueInSession(work) };
    case "card":
      return { cardId: await makeCard(work, target), status: "succeeded" };
    case "workflow":
      return { runId: await startScheduledWorkflow(desk, agent, schedule, target) };
  }
}

function requestOf({ desk, schedule, agent, occurrence }: Work, sessionKey: string): UnattendedRequest {
  const { id, name, origin, prompt, toolRules = [] } = schedule;
  const time = (at: number): string => desk.services.clock.format(at, agent.timeZone);
  const [now, due] = [time(desk.now), time(occurrence.dueAt)];
  const header =
    `${now}, scheduled run "${name}"${due === now ? "" : `, late: it was due ${due}`}. ` +
    "Do it now. Your answer is sent on as it is, and NO_REPLY sends nothing";
  return {
    kind: "schedule",
    agent,
    origin: { ...origin, source: { kind: "schedule", id: String(id) } },
    sessionKey,
    label: name,
    input: framed(header, prompt),
    terms: {
      // Nobody is waiting to answer a question.
      toolRules: [...toolRules, { deny: ["clarify"] }],
      model: isHeartbeat(schedule) ? agent.heartbeat?.model : undefined,
    },
  };
}

function queueInSession(work: Work): Promise<string> {
  const { desk, schedule, agent } = work;
  const { origin, ...request } = requestOf(work, schedule.origin.sessionKey);
  return queueRun(desk.tx, { origin }, { ...request, agentId: agent.id, terms: { ...request.terms, isInChat: true } });
}

async function makeCard(
  { desk, schedule, agent, occurrence }: Work,
  { assignee = agent.id, folder }: Extract<ScheduleTarget, { kind: "card" }>,
): Promise<number> {
  const { id, name, prompt, origin, toolRules, isSilent } = schedule;
  const workspace = folder === undefined ? await workspaceOfChat(desk.tx, origin) : { kind: "dir", path: folder };
  const card = await createCard(
    openBoard(desk.services, desk.tx, `schedule:${id}`),
    cardDraftSchema.parse({ title: name, body: prompt, assignee, workspace }),
    {
      origin: { ...origin, source: { kind: "schedule", id: String(id) } },
      toolRules,
      subscribers: hasChat(origin) && !isSilent ? [{ origin, mode: "notify" }] : [],
      project: { kind: "run", scope: `schedule:${id}:${occurrence.id}`, limit: agent.budget.run },
    },
  );
  await save(desk, { ...schedule, lastCardId: card.id, failures: 0 });
  return card.id;
}
