// The guard, which alone judges. Pure: a state and a command give events, or a refusal that advances nothing.
import {
  clip,
  MAX_ROUND_RESULT_CHARS,
  MAX_ROUND_TEXT_CHARS,
  ROUND_MESSAGE_TYPES,
  type RoundEvent,
  type RoundMessage,
  type RoundMessageType,
  type RoundState,
  type RoundTerms,
} from "@switchyard/protocol";
import { plainId } from "../../agents.ts";
import { allowedTypes, type Facts, listed, objectionTo, othersToAsk, questionsTo } from "./rules.ts";
import { initialState, participantNamed, present, summariser, viewIds } from "./state.ts";

/** As a model gave it. */
export interface Speech {
  from: string;
  type: string;
  text: string;
  to?: string;
  replyTo?: string;
}

/** `by` is the lead, a person or the gateway. The caller has checked that they may. */
export type Ruling = { by: string; reason: string } & (
  | { kind: "excuse"; name: string }
  | { kind: "waive"; messageId: string }
  | { kind: "close"; outcome: "aborted" | "cut_short" }
);

export type Move =
  Ruling | ({ kind: "send" } & Speech) | { kind: "interject"; from: string; text: string; to?: string };
export type Command = Move & { facts: Facts };
export type Decision = { events: RoundEvent[] } | { refusal: string };

type Addressing = Pick<RoundMessage, "to" | "recipients" | "replyTo" | "attached">;

const MAX_ECHOED_CHARS = 60;
const MAY_BE_EMPTY: readonly RoundMessageType[] = ["ROUND_ACK", "EXECUTION_OPEN"];
const MAY_BE_LONG: readonly RoundMessageType[] = ["final_summary", "main_final_delivery"];

/** The first events of a round. */
export function opening(terms: RoundTerms): RoundEvent[] {
  const state = initialState(terms);
  const { lead: from, topic: text } = terms;
  return [{ kind: "opened", terms }, accepted(state, { type: "ROUND_START", from, text, ...toAll(state, from) })];
}

export function decide(state: RoundState, command: Command): Decision {
  if (state.phase === "closed") return { refusal: "The round is closed, and takes nothing more." };
  if (command.kind === "interject") return interject(state, command);
  if (command.kind !== "send") return rule(state, command, command.facts);
  const decision = send(state, command, command.facts);
  return "refusal" in decision
    ? { refusal: `${decision.refusal} ${allowedNow(state, command.from, command.facts)}` }
    : decision;
}

export function allowedNow(state: RoundState, name: string, facts: Facts): string {
  if (facts.precondition) return `The phase is ${state.phase}, and you may send nothing before ${facts.precondition}.`;
  const types = allowedTypes(state, name, facts);
  const allowed = types.length > 0 ? `you may send: ${types.join(", ")}` : "you may send nothing now, so end your turn";
  return `The phase is ${state.phase}, and ${allowed}.`;
}

function typeNamed(name: string): RoundMessageType | undefined {
  return ROUND_MESSAGE_TYPES.find((type) => type.toLowerCase() === name.trim().toLowerCase());
}

function send(state: RoundState, speech: Speech, facts: Facts): Decision {
  const { from } = speech;
  const type = typeNamed(speech.type);
  if (!type) return { refusal: `There is no message type "${clip(speech.type, MAX_ECHOED_CHARS)}".` };
  const text = speech.text.trim();
  const objection = objectionTo(state, from, type, facts) ?? faultIn(text, type);
  if (objection) return { refusal: objection };

  const addressing = addressingOf(state, type, speech);
  if ("refusal" in addressing) return addressing;
  const named = plainId(speech.to);
  if (named && named !== addressing.to && !addressing.recipients.includes(named)) {
    return { refusal: `This ${type} goes to ${addressing.to}, so leave out "to".` };
  }
  const message = accepted(state, { type, from, text, ...addressing });
  if (type !== "main_final_delivery") return { events: [message] };
  return { events: [message, { kind: "closed", ending: { outcome: "delivered", by: from } }] };
}

function faultIn(text: string, type: RoundMessageType): string | undefined {
  const most = MAY_BE_LONG.includes(type) ? MAX_ROUND_RESULT_CHARS : MAX_ROUND_TEXT_CHARS;
  if (text.length > most) return `The text has ${text.length} characters, and the limit is ${most}.`;
  return text || MAY_BE_EMPTY.includes(type) ? undefined : `The ${type} has no text.`;
}

