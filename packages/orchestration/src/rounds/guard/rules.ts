// Who may send what and when, what each participant owes, and what the closure gate lacks.
import {
  plural,
  ROUND_MESSAGE_TYPES,
  type RoundMessageType,
  type RoundParticipant,
  type RoundState,
} from "@switchyard/protocol";
import { notReady, participantNamed, present, summariser, withoutView } from "./state.ts";

const MAX_LISTED = 12;

/** What the mailbox and the runs know, which the guard is told with a command. */
export interface Facts {
  /** Letters that lack a receipt. An escalated one has had its last attempt. */
  unconfirmed: { messageId: string; recipient: string; isEscalated: boolean }[];
  /** Participants with a child whose result they have not read. */
  unabsorbed: string[];
  /** Views that the sender has not taken in. */
  unseenViews: string[];
  /** What an extension wants of the sender before any message, such as "your first view". */
  precondition?: string;
}

export const NO_FACTS: Facts = { unconfirmed: [], unabsorbed: [], unseenViews: [] };

/** Why the participant may not send this type now, if it may not. */
type Rule = (state: RoundState, sender: RoundParticipant, facts: Facts) => string | undefined;

const RULES: Record<RoundMessageType, Rule> = {
  ROUND_START: () => "The gateway has already sent ROUND_START, in the lead's name.",
  ROUND_ACK(_state, { role, isReady }) {
    if (role === "lead") return "The lead acknowledges nothing.";
    return isReady ? "You have acknowledged already." : undefined;
  },
  EXECUTION_OPEN(state, { role }) {
    if (role !== "lead") return "Only the lead sends EXECUTION_OPEN.";
    if (state.phase !== "starting") return "EXECUTION_OPEN has been sent already.";
    const awaited = notReady(state);
    return awaited.length > 0 ? `ROUND_ACK is still missing from ${listed(awaited)}.` : undefined;
  },
  question(state, { name, role, viewId, asked }) {
    const { maxQuestions, maxOpenQuestions } = state.terms;
    if (role !== "member") return "Only members ask questions.";
    if (state.phase !== "executing") return "Questions belong to the phase executing.";
    if (viewId) return "You have given your view, so you can only answer.";
    if (asked >= maxQuestions) return `You have used your ${plural(maxQuestions, "question")}.`;
    if (othersToAsk(state, name).length === 0) return "There is no other member to ask.";
    const open = state.openQuestions.filter(({ from }) => from === name).length;
    return open >= maxOpenQuestions ? `${open} of your questions are unanswered, which is the limit.` : undefined;
  },
  answer: (state, { name }) => (questionsTo(state, name).length > 0 ? undefined : "No question waits for your answer."),
  final_view(state, { name, role, viewId }) {
    if (role !== "member") return "Only members give a view.";
    if (viewId) return `You have given your view already (${viewId}).`;
    if (state.phase !== "executing") return "Views belong to the phase executing.";
    const open = state.openQuestions.filter(({ from, to }) => from === name || to === name).map(({ id }) => id);
    return open.length > 0 ? `Questions from or to you are still open: ${listed(open)}.` : undefined;
  },
  final_summary(state, { name }, { unseenViews }) {
    if (name !== summariser(state)) return `Only ${summariser(state)} sends final_summary.`;
    if (state.summaryId) return `The summary has been sent already (${state.summaryId}).`;
    if (state.phase !== "summarising") return `Views are still missing from ${listed(withoutView(state)) || "all"}.`;
    if (unseenViews.length === 0) return undefined;
    return `You have not taken in these views: ${listed(unseenViews)}. End this turn, and the next brings them.`;
  },
  main_final_delivery(state, { role }, facts) {
    if (role !== "lead") return "Only the lead sends main_final_delivery.";
    const lacks = gateLacks(state, facts);
    return lacks.length > 0 ? `The closure gate lacks: ${lacks.join("; ")}.` : undefined;
  },
};

export function objectionTo(state: RoundState, name: string, type: RoundMessageType, facts: Facts): string | undefined {
  const sender = participantNamed(state, name);
  if (state.phase === "closed") return "The round is closed.";
  if (!sender) return "You are not in this round.";
  if (sender.excusedFor !== undefined) return "You have been excused from this round.";
  const objection = RULES[type](state, sender, facts);
  if (objection || !facts.unabsorbed.includes(name)) return objection;
  return "You have not read the result of a child of yours. Wait for it, and speak after that.";
}

export function allowedTypes(state: RoundState, name: string, facts: Facts): RoundMessageType[] {
  return ROUND_MESSAGE_TYPES.filter((type) => objectionTo(state, name, type, facts) === undefined);
}

/** What the round waits for from it. A member that waits for an answer owes no view yet. */
export function owedBy(state: RoundState, name: string): string[] {
  return allowedTypes(state, name, NO_FACTS).flatMap((type) => {
    if (type === "question") return [];
    return type === "answer" ? `an answer to ${listed(questionsTo(state, name))}` : type;
  });
}

/** The gate is ready when this is empty. */
export function gateLacks(state: RoundState, { unconfirmed, unabsorbed }: Facts): string[] {
  const letters = (isMeant: boolean): string[] =>
    unconfirmed.flatMap((each) => (each.isEscalated === isMeant ? `${each.messageId} to ${each.recipient}` : []));
  const lacks: [string, string[]][] = [
    ["ROUND_ACK from", notReady(state)],
    ["answers to", state.openQuestions.map(({ id, from, to }) => `${id} (${from} to ${to})`)],
    ["final_view from", withoutView(state)],
    ["final_summary from", state.summaryId ? [] : [summariser(state)]],
    ["receipts for", letters(false)],
    ["overdue receipts, which can be waived, for", letters(true)],
    ["children's results read by", unabsorbed],
  ];
  return lacks.flatMap(([what, items]) => (items.length > 0 ? `${what} ${listed(items)}` : []));
}

export function questionsTo(state: RoundState, name: string): string[] {
  return state.openQuestions.flatMap(({ id, to }) => (to === name ? id : []));
}

export function othersToAsk(state: RoundState, asker: string): string[] {
  return present(state).flatMap(({ name, role }) => (role === "member" && name !== asker ? name : []));
}

export function listed(items: readonly string[]): string {
  const more = items.length > MAX_LISTED ? ` and ${items.length - MAX_LISTED} more` : "";
  return items.slice(0, MAX_LISTED).join(", ") + more;
}
