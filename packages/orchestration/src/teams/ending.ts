// How a teammate leaves, and how a team ends.
import { TEAM_LEAD } from "@switchyard/protocol";
import { cancelRun } from "@switchyard/runtime";
import { conversationKey, type Origin, type Team, type TeamMember } from "@switchyard/store";
import { chatsThatWrote, PERSON, type Room, requireLive, tellPerson } from "./room.ts";
import { isOpen, tasksOf } from "./task-list.ts";
import { dropTask, releaseTask } from "./tasks.ts";

export interface Ending {
  status: Exclude<Team["status"], "working" | "waiting">;
  text: string;
  /** The turn that is still storing the call that ended the team. */
  sparedRunId?: string;
  /** The chat that started it gets a reply of its own. */
  quiet?: boolean;
}

/** A team ends once, and its outcome sets off in the same transaction. */
export async function endTeam(room: Room, { status, text, sparedRunId, quiet }: Ending): Promise<void> {
  const { tx, team, config, mailbox, space } = room;
  requireLive(team);
  team.status = status;
  team.result = room.redact(text);
  team.endedAt = room.now;
  // The turns that end below look at the stored team.
  await tx.teams.save(team);

  for (const run of await tx.runs.live()) {
    const { source } = run.origin;
    if (source?.kind !== "team" || source.id !== String(team.id) || run.id === sparedRunId) continue;
    await cancelRun(tx, run, "its team has ended.", { config, quiet: true });
  }
  for (const member of team.members) {
    // The team's outcome is the lead's answer in the chat that gets it.
    const answered = member.name === TEAM_LEAD ? team.origin : undefined;
    const ids = [...member.owesAnswers, ...(await unreadFromPeople(room, member))];
    await tellUnanswered(room, member, ids, `the team has ${status}.`, answered);
  }
  await mailbox.abandon(tx, space);
  for (const entry of (await tasksOf(tx, team)).filter(isOpen)) await dropTask(room, entry, "its team has ended");

  if (status === "finished") await tellPerson(room, team.origin, "answer", `Team ${team.id} has finished.\n\n${text}`);
  else if (!quiet) await tellPerson(room, team.origin, "notice", `Team ${team.id} has ${status}: ${text}`);
}

/** Gives a sentence for the lead about the tasks that it leaves behind, if there are any. */
export async function leave(room: Room, member: TeamMember): Promise<string> {
  const { tx, team, mailbox, space } = room;
  member.hasLeft = true;
  await tellUnanswered(room, member, await unreadFromPeople(room, member), "it has left the team.");
  await mailbox.abandon(tx, space, ({ recipient }) => recipient === member.name);
  const left = (await tasksOf(tx, team)).filter((entry) => isOpen(entry) && entry.task.owner === member.name);
  for (const entry of left) await releaseTask(room, entry, `${member.name} has left the team`);
  return left.length > 0 ? ` These tasks need a new owner: ${left.map(({ card }) => card.id).join(", ")}.` : "";
}

async function unreadFromPeople({ tx, space }: Room, { name }: TeamMember): Promise<number[]> {
  return (await tx.letters.open(space))
    .filter(
      ({ sender, recipient, type, takenBy }) =>
        sender === PERSON && recipient === name && type === "message" && !takenBy,
    )
    .map(({ messageId }) => Number(messageId));
}

/** Each chat that wrote one of these messages was promised an answer. */
async function tellUnanswered(
  room: Room,
  { name }: TeamMember,
  ids: number[],
  why: string,
  except?: Origin,
): Promise<void> {
  for (const origin of await chatsThatWrote(room, ids)) {
    if (except && conversationKey(except.address) === conversationKey(origin.address)) continue;
    await tellPerson(room, origin, "notice", `${name} (team ${room.team.id}) will not answer you: ${why}`);
  }
}
