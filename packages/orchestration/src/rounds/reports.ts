// A round as the admin methods show it.
import type { Config } from "@switchyard/config";
import type { RoundDetail, RoundEntry, RoundSummary } from "@switchyard/protocol";
import type { LoggedRoundEvent, Round, Tables } from "@switchyard/store";
import { childrenUsed } from "./children.ts";
import { spaceOf } from "./desk.ts";
import { gateFacts } from "./facts.ts";
import { gateLacks, owedBy } from "./guard/rules.ts";
import { silentOnes } from "./notifier.ts";
import { msLeft } from "./timer.ts";

export function summaryOf({ id, state, origin, createdAt, closedAt }: Round): RoundSummary {
  const { terms, phase, messageCount, ending } = state;
  return { id, phase, ...terms, messageCount, ending, senderName: origin.sender.name, createdAt, closedAt };
}

export async function detailOf(tables: Tables, config: Config, round: Round): Promise<RoundDetail> {
  const { id, state, watch, result } = round;
  const space = spaceOf(id);
  const seats = await tables.letters.seats({ space });
  const silent = silentOnes(state, watch.silences, config.rounds);
  const participants: RoundDetail["participants"] = [];
  for (const participant of state.participants) {
    const { name } = participant;
    participants.push({
      ...participant,
      owes: owedBy(state, name),
      runId: seats.find((seat) => seat.name === name)?.runId,
      isSilent: silent.includes(name),
      children: await childrenUsed(tables, space, name),
    });
  }
  const lacks = gateLacks(state, await gateFacts(tables, round));
  return {
    ...summaryOf(round),
    participants,
    openQuestions: state.openQuestions,
    summaryId: state.summaryId,
    lacks,
    isGateReady: lacks.length === 0,
    secondsLeft: state.phase === "closed" ? 0 : Math.ceil(msLeft(round) / 1000),
    result,
  };
}

export async function withLetters(
  tables: Tables,
  id: number,
  logged: readonly LoggedRoundEvent[],
): Promise<RoundEntry[]> {
  const idOf = ({ event }: LoggedRoundEvent): string | undefined =>
    event.kind === "message" ? event.message.id : undefined;
  const letters = await tables.letters.of(
    spaceOf(id),
    logged.flatMap((entry) => idOf(entry) ?? []),
  );
  return logged.map((entry) => ({
    ...entry,
    letters: letters
      .filter(({ messageId }) => messageId === idOf(entry))
      .map(({ messageId, recipient, attempts, outcome }) => ({ messageId, recipient, attempts, outcome })),
  }));
}
