// After every change: whatever can start does, and a team in which nothing would ever happen again is noticed.
import { TEAM_LEAD } from "@switchyard/protocol";
import type { Transaction } from "@switchyard/store";
import { GATEWAY } from "../board/desk.ts";
import { MAIL_POOL } from "../mailbox/mailbox.ts";
import { endTeam, leave } from "./ending.ts";
import { askPerson, notify, type Office, openRoom, present, type Room, send, sessionOf, teammates } from "./room.ts";
import { type Entry, isHeldBy, isOpen, tasksOf, wordTask } from "./task-list.ts";
import { claimTask, obstacleTo, releaseTask } from "./tasks.ts";

export const TIMER_JOB = "team-timer";
export const MAX_REMINDERS = 2;

/** The one way in which a team changes. */
export async function changeTeam<Result>(
  office: Office,
  tx: Transaction,
  { id, by = GATEWAY }: { id: number; by?: string },
  change: (room: Room) => Promise<Result>,
): Promise<Result> {
  const room = await openRoom(office, tx, id, by);
  const result = await change(room);
  for (const step of [dismissOrphans, handOutTasks, breakSilence, keepTimer]) {
    if (room.team.endedAt === null) await step({ ...room, by: GATEWAY });
  }
  await tx.teams.save(room.team);
  await tx.events.append({ event: "team.changed", payload: { teamId: id } });
  return result;
}

/** After the last reminder the task goes back to the lead, so that what depends on it is not held up. */
export async function remind(room: Room, entry: Entry, name: string): Promise<void> {
  const { task, card } = entry;
  if (task.reminders < MAX_REMINDERS) {
    task.reminders += 1;
    return notify(room, name, `Task ${card.id} is still open. Complete it, or tell the lead what is in the way.`);
  }
  await releaseTask(room, entry, `${name} did not complete it`);
  const lastWords = await lastWordsOf(room, name);
  const news = `${name} left task ${card.id} open after ${MAX_REMINDERS} reminders. Complete, assign or drop it.`;
  return notify(room, TEAM_LEAD, `${news}${lastWords}`);
}

async function dismissOrphans(room: Room): Promise<void> {
  for (const member of present(room.team).filter(({ agentId }) => !room.config.agents.has(agentId))) {
    const text = `the agent "${member.agentId}" is no longer in the configuration.`;
    if (member.name === TEAM_LEAD) return endTeam(room, { status: "failed", text });
    await notify(room, TEAM_LEAD, `${member.name} has left: ${text}${await leave(room, member)}`);
  }
}

/** A task with an owner starts when it can. One without is offered once to those who have none. */
async function handOutTasks(room: Room): Promise<void> {
  const { tx, team } = room;
  const ready = (await tasksOf(tx, team)).filter(({ card }) => card.status === "ready");
  for (const entry of ready) {
    const owner = teammates(team).find(({ name }) => name === entry.task.owner);
    if (!owner || (await obstacleTo(room, entry, owner))) continue;
    const text = await claimTask(room, entry, owner);
    await send(room, { sender: GATEWAY, recipients: [owner.name], kind: "task", text });
  }

  const unowned = ready.filter(({ task }) => !task.owner && !task.isOffered);
  const tasks = unowned.length > 0 ? await tasksOf(tx, team) : [];
  const recipients = teammates(team).flatMap((member) => (tasks.some(isHeldBy(member)) ? [] : member.name));
  if (unowned.length === 0 || recipients.length === 0) return;
  for (const { task } of unowned) task.isOffered = true;
  const text = ["Ready to be claimed:", ...unowned.map(wordTask)].join("\n");
  await send(room, { sender: GATEWAY, recipients, kind: "task", text });
}

/** First those who hold tasks are reminded, then the lead, and then the person is asked. */
async function breakSilence(room: Room): Promise<void> {
  const { tx, team, space } = room;
  const isAtWork = (await tx.letters.seats({ space })).length > 0 || team.members.some((each) => each.idleCheckRunId);
  if (isAtWork || team.status === "waiting") return;

  const tasks = await tasksOf(tx, team);
  const forgotten = teammates(team)
    .filter(({ plan }) => plan !== "submitted")
    .flatMap((member) => tasks.filter(isHeldBy(member)).map((entry) => ({ entry, name: member.name })));
  for (const { entry, name } of forgotten) await remind(room, entry, name);
  if (forgotten.length > 0) return;

  if (team.nudges >= MAX_REMINDERS)
    return askPerson(room, `everyone is idle, and the lead has not finished.${await lastWordsOf(room, TEAM_LEAD)}`);
  team.nudges += 1;
  const plans = teammates(team).filter(({ plan }) => plan === "submitted");
  const lines = [
    "Everyone is idle. Give out more work, or finish the team with team_lead.",
    ...plans.map(({ name }) => `The plan of ${name} waits for your verdict.`),
    ...tasks.filter(isOpen).map(wordTask),
  ];
  await notify(room, TEAM_LEAD, lines.join("\n"));
}

/** One timer, and only while some letter may still be sent again. */
async function keepTimer({ tx, team, space, config, now }: Room): Promise<void> {
  if (team.hasTimer || (await tx.letters.open(space)).every(({ outcome }) => outcome)) return;
  team.hasTimer = true;
  const dueAt = now + Math.ceil(config.teams.receiptSeconds * 500);
  await tx.jobs.enqueue({ kind: TIMER_JOB, subject: String(team.id), lane: `${space}:timer`, pool: MAIL_POOL, dueAt });
}

async function lastWordsOf({ tx, team }: Room, name: string): Promise<string> {
  const member = team.members.find((each) => each.name === name);
  const run = member && (await tx.runs.latestIn(sessionOf(team, member)));
  if (run?.error) return `\n\nIts last turn failed: ${run.error}`;
  return run?.result ? `\n\nIts last words:\n${run.result}` : "";
}
