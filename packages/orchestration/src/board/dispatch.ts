// Starts cards, in the transaction that lets them start. There is no tick.
import type { AgentConfig } from "@switchyard/config";
import { framed, labelOf, queueUnattended, type UnattendedRequest } from "@switchyard/runtime";
import type { Attempt, Card } from "@switchyard/store";
import { briefOf } from "./brief.ts";
import { cardNamed, type Desk, GATEWAY, move, projectOf } from "./desk.ts";
import { tellSubscribers } from "./notify.ts";
import { standingObjection } from "./standing.ts";
import { audienceOf, placeOf } from "./workspaces.ts";

export const DUE_JOB = "card-due";
export const TIMER_POOL = "board";

/** After any change: promotes the card if it may go on, and fills its assignee's seats. Gives the card as it then stands. */
export async function advance(desk: Desk, changed: Card, formerAssignee?: string | null): Promise<Card> {
  const { tx, now } = desk;
  const mayGoOn = changed.status === "todo" && !(await tx.cards.hasOpenParents(changed.id));
  const card = mayGoOn ? await move({ ...desk, by: GATEWAY }, changed, "promote") : changed;
  const dueAt = Math.max(card.scheduledAt ?? 0, card.retryAt);
  if (card.status === "ready" && dueAt > now) await lookAgainAt(desk, card, dueAt);
  for (const assignee of new Set([card.assignee, formerAssignee])) if (assignee) await dispatch(desk, assignee);
  return cardNamed(tx, card.id);
}

export async function lookAgainAt({ tx }: Desk, { id }: Card, dueAt: number): Promise<void> {
  await tx.jobs.enqueue({ kind: DUE_JOB, subject: String(id), lane: `card:${id}:${dueAt}`, pool: TIMER_POOL, dueAt });
}

export async function dispatch(given: Desk, assignee: string): Promise<void> {
  const desk = { ...given, by: GATEWAY };
  const { tx, config } = desk;
  const agent = config.agents.get(assignee);
  while (!agent || (await tx.cards.count("running", assignee)) < agent.kanban.maxInProgress) {
    const card = await tx.cards.next(assignee);
    if (!card) return;
    const objection = await standingObjection(desk, card.origin);
    if (objection) await blockUnstarted(desk, card, `It cannot start: ${objection}`);
    else if (agent) await startWork(desk, card, agent);
    else await blockUnstarted(desk, card, orphanReason(assignee));
  }
}

function orphanReason(assignee: string): string {
  return `The agent "${assignee}" is no longer in the configuration. Assign the card to another, and unblock it.`;
}

async function blockUnstarted(desk: Desk, card: Card, reason: string): Promise<void> {
  await tellSubscribers(desk, await move(desk, { ...card, reason }, "block", reason), "blocked");
}

async function startWork(desk: Desk, card: Card, agent: AgentConfig): Promise<void> {
  const input = framed(`Card ${card.id}, assigned to you`, await briefOf(desk.tx, card));
  const attempt = await beginAttempt(desk, card, { purpose: "work", worker: agent.id });
  await move(desk, { ...card, attemptId: attempt.id }, "claim", `attempt ${attempt.id}, by ${agent.id}`);
  // It asks by blocking its card, which frees its seat.
  const terms = { toolRules: [...(card.toolRules ?? []), { deny: ["clarify"] }], ...placeOf(card) };
  await startRun(desk, card, attempt, agent, { input, terms });
}

export function beginAttempt(
  { tx, now }: Desk,
  card: Card,
  who: Pick<Attempt, "purpose" | "worker">,
): Promise<Attempt> {
  const open = { runId: null, outcome: null, summary: null, metadata: null, error: null, note: null, endedAt: null };
  return tx.cardRecords.addAttempt({
    ...who,
    ...open,
    cardId: card.id,
    startedAt: now,
    heartbeatAt: now,
    reminders: 0,
  });
}

/** Each attempt has a fresh session. What earlier ones learnt reaches it through the brief. */
export async function startRun(
  { tx }: Desk,
  card: Card,
  attempt: Attempt,
  agent: AgentConfig,
  work: Pick<UnattendedRequest, "input" | "terms">,
): Promise<Attempt> {
  const runId = await queueUnattended(tx, {
    ...work,
    kind: "card",
    agent,
    origin: { ...card.origin, audience: audienceOf(card), source: { kind: "card", id: String(card.id) } },
    sessionKey: `agent:${agent.id}:card:${card.id}:${attempt.id}`,
    label: labelOf(`#${card.id} ${card.title}`),
    allowances: [projectOf(card, agent)],
    timeoutSeconds: card.maxRuntimeSeconds,
    job: { priority: card.priority },
  });
  await tx.cardRecords.saveAttempt({ ...attempt, runId });
  return { ...attempt, runId };
}
