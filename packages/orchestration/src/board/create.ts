// Making and changing cards and their links. Each function checks before it stores.
import type { AgentConfig, Config } from "@switchyard/config";
import { type CardDraft, DEFAULT_BOARD, MAX_PARENTS, type MethodParams, RequestError } from "@switchyard/protocol";
import { agentNamed, framed, sendToRun } from "@switchyard/runtime";
import type { Card } from "@switchyard/store";
import { assigneesOf, plainId } from "../agents.ts";
import { cardNamed, type Desk, move, projectOf, record } from "./desk.ts";
import { advance } from "./dispatch.ts";
import { reclaim } from "./moves.ts";
import { audienceOf, checkedWorkspace } from "./workspaces.ts";

/** Of those that are ready, those that wait for parents, and those in triage, each. */
const MAX_WAITING_CARDS = 20_000;

/** Who asks for a card. The caller has checked that they may use its assignee and see its parents. */
export type Requester = Pick<Card, "origin" | "project" | "subscribers" | "toolRules">;

/** For the cards that come of this one. */
export function requesterOf(card: Card, agent: AgentConfig): Requester {
  const { origin, subscribers, toolRules } = card;
  return { origin, subscribers, toolRules, project: projectOf(card, agent) };
}

export async function createCard(
  desk: Desk,
  draft: CardDraft,
  requester: Requester,
): Promise<Card & { isNew: boolean }> {
  const { tx, config, now, redact } = desk;
  const { parents: parentIds, triage, idempotencyKey, ...given } = draft;
  const assignee = draft.assignee === undefined ? null : assigneeNamed(config, draft.assignee);
  const parents: Card[] = [];
  for (const id of new Set(parentIds)) parents.push(await cardNamed(tx, id));
  const board = draft.board ?? parents[0]?.board ?? DEFAULT_BOARD;
  for (const parent of parents) requireSameBoard(parent, board);

  const { origin } = requester;
  const { audience } = origin;
  const tenant = draft.tenant ?? parents[0]?.tenant ?? null;
  const agent = assignee === null ? undefined : config.agents.get(assignee);
  // Nobody but an owner can reach another's card by guessing its key.
  const key =
    idempotencyKey &&
    JSON.stringify([board, audience.isOwner ? "" : `${audience.kind}:${audience.id}`, tenant, idempotencyKey]);
  const waits = parents.some((parent) => parent.completedAt === null) ? "todo" : "ready";
  const status = triage ? "triage" : waits;
  if ((await tx.cards.count(status)) >= MAX_WAITING_CARDS) {
    const message = `The limit of ${MAX_WAITING_CARDS} cards in ${status} is reached. Let some finish, or archive some.`;
    throw new RequestError("conflict", message);
  }
  const added = await tx.cards.add(
    {
      ...given,
      ...requester,
      title: redact(draft.title).replace(/\s+/g, " "),
      body: redact(draft.body),
      board,
      tenant,
      assignee,
      status,
      workspace: checkedWorkspace(draft.workspace, agent, audienceOf({ tenant, origin })),
      scheduledAt: draft.scheduledAt ?? null,
      createdBy: desk.by,
      createdAt: now,
      updatedAt: now,
      ...UNTOUCHED,
    },
    key,
  );
  if (!added) return { ...(await cardNamed(tx, (await tx.cards.withKey(key ?? ""))?.id ?? 0)), isNew: false };
  for (const parent of parents) await tx.cards.link(parent.id, added.id);
  return { ...(await advance(desk, await record(desk, added, "created"))), isNew: true };
}

const UNTOUCHED = {
  attemptId: null,
  failures: 0,
  retryAt: 0,
  reason: null,
  summary: null,
  metadata: null,
  completedAt: null,
};

