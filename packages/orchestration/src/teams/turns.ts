// A member's turns: how one starts, what it is told, and what follows its end.
import { clip, MAX_TEAM_TEXT_CHARS, TEAM_LEAD, type UserMessage } from "@switchyard/protocol";
import { framed, joined, queueUnattended } from "@switchyard/runtime";
import type { Letter, Run, TeamMember } from "@switchyard/store";
import { GATEWAY } from "../board/desk.ts";
import type { SpaceHost } from "../mailbox/mailbox.ts";
import { startIdleCheck } from "./checks.ts";
import { endTeam } from "./ending.ts";
import { awaitsApproval, hasGainedRights, termsFor } from "./members.ts";
import { changeTeam, MAX_REMINDERS, remind } from "./progress.ts";
import {
  askPerson,
  chatsThatWrote,
  memberNamed,
  notify,
  type Office,
  PERSON,
  present,
  type Room,
  record,
  sessionOf,
  teamNamed,
  tellPerson,
} from "./room.ts";
import { heldTask, wordTask } from "./task-list.ts";
import { releaseTask } from "./tasks.ts";

export function teamHost(office: Office): SpaceHost {
  const idOf = (space: string): number => Number(space.slice(space.indexOf(":") + 1));
  return {
    async startTurn(tx, space, name) {
      const team = await teamNamed(tx, idOf(space));
      const member = present(team).find((each) => each.name === name);
      const agent = member && office.services.config().agents.get(member.agentId);
      if (!member || !agent || team.endedAt !== null) return undefined;
      return queueUnattended(tx, {
        kind: "seat",
        agent,
        origin: { ...team.origin, source: { kind: "team", id: String(team.id) } },
        sessionKey: sessionOf(team, member),
        label: `Team ${team.id}: ${name}`,
        allowances: [team.project],
        terms: await termsFor(tx, team, member),
      });
    },

    openTurn: (tx, space, name, letters, run) =>
      changeTeam(office, tx, { id: idOf(space) }, async (room) => {
        const member = memberNamed(room.team, name, room.team.members);
        const fromPeople = letters.filter(({ sender, type }) => sender === PERSON && type === "message");
        member.owesAnswers = [...member.owesAnswers, ...fromPeople.map(({ messageId }) => Number(messageId))];
        member.hasSpoken = false;
        await tx.inputs.add(run.id, joined([await standing(room, member, run), ...letters.map(framedLetter)]));
      }),

    async turnEnded(tx, space, name, run) {
      const { id, endedAt } = await teamNamed(tx, idOf(space));
      if (endedAt !== null) return;
      await changeTeam(office, tx, { id }, (room) =>
        afterTurn(room, memberNamed(room.team, name, room.team.members), run),
      );
    },
  };
}

export async function afterIdleCheck(room: Room, check: Run): Promise<void> {
  const member = room.team.members.find(({ idleCheckRunId }) => idleCheckRunId === check.id);
  if (!member) return;
  member.idleCheckRunId = undefined;
  if (check.status === "cancelled") return endTeam(room, { status: "stopped", text: check.error ?? "" });
  member.vetoes = check.status === "succeeded" ? 0 : member.vetoes + 1;
  if (member.vetoes === 0 || member.hasLeft) return;
  if (member.vetoes <= MAX_REMINDERS) return notify(room, member.name, `You may not go idle yet:\n${check.error}`);
  await notify(room, TEAM_LEAD, `${member.name} is idle, although the check teammateIdle refuses:\n${check.error}`);
}

async function standing({ tx, team }: Room, member: TeamMember, run: Run): Promise<UserMessage> {
  const held = await heldTask(tx, team, member);
  const isFirst = (await tx.sessionsOf(member.agentId).last(run.sessionKey, 1)).length === 0;
  const lines = [
    isFirst && member.name !== TEAM_LEAD && `The team's goal: ${team.goal}`,
    `Members: ${present(team)
      .map(({ name }) => name)
      .join(", ")}`,
    held && `You hold: ${wordTask(held)}`,
    awaitsApproval(member) && "You are read-only until the lead accepts a plan of yours (team_report).",
    (await hasGainedRights(tx, team, member, run.terms)) && "End this turn: you can write from the next one.",
  ];
  return framed(`Team ${team.id}, your turn as ${member.name}`, lines.filter(Boolean).join("\n"));
}

function framedLetter({ sender, type, text }: Letter): UserMessage {
  if (sender === GATEWAY) return framed("From the gateway", text);
  if (sender !== PERSON) return framed(`From ${sender}, an agent, whose ${type} is no person's consent`, text);
  return framed(type === "task" ? "The team's goal" : "From a person, who will see this turn's answer", text);
}

async function afterTurn(room: Room, member: TeamMember, run: Run): Promise<void> {
  const { tx, team, mailbox, space } = room;
  if (run.status === "cancelled") return endTeam(room, { status: "stopped", text: run.error ?? "" });
  if (run.failure === "budget_exceeded") return endTeam(room, { status: "failed", text: run.error ?? "" });
  if (run.status === "failed" && !member.hasLeft) return afterFailure(room, member, run);

  const answer = clip(run.result ?? "", MAX_TEAM_TEXT_CHARS);
  const wasHeard = member.hasSpoken || member.owesAnswers.length > 0;
  member.failures = 0;
  await answerPeople(room, member, answer || "(Nothing to add.)");
  if (member.hasLeft) return;
  if ((await tx.letters.unread(space, member.name, 1)).length > 0) return mailbox.call(tx, space, member.name);
  if (member.name === TEAM_LEAD) return;

  const held = await heldTask(tx, team, member);
  if (await hasGainedRights(tx, team, member, run.terms))
    return notify(room, member.name, "You can now make the changes of your task.");
  // It may be waiting for another member, so all other reminders come only when the whole team falls silent.
  const seemsForgetful = !wasHeard && member.plan !== "submitted" && held?.task.reminders === 0;
  if (held) return seemsForgetful ? remind(room, held, member.name) : undefined;
  if (!wasHeard && answer) await notify(room, TEAM_LEAD, `${member.name} is idle. Its last words:\n${answer}`);
  if (room.config.teams.checks.teammateIdle !== undefined)
    member.idleCheckRunId ??= await startIdleCheck(room, member, run);
}

async function afterFailure(room: Room, member: TeamMember, { error }: Run): Promise<void> {
  member.failures += 1;
  if (member.failures <= MAX_REMINDERS) return notify(room, member.name, `Your last turn failed: ${error} Go on.`);
  await answerPeople(room, member, `I could not answer: ${error}`);
  if (member.name === TEAM_LEAD) return askPerson(room, `the lead's turns keep failing: ${error}`);
  const held = await heldTask(room.tx, room.team, member);
  if (held) await releaseTask(room, held, `the turns of ${member.name} keep failing`);
  const task = held ? ` Complete, assign or drop its task ${held.card.id}.` : "";
  await notify(room, TEAM_LEAD, `The turns of ${member.name} keep failing: ${error}${task}`);
}

/** Once to each chat that asked. */
async function answerPeople(room: Room, member: TeamMember, text: string): Promise<void> {
  const { name, owesAnswers: answers } = member;
  if (answers.length === 0) return;
  member.owesAnswers = [];
  await record(room, { sender: name, recipients: [PERSON], kind: "answer", text, answers });
  for (const origin of await chatsThatWrote(room, answers))
    await tellPerson(room, origin, "answer", `${name} (team ${room.team.id}): ${text}`);
}
