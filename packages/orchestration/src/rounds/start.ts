import type { Config } from "@switchyard/config";
import { RequestError, type RoundDraft, type RoundTerms } from "@switchyard/protocol";
import { agentNamed } from "@switchyard/runtime";
import type { Round, RoundSource, Transaction } from "@switchyard/store";
import { plainId } from "../agents.ts";
import type { RoundDesk } from "./desk.ts";
import { carriedMove } from "./forecast/carry.ts";
import { recordMove } from "./forecast/log.ts";
import { opening } from "./guard/decide.ts";
import { initialState } from "./guard/state.ts";
import { record } from "./record.ts";
import { setTimer } from "./timer.ts";

/** The draft has passed `roundDraftSchema`, and the caller has checked that the starter may use these agents. */
export async function startRound(
  tx: Transaction,
  desk: RoundDesk,
  draft: RoundDraft,
  source: RoundSource,
): Promise<Round> {
  const { config, redact } = desk.services;
  const terms = termsOf({ ...draft, topic: redact(draft.topic) }, config());
  // Before anything is stored, since a chat command's transaction commits after a refusal too.
  const carried = terms.carriedFrom === undefined ? undefined : await carriedMove(tx, source.origin, terms.carriedFrom);
  const round = await tx.rounds.add(source, initialState(terms));
  if (carried) await recordMove(tx, round.id, carried);
  return record(tx, desk, await setTimer(tx, desk, round), opening(terms));
}

function termsOf(draft: RoundDraft, config: Config): RoundTerms {
  const seen = new Set<string>();
  const seat = (name: string): string => {
    const { id, harness } = agentNamed(config, plainId(name));
    if (harness)
      throw new RequestError("bad_request", `"${id}" runs on a harness, which lacks round_send. Choose another agent.`);
    if (seen.has(id))
      throw new RequestError("bad_request", `"${id}" is named twice. An agent has one role in a round.`);
    seen.add(id);
    return id;
  };
  return {
    topic: draft.topic,
    lead: seat(draft.lead),
    assistant: draft.assistant === undefined ? undefined : seat(draft.assistant),
    members: draft.members.map(seat),
    maxQuestions: draft.maxQuestions ?? config.rounds.maxQuestions,
    maxOpenQuestions: draft.maxOpenQuestions ?? config.rounds.maxOpenQuestions,
    deadlineSeconds: draft.deadlineSeconds ?? config.rounds.deadlineSeconds,
    forecast: draft.carriedFrom === undefined ? draft.forecast : true,
    carriedFrom: draft.carriedFrom,
  };
}