function addressingOf(state: RoundState, type: RoundMessageType, speech: Speech): Addressing | { refusal: string } {
  const { from } = speech;
  const { lead } = state.terms;
  switch (type) {
    case "question": {
      const to = plainId(speech.to);
      const others = othersToAsk(state, from);
      if (others.includes(to)) return { to, recipients: [to] };
      return { refusal: `A question needs "to", which is one other member: ${listed(others)}.` };
    }
    case "answer": {
      const question = state.openQuestions.find(({ id, to }) => id === plainId(speech.replyTo) && to === from);
      if (question) return { to: question.from, recipients: [question.from], replyTo: question.id };
      return {
        refusal: `An answer needs "replyTo", which is one open question to you: ${listed(questionsTo(state, from))}.`,
      };
    }
    case "ROUND_ACK":
      return { to: lead, recipients: [lead] };
    case "final_view":
      return { to: lead, recipients: [...new Set([lead, summariser(state)])] };
    case "final_summary":
      return { to: lead, recipients: from === lead ? [] : [lead], attached: viewIds(state) };
    case "main_final_delivery":
      return { to: "user", recipients: [] };
    default:
      return toAll(state, from);
  }
}

function interject(state: RoundState, { from, text, to }: Extract<Move, { kind: "interject" }>): Decision {
  if (!text.trim()) return { refusal: "There is nothing to say." };
  if (text.length > MAX_ROUND_TEXT_CHARS) return { refusal: `The limit is ${MAX_ROUND_TEXT_CHARS} characters.` };
  const all = toAll(state);
  const name = plainId(to);
  if (name && !all.recipients.includes(name)) return { refusal: notPresent(name, all.recipients) };
  const addressing = name ? { to: name, recipients: [name] } : all;
  return { events: [accepted(state, { type: "interjection", from, text: text.trim(), ...addressing })] };
}

function rule(state: RoundState, ruling: Ruling, { unconfirmed }: Facts): Decision {
  const { by } = ruling;
  const reason = ruling.reason.trim();
  if (!reason) return { refusal: "Give a reason, which the final delivery discloses." };
  const waive = (isMeant: (question: RoundState["openQuestions"][number]) => boolean): RoundEvent[] =>
    state.openQuestions.filter(isMeant).map((question) => ({ kind: "waived", question, by, reason }));
  const writeOff = (isMeant: (letter: Facts["unconfirmed"][number]) => boolean): RoundEvent[] =>
    unconfirmed
      .filter(isMeant)
      .map(({ messageId, recipient }) => ({ kind: "written_off", messageId, recipient, by, reason }));

  if (ruling.kind === "close") {
    return { events: [...writeOff(() => true), { kind: "closed", ending: { outcome: ruling.outcome, by, reason } }] };
  }
  if (ruling.kind === "waive") {
    const id = plainId(ruling.messageId);
    const events = [
      ...waive((each) => each.id === id),
      ...writeOff((each) => each.messageId === id && each.isEscalated),
    ];
    if (events.length > 0) return { events };
    const open = listed(state.openQuestions.map((each) => each.id)) || "none";
    const what = "is neither an open question nor a message whose attempts have all timed out";
    return { refusal: `"${clip(id, MAX_ECHOED_CHARS)}" ${what}. The open questions are: ${open}.` };
  }

  const name = plainId(ruling.name);
  const others = toAll(state, state.terms.lead).recipients;
  if (participantNamed(state, name)?.role === "lead")
    return { refusal: "The lead cannot be excused. Abort the round." };
  if (!others.includes(name)) return { refusal: notPresent(name, others) };
  const questions = waive(({ from, to }) => from === name || to === name);
  return {
    events: [...questions, ...writeOff(({ recipient }) => recipient === name), { kind: "excused", name, by, reason }],
  };
}

function accepted({ messageCount }: RoundState, message: Omit<RoundMessage, "id">): RoundEvent {
  return { kind: "message", message: { id: `m${messageCount + 1}`, ...message } };
}

function toAll(state: RoundState, sender?: string): Addressing {
  return { to: "all", recipients: present(state).flatMap(({ name }) => (name === sender ? [] : name)) };
}

function notPresent(name: string, choices: readonly string[]): string {
  return `"${clip(name, MAX_ECHOED_CHARS)}" is not in the round, or is excused. Choose from: ${listed(choices) || "nobody"}.`;
}
