// What every change to a team works with, and how its members and its people are written to.
import { RequestError, TEAM_LEAD } from "@switchyard/protocol";
import { framed, keepForNextTurn, type Services, tellChat } from "@switchyard/runtime";
import {
  conversationKey,
  type Origin,
  type StoredTeamMessage,
  type Tables,
  type Team,
  type TeamMember,
  type Transaction,
} from "@switchyard/store";
import { type Desk, GATEWAY, openDesk } from "../board/desk.ts";
import type { Mailbox } from "../mailbox/mailbox.ts";

export const PERSON = "person";
export const EVERYONE = "all";

export interface Office {
  services: Services;
  mailbox: Mailbox;
}

/** A team within a transaction. Changes are made to `team` in place, and stored when the room closes. */
export interface Room extends Desk {
  mailbox: Mailbox;
  team: Team;
  space: string;
}

export async function openRoom({ services, mailbox }: Office, tx: Transaction, id: number, by: string): Promise<Room> {
  const desk = openDesk(services, tx, by);
  return { ...desk, mailbox, team: await teamNamed(tx, id), space: spaceOf(id) };
}

export async function teamNamed(tables: Tables, id: number): Promise<Team> {
  const team = await tables.teams.find(id);
  if (team) return team;
  throw noSuchTeam(id);
}

export function noSuchTeam(id: number | string): RequestError {
  return new RequestError("not_found", `There is no team ${id}. The list of teams shows those that there are.`);
}

export function spaceOf(id: number): string {
  return `team:${id}`;
}

export function boardOf({ id }: Team): string {
  return `team-${id}`;
}

export function sessionOf({ id }: Team, { agentId, name }: TeamMember): string {
  return `agent:${agentId}:team:${id}:${name}`;
}

export function present(team: Team): TeamMember[] {
  return team.members.filter(({ hasLeft }) => !hasLeft);
}

export function teammates(team: Team): TeamMember[] {
  return present(team).filter(({ name }) => name !== TEAM_LEAD);
}

export function plainName(given: string): string {
  return given
    .trim()
    .replace(/^@|[:,]$/g, "")
    .toLowerCase();
}

export function memberNamed(team: Team, given: string, among = present(team)): TeamMember {
  const member = among.find(({ name }) => name === plainName(given));
  if (member) return member;
  const names = among.map(({ name }) => name).join(", ") || "nobody yet";
  throw new RequestError("not_found", `"${given}" is not among those of team ${team.id} who can be meant: ${names}.`);
}

export function requireLive({ id, status, endedAt }: Team): void {
  if (endedAt !== null) throw new RequestError("conflict", `Team ${id} has ended (${status}). Start a new one.`);
}

type NewMessage = Omit<StoredTeamMessage, "id" | "at">;

export function record({ tx, team, now, redact }: Room, message: NewMessage): Promise<number> {
  return tx.teams.addMessage(team.id, { ...message, text: redact(message.text), at: now });
}

/** Wakes the recipients. Gives the message's id. */
export async function send(room: Room, message: NewMessage): Promise<number> {
  const { tx, team, space, mailbox, redact } = room;
  const id = await record(room, message);
  // The turns that this starts take their rights from the stored team.
  await tx.teams.save(team);
  const { sender, kind: type, recipients } = message;
  await mailbox.send(tx, { space, messageId: String(id), sender, type, text: redact(message.text) }, recipients);
  return id;
}

export async function notify(room: Room, name: string, text: string): Promise<void> {
  await send(room, { sender: GATEWAY, recipients: [name], kind: "notice", text });
}

/** The conversation's agent reads it with the next message, so that the person can ask about it. */
export async function tellPerson(room: Room, origin: Origin, kind: "answer" | "notice", given: string): Promise<void> {
  const { tx, team, redact } = room;
  const text = redact(given);
  const run = await tx.runs.latestIn(sessionOf(team, memberNamed(team, TEAM_LEAD)));
  if (!run) throw new Error(`The lead of team ${team.id} has never had a turn.`);
  await tellChat(tx, { ...run, origin }, kind, text);
  await keepForNextTurn(tx, origin, framed(`Team ${team.id} told this chat`, text));
}

/** Each once, however many of these messages came from it. */
export async function chatsThatWrote({ tx }: Room, messageIds: readonly number[]): Promise<Origin[]> {
  const chats = new Map<string, Origin>();
  for (const id of messageIds) {
    const { origin } = await tx.teams.message(id);
    if (origin) chats.set(conversationKey(origin.address), origin);
  }
  return [...chats.values()];
}

export async function askPerson(room: Room, why: string): Promise<void> {
  const { team } = room;
  if (team.status === "waiting") return;
  team.status = "waiting";
  team.result = room.redact(why);
  const choices = `To go on: /team say ${team.id} lead <your message>\nTo end it: /team stop ${team.id}`;
  await tellPerson(room, team.origin, "notice", `Team ${team.id} waits for you: ${why}\n\n${choices}`);
}
