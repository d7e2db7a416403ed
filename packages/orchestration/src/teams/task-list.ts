// A team's tasks as they stand. The card is the truth, since people can move it too.
import { RequestError } from "@switchyard/protocol";
import type { Card, Tables, Team, TeamMember, TeamTask } from "@switchyard/store";
import { cardNamed } from "../board/desk.ts";

export interface Entry {
  task: TeamTask;
  card: Card;
}

export async function tasksOf(tables: Tables, team: Team): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const task of team.tasks) entries.push({ task, card: await cardNamed(tables, task.cardId) });
  return entries;
}

export async function taskNamed(tables: Tables, team: Team, id: number | undefined): Promise<Entry> {
  const task = team.tasks.find(({ cardId }) => cardId === id);
  if (task) return { task, card: await cardNamed(tables, task.cardId) };
  throw new RequestError("not_found", "Give the id of one of this team's tasks. The action list shows them.");
}

export function isOpen({ card }: Entry): boolean {
  return card.status !== "done" && card.status !== "archived";
}

export function isHeldBy({ name }: TeamMember): (entry: Entry) => boolean {
  return ({ task, card }) => task.owner === name && card.attemptId === task.attemptId;
}

export async function heldTask(tables: Tables, team: Team, member: TeamMember): Promise<Entry | undefined> {
  return (await tasksOf(tables, team)).find(isHeldBy(member));
}

export function wordTask({ task, card }: Entry): string {
  const facts = [card.status, task.owner, task.paths.length > 0 && `owns ${task.paths.join(" ")}`];
  return `Task ${card.id}, "${card.title}": ${facts.filter(Boolean).join(", ")}`;
}
