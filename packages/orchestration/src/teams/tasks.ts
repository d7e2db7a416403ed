// Making, claiming and completing tasks. Their cards have no assignee, so the board's dispatcher leaves them alone.
import { cardDraftSchema, RequestError, TEAM_LEAD } from "@switchyard/protocol";
import { agentNamed, OverlapError, plainPath, refuseOverlap } from "@switchyard/runtime";
import type { TeamMember } from "@switchyard/store";
import { briefOf } from "../board/brief.ts";
import { createCard } from "../board/create.ts";
import { move } from "../board/desk.ts";
import { beginAttempt } from "../board/dispatch.ts";
import { complete, moveTo, reclaim } from "../board/moves.ts";
import { boardOf, memberNamed, notify, type Room, send, teammates } from "./room.ts";
import { type Entry, isHeldBy, isOpen, taskNamed, tasksOf } from "./task-list.ts";

const MAX_TASKS = 100;

export interface TaskDraft {
  title: string;
  text: string;
  to?: string;
  after: number[];
  paths: string[];
}

/** Throws unless the task can be made. Gives it with its paths and its owner as they are stored. */
export async function checkedDraft(room: Room, draft: TaskDraft): Promise<TaskDraft> {
  const { tx, team, config } = room;
  if (team.tasks.length >= MAX_TASKS) throw new RequestError("conflict", `A team has at most ${MAX_TASKS} tasks.`);
  const owner = draft.to ? memberNamed(team, draft.to, teammates(team)) : undefined;
  const { workspace } = agentNamed(config, (owner ?? memberNamed(team, TEAM_LEAD)).agentId);
  const paths = draft.paths.map((path) => plainPath(path, workspace));
  for (const id of draft.after) await taskNamed(tx, team, id);

  for (const { task, card } of (await tasksOf(tx, team)).filter(isOpen)) {
    if (!overlap(paths, task.paths) || (await comesAfter(room, draft.after, card.id))) continue;
    const remedy = `Give it other paths, or make it wait with after: [${card.id}].`;
    throw new RequestError("conflict", `Its paths overlap those of task ${card.id}. ${remedy}`);
  }
  return { ...draft, paths, to: owner?.name };
}

export async function createTask(room: Room, { title, text, to, after, paths }: TaskDraft): Promise<number> {
  const { team } = room;
  const { origin, project, toolRules } = team;
  const draft = cardDraftSchema.parse({ title, body: text, parents: after, board: boardOf(team) });
  const { id } = await createCard(room, draft, { origin, project, toolRules, subscribers: [] });
  team.tasks.push({ cardId: id, paths, owner: to, reminders: 0 });
  team.nudges = 0;
  return id;
}

/** Why the teammate cannot take the task now, if it cannot. */
export async function obstacleTo(room: Room, { task, card }: Entry, member: TeamMember): Promise<string | undefined> {
  const { tx, team, config, space } = room;
  if (card.status === "todo") return `Task ${card.id} waits for tasks that are not done.`;
  if (card.status !== "ready") return `Task ${card.id} is ${card.status}.`;
  if (task.owner && task.owner !== member.name) return `Task ${card.id} is for ${task.owner}.`;
  const running = (await tasksOf(tx, team)).filter((other) => other.card.status === "running");
  const own = running.find(isHeldBy(member));
  if (own) return `Complete task ${own.card.id} first.`;
  const rival = running.find((other) => overlap(task.paths, other.task.paths));
  if (rival) return `Its paths overlap those of task ${rival.card.id}, which is running.`;

  // A turn keeps its paths until it ends, even when its task is done.
  const [seat] = await tx.letters.seats({ space, name: member.name });
  const ownTurn = seat && (await tx.runs.get(seat.runId));
  try {
    await refuseOverlap(tx, agentNamed(config, member.agentId), { ownedPaths: task.paths }, ownTurn);
    return undefined;
  } catch (error) {
    if (error instanceof OverlapError) return "Its paths overlap those of a run that is still at work.";
    throw error;
  }
}

/** The claim has no timer, so it lasts until the team gives it up. Gives what the teammate needs to know. */
export async function claimTask(room: Room, { task, card }: Entry, { name }: TeamMember): Promise<string> {
  const brief = await briefOf(room.tx, card);
  const attempt = await beginAttempt(room, card, { purpose: "work", worker: name });
  await move(room, { ...card, attemptId: attempt.id }, "claim", `attempt ${attempt.id}, by ${name}`);
  task.owner = name;
  task.attemptId = attempt.id;
  task.reminders = 0;
  return `Task ${card.id} is yours.\n\n${brief}`;
}

export async function completeTask(room: Room, entry: Entry, member: TeamMember, summary: string): Promise<void> {
  const { id } = entry.card;
  await tellHolder(room, entry, member, `The lead has completed task ${id}. Stop working on it.`);
  await complete(room, entry.card, { summary }, true);
  room.team.nudges = 0;
  if (member.name === TEAM_LEAD) return;
  member.hasSpoken = true;
  await send(room, {
    sender: member.name,
    recipients: [TEAM_LEAD],
    kind: "task",
    text: `Task ${id} is done.\n\n${summary}`,
  });
}

/** Leaves it ready and without an owner. It is not offered again, since the lead decides what becomes of it. */
export async function releaseTask(room: Room, entry: Entry, why: string): Promise<void> {
  if (entry.card.status === "running") entry.card = await reclaim(room, entry.card, why);
  entry.task.owner = undefined;
  entry.task.isOffered = true;
}

export async function dropTask(room: Room, entry: Entry, why: string): Promise<void> {
  await releaseTask(room, entry, why);
  await moveTo(room, entry.card, "archived", why);
}

/** Unless the holder is the one who acts. */
export async function tellHolder(room: Room, entry: Entry, actor: TeamMember, text: string): Promise<void> {
  const holder = teammates(room.team).find((member) => isHeldBy(member)(entry));
  if (!holder || holder === actor) return;
  // The turn that this starts must not have the task's paths.
  entry.task.attemptId = undefined;
  await notify(room, holder.name, text);
}

async function comesAfter({ tx }: Room, parents: readonly number[], id: number): Promise<boolean> {
  for (const parent of parents) if (parent === id || (await tx.cards.descendsFrom(parent, id))) return true;
  return false;
}

function overlap(some: readonly string[], others: readonly string[]): boolean {
  const asFolder = (path: string): string => (path && `${path}/`).normalize("NFKC").toLowerCase();
  const folders = others.map(asFolder);
  return some.map(asFolder).some((one) => folders.some((other) => one.startsWith(other) || other.startsWith(one)));
}
