// What a participant is told in a turn. Every part has a bound, so a prompt does not grow with the round's length.
import type { Config } from "@switchyard/config";
import {
  clip,
  type RoundMessage,
  type RoundParticipant,
  type RoundState,
  type UserMessage,
} from "@switchyard/protocol";
import { framed, joined } from "@switchyard/runtime";
import type { Letter, Round, Run, Tables } from "@switchyard/store";
import { withinBound } from "../mailbox/feature.ts";
import { spaceOf } from "./desk.ts";
import { EXTENSIONS } from "./extensions.ts";
import { factsFor, gateFacts } from "./facts.ts";
import { allowedNow } from "./guard/decide.ts";
import { gateLacks, listed, owedBy, questionsTo } from "./guard/rules.ts";
import { present, viewIds } from "./guard/state.ts";
import { silentOnes } from "./notifier.ts";

const DIGEST_MESSAGES = 10;
const DIGEST_CHARS_EACH = 600;
/** Shared out among the views. */
const VIEWS_CHARS = 80_000;

export interface Turn {
  run: Run;
  participant: RoundParticipant;
  /** Those that it has just taken. */
  letters: readonly Letter[];
}

export function isShownViews({ phase }: RoundState, { role }: RoundParticipant): boolean {
  return role !== "member" && (phase === "summarising" || phase === "closing");
}

export async function turnInput(tables: Tables, config: Config, round: Round, turn: Turn): Promise<UserMessage> {
  const { id, state } = round;
  const { name, role } = turn.participant;
  const conclusions = isShownViews(state, turn.participant) ? [...viewIds(state), state.summaryId ?? []].flat() : [];
  const fresh = turn.letters.map(({ messageId }) => messageId).filter((each) => !conclusions.includes(each));
  const shown = [...conclusions, ...fresh, ...questionsTo(state, name)];
  const further: string[] = [];
  for (const extension of EXTENSIONS) further.push(...((await extension.turnLines?.(tables, round, name)) ?? []));

  return joined([
    framed(`Round ${id}: you are ${name}, ${role === "member" ? "a" : "the"} ${role}`, overview(state)),
    ...(await digest(tables, round, name, shown)),
    ...(await earlierQuestions(tables, round, turn)),
    ...(await tables.rounds.messages(id, fresh)).map((message) => framedNews(state, message)),
    ...(await framedConclusions(tables, round, conclusions)),
    framed("Where you stand", [...further, ...(await standing(tables, config, round, turn))].join("\n")),
  ]);
}

function overview(state: RoundState): string {
  const { topic, lead, assistant } = state.terms;
  const members = present(state).flatMap(({ name, role }) => (role === "member" ? name : []));
  const excused = state.participants.flatMap(({ name, excusedFor }) => (excusedFor === undefined ? [] : name));
  const roster = [
    `Lead: ${lead}.`,
    assistant && `Assistant: ${assistant}.`,
    `Members: ${members.join(", ") || "none"}.`,
    excused.length > 0 && `Excused: ${listed(excused)}.`,
  ];
  return `Topic: ${topic}\n${roster.filter(Boolean).join(" ")}`;
}

async function standing(tables: Tables, config: Config, round: Round, { run, participant }: Turn): Promise<string[]> {
  const { state, watch } = round;
  const { name, role, asked, viewId, sent } = participant;
  const owed = owedBy(state, name);
  const awaited = state.openQuestions.flatMap(({ id, from, to }) => (from === name ? `${id} (${to})` : []));
  const isReminded = watch.silences.some((each) => each.name === name && each.sent === sent && each.notices > 0);
  const lacks = role === "member" ? [] : gateLacks(state, await gateFacts(tables, round));
  const silent = role === "lead" ? silentOnes(state, watch.silences, config.rounds) : [];
  const lines = [
    allowedNow(state, name, await factsFor(tables, round, run)),
    `You owe: ${owed.join(", ") || "nothing now"}.`,
    isReminded && owed.length > 0 && "This is a reminder: the round waits for you.",
    awaited.length > 0 && `You wait for answers to: ${listed(awaited)}.`,
    role === "member" && !viewId && `Questions that you may still ask: ${state.terms.maxQuestions - asked}.`,
    lacks.length > 0 && `The closure gate lacks: ${lacks.join("; ")}.`,
    silent.length > 0 &&
      `Silent despite reminders: ${listed(silent)}. Decide with round_manage, or the gateway will excuse them.`,
  ];
  return lines.filter((line) => typeof line === "string");
}

function framedNews(state: RoundState, { type, id, from, replyTo, text }: RoundMessage): UserMessage {
  if (type === "interjection") return framed(`New: interjection ${id} from a person, "${from}"`, text);
  const header = `New: ${type} ${id} from ${from}`;
  if (type === "ROUND_START") return framed(header, "The topic is above.");
  if (type === "answer") return framed(`${header}, in reply to ${replyTo}`, text);
  const isSettled = type === "question" && !state.openQuestions.some((question) => question.id === id);
  return framed(isSettled ? `${header}, which needs no answer any more` : header, text);
}

/** So that a turn that failed or forgot loses nothing. One whose letter is still under way comes by that letter. */
async function earlierQuestions(
  tables: Tables,
  { id, state }: Round,
  { participant, run }: Turn,
): Promise<UserMessage[]> {
  const letters = await tables.letters.of(spaceOf(id), questionsTo(state, participant.name));
  const known = letters.filter(({ takenBy, outcome }) => (takenBy ? takenBy !== run.id : outcome !== undefined));
  return withinBound(known).map(({ messageId, sender, text }) =>
    framed(`Still open: question ${messageId} from ${sender}`, text),
  );
}

async function framedConclusions(tables: Tables, { id }: Round, ids: readonly string[]): Promise<UserMessage[]> {
  const share = Math.floor(VIEWS_CHARS / ids.length);
  return (await tables.rounds.messages(id, ids)).map(({ type, id: messageId, from, text }) =>
    framed(`${type} ${messageId} from ${from}`, type === "final_view" ? clip(text, share) : text),
  );
}

async function digest(tables: Tables, { id }: Round, name: string, shown: readonly string[]): Promise<UserMessage[]> {
  const taken = await tables.letters.lastTaken(spaceOf(id), name, DIGEST_MESSAGES + shown.length);
  const received = await tables.rounds.messages(
    id,
    taken.map(({ messageId }) => messageId),
  );
  const lines = [...received, ...(await tables.rounds.lastSentBy(id, name, DIGEST_MESSAGES))]
    .filter((message) => !shown.includes(message.id) && !message.type.startsWith("ROUND_") && message.text)
    .sort((a, b) => Number(a.id.slice(1)) - Number(b.id.slice(1)))
    .slice(-DIGEST_MESSAGES)
    .map(({ id: messageId, type, from, to, replyTo, text }) => {
      const what = replyTo ? `${type} to ${replyTo}` : type;
      return `${messageId}, ${from} to ${to}, ${what}: ${clip(text.replace(/\s+/g, " "), DIGEST_CHARS_EACH)}`;
    });
  return lines.length > 0 ? [framed("Your latest exchanges, shortened", lines.join("\n"))] : [];
}