export async function editCard(desk: Desk, card: Card, changes: Omit<MethodParams<"board.edit">, "id">): Promise<Card> {
  requireUnarchived(card);
  const { title = card.title, body = card.body, priority = card.priority, scheduledAt = card.scheduledAt } = changes;
  const { assignee: name = card.assignee } = changes;
  const assignee = name === card.assignee || name === null ? name : assigneeNamed(desk.config, name);
  const texts = { title: desk.redact(title).replace(/\s+/g, " "), body: desk.redact(body) };
  const changed = Object.entries(changes).flatMap(([field, value]) => (value === undefined ? [] : field));
  const words = changed.join(", ") + (assignee === card.assignee ? "" : `; now for ${assignee ?? "nobody"}`);
  const edited = await record(desk, { ...card, ...texts, priority, scheduledAt, assignee }, "edited", words);
  const isTakenAway = card.status === "running" && assignee !== card.assignee;
  return advance(
    desk,
    isTakenAway ? await reclaim(desk, edited, "it was given to another assignee") : edited,
    card.assignee,
  );
}

export async function linkCards(desk: Desk, parent: Card, child: Card): Promise<Card> {
  const { tx } = desk;
  requireUnarchived(child);
  requireSameBoard(parent, child.board);
  if (child.status === "done")
    throw new RequestError("conflict", `Card ${child.id} is done, so it cannot wait any more.`);
  if (parent.id === child.id || (await tx.cards.descendsFrom(parent.id, child.id))) {
    throw new RequestError("conflict", `Card ${child.id} cannot wait for card ${parent.id}: that would be a cycle.`);
  }
  if ((await tx.cards.parentsOf([child.id])).length >= MAX_PARENTS) {
    throw new RequestError(
      "conflict",
      `Card ${child.id} already has ${MAX_PARENTS} parents. Gather some under one card.`,
    );
  }
  if (!(await tx.cards.link(parent.id, child.id))) return child;
  const linked = await record(desk, child, "linked", `waits for card ${parent.id}`);
  return linked.status === "ready" && parent.completedAt === null ? move(desk, linked, "link") : linked;
}

export async function unlinkCards(desk: Desk, parent: Card, child: Card): Promise<Card> {
  if (!(await desk.tx.cards.unlink(parent.id, child.id))) {
    throw new RequestError("not_found", `Card ${child.id} does not wait for card ${parent.id}.`);
  }
  return advance(desk, await record(desk, child, "unlinked", `no longer waits for card ${parent.id}`));
}

/** `fromRunId` is the run that writes it, which need not read it again. */
export async function commentOn(desk: Desk, card: Card, text: string, fromRunId?: string): Promise<Card> {
  const { tx, by, redact } = desk;
  const runId = card.attemptId === null ? null : (await tx.cardRecords.attempt(card.attemptId)).runId;
  if (runId !== null && runId !== fromRunId) {
    await sendToRun(tx, await tx.runs.get(runId), framed(`Comment on your card, from ${by}`, redact(text)));
  }
  return record(desk, card, "comment", text);
}

export function assigneeNamed(config: Config, name: string): string {
  return agentNamed(config, plainId(name)).id;
}

/** Throws unless there is such an agent, and `agent` may give it work. */
export function permittedAssignee(config: Config, agent: AgentConfig, name: string): string {
  const id = plainId(name);
  const choices = assigneesOf(config, agent).map((other) => other.id);
  if (choices.includes(id)) return id;
  throw new RequestError(
    "bad_request",
    `"${name}" is no agent that ${agent.id} may give cards to (subagents.allowAgents). Choose from: ${choices.join(", ")}.`,
  );
}

function requireSameBoard(parent: Card, board: string): void {
  if (parent.board === board) return;
  throw new RequestError(
    "bad_request",
    `Card ${parent.id} is on the board ${parent.board}, not ${board}. Links stay within one board.`,
  );
}

function requireUnarchived({ id, status }: Card): void {
  if (status === "archived")
    throw new RequestError("conflict", `Card ${id} is archived, which is final. Make a new one.`);
}
