// Puts a move before the guard, and records what it decides.
import { clip, MAX_ROUND_REASON_CHARS, RequestError } from "@switchyard/protocol";
import type { Round, Run, Transaction } from "@switchyard/store";
import { GATEWAY, lockRound, type RoundDesk } from "./desk.ts";
import { EXTENSIONS } from "./extensions.ts";
import { factsFor, gateFacts } from "./facts.ts";
import { allowedNow, type Decision, decide, type Ruling, type Speech } from "./guard/decide.ts";
import { NO_FACTS, owedBy } from "./guard/rules.ts";
import { record } from "./record.ts";

const MAX_TYPE_CHARS = 60;

export type SendResult =
  | { status: "accepted"; id: string; phase: string; youOwe: string[] }
  | { status: "refused"; reason: string; next?: string };

/** A participant's formal message. A refusal is logged, so it is a result and not an error. */
export async function speak(
  tx: Transaction,
  desk: RoundDesk,
  id: number,
  turn: Run,
  speech: Omit<Speech, "from">,
): Promise<SendResult> {
  const round = await lockRound(tx, id);
  const from = turn.agentId;
  const { redact } = desk.services;
  const facts = await factsFor(tx, round, turn);
  const judged = decide(round.state, { ...speech, kind: "send", from, text: redact(speech.text), facts });
  const objection = await furtherObjection(tx, round, judged);
  const decision = objection ? { refusal: objection } : judged;
  if ("refusal" in decision) {
    const reason = redact(decision.refusal);
    await record(tx, desk, round, [{ kind: "refused", from, type: clip(redact(speech.type), MAX_TYPE_CHARS), reason }]);
    return { status: "refused", reason, next: objection && allowedNow(round.state, from, facts) };
  }
  const { state } = await record(tx, desk, round, decision.events, turn.id);
  return { status: "accepted", id: `m${state.messageCount}`, phase: state.phase, youOwe: owedBy(state, from) };
}

/** A person's words, to one participant or to all. They change no flag. Throws a `RequestError` for a refusal. */
export async function interject(
  tx: Transaction,
  desk: RoundDesk,
  id: number,
  { from, text, to }: { from: string; text: string; to?: string },
): Promise<Round> {
  const round = await lockRound(tx, id);
  const decision = decide(round.state, {
    kind: "interject",
    from,
    to,
    text: desk.services.redact(text),
    facts: NO_FACTS,
  });
  if ("refusal" in decision) throw new RequestError("bad_request", decision.refusal);
  return record(tx, desk, round, decision.events);
}

/** Excuses, waives or closes. Throws a `RequestError` for a refusal. */
export async function rule(
  tx: Transaction,
  desk: RoundDesk,
  id: number,
  ruling: Ruling,
  actingRunId?: string,
): Promise<Round> {
  const round = await lockRound(tx, id);
  const reason = clip(desk.services.redact(ruling.reason).replace(/\s+/g, " "), MAX_ROUND_REASON_CHARS);
  const decision = decide(round.state, { ...ruling, reason, facts: await gateFacts(tx, round) });
  if ("refusal" in decision) throw new RequestError("bad_request", decision.refusal);
  return record(tx, desk, round, decision.events, actingRunId);
}

export function cutShort(tx: Transaction, desk: RoundDesk, id: number, reason: string): Promise<Round> {
  return rule(tx, desk, id, { kind: "close", outcome: "cut_short", by: GATEWAY, reason });
}

/** A round goes on without a participant that can take no more turns, unless that is its lead. */
export function giveUpOn(
  tx: Transaction,
  desk: RoundDesk,
  { id, state }: Round,
  name: string,
  why: string,
): Promise<Round> {
  if (name === state.terms.lead) return cutShort(tx, desk, id, `the lead, ${name}, ${why}`);
  return rule(tx, desk, id, { kind: "excuse", name, by: GATEWAY, reason: `it ${why}` });
}

async function furtherObjection(tx: Transaction, round: Round, decision: Decision): Promise<string | undefined> {
  const [event] = "events" in decision ? decision.events : [];
  if (event?.kind !== "message") return undefined;
  for (const extension of EXTENSIONS) {
    const objection = await extension.objectionTo?.(tx, round, event.message);
    if (objection) return objection;
  }
  return undefined;
}
