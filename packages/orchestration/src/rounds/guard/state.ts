// Events alone make a round's state, so replaying its log gives the same one.
import type { RoundEvent, RoundMessage, RoundParticipant, RoundState, RoundTerms } from "@switchyard/protocol";

export function initialState(terms: RoundTerms): RoundState {
  const as = (role: RoundParticipant["role"], name: string): RoundParticipant => ({
    name,
    role,
    isReady: role === "lead",
    sent: 0,
    asked: 0,
  });
  const participants = [
    as("lead", terms.lead),
    ...(terms.assistant === undefined ? [] : [as("assistant", terms.assistant)]),
    ...terms.members.map((name) => as("member", name)),
  ];
  return { terms, phase: "starting", participants, openQuestions: [], messageCount: 0 };
}

export function replay([first, ...rest]: readonly RoundEvent[]): RoundState {
  if (first?.kind !== "opened") throw new Error("A round's log begins with the event `opened`.");
  return rest.reduce(apply, initialState(first.terms));
}

export function apply(state: RoundState, event: RoundEvent): RoundState {
  switch (event.kind) {
    case "message":
      return settled(withMessage(state, event.message));
    case "excused":
      return settled(changing(state, event.name, () => ({ excusedFor: event.reason })));
    case "waived":
      return without(state, event.question.id);
    case "closed":
      return { ...state, phase: "closed", ending: event.ending };
    default:
      return state;
  }
}

export function participantNamed(state: RoundState, name: string): RoundParticipant | undefined {
  return state.participants.find((each) => each.name === name);
}

/** Those who are not excused. */
export function present(state: RoundState): RoundParticipant[] {
  return state.participants.filter(({ excusedFor }) => excusedFor === undefined);
}

export function summariser(state: RoundState): string {
  return present(state).find(({ role }) => role === "assistant")?.name ?? state.terms.lead;
}

export function viewIds(state: RoundState): string[] {
  return state.participants.flatMap(({ viewId }) => viewId ?? []);
}

export function withoutView(state: RoundState): string[] {
  return present(state).flatMap(({ name, role, viewId }) => (role === "member" && !viewId ? name : []));
}

export function notReady(state: RoundState): string[] {
  return present(state).flatMap(({ name, isReady }) => (isReady ? [] : name));
}

function withMessage(before: RoundState, { id, type, from, to, replyTo }: RoundMessage): RoundState {
  const counted = { ...before, messageCount: before.messageCount + 1 };
  // A person may go by the name of an agent.
  if (type === "interjection") return counted;
  const state = changing(counted, from, ({ sent }) => ({ sent: sent + 1 }));
  switch (type) {
    case "ROUND_ACK":
      return changing(state, from, () => ({ isReady: true }));
    case "EXECUTION_OPEN":
      return { ...state, phase: "executing" };
    case "question":
      return {
        ...changing(state, from, ({ asked }) => ({ asked: asked + 1 })),
        openQuestions: [...state.openQuestions, { id, from, to }],
      };
    case "answer":
      return without(state, replyTo);
    case "final_view":
      return changing(state, from, () => ({ viewId: id }));
    case "final_summary":
      return { ...state, phase: "closing", summaryId: id };
    default:
      return state;
  }
}

/** The discussion is over once no view is outstanding, whether the last was given or its member excused. */
function settled(state: RoundState): RoundState {
  return state.phase === "executing" && withoutView(state).length === 0 ? { ...state, phase: "summarising" } : state;
}

function without(state: RoundState, questionId: string | undefined): RoundState {
  return { ...state, openQuestions: state.openQuestions.filter(({ id }) => id !== questionId) };
}

function changing(
  state: RoundState,
  name: string,
  change: (participant: RoundParticipant) => Partial<RoundParticipant>,
): RoundState {
  const participants = state.participants.map((each) => (each.name === name ? { ...each, ...change(each) } : each));
  return { ...state, participants };
}
