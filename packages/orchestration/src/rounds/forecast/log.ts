// A forecast in the store.
import type { Forecast, ForecastMove } from "@switchyard/protocol";
import type { LoggedForecastMove, Round, Tables, Transaction } from "@switchyard/store";
import { present } from "../guard/state.ts";
import { after, emptyForecast, type ForecastState } from "./state.ts";
import { weighed, weightsOf } from "./weights.ts";

const MAX_HISTORY_POINTS = 200;

export async function forecastState(tables: Tables, roundId: number): Promise<ForecastState> {
  return after(emptyForecast(roundId), await tables.forecasts.moves(roundId));
}

export async function recordMove(tx: Transaction, roundId: number, move: ForecastMove): Promise<void> {
  await tx.forecasts.add(roundId, move);
  await tx.events.append({ event: "round.forecast", payload: { roundId } });
}

/** The members that owe a first view. An excused one owes nothing. */
export function awaitedIn({ state }: Round, { viewers }: ForecastState): string[] {
  return present(state).flatMap(({ name, role }) => (role === "member" && !viewers.has(name) ? name : []));
}

export async function forecastOf(tables: Tables, round: Round): Promise<Forecast> {
  const { id: roundId } = round;
  const moves = await tables.forecasts.moves(roundId);
  const state = after(emptyForecast(roundId), moves);
  const { carriedFrom } = round.state.terms;
  const history = historyOf(roundId, moves);
  return { roundId, carriedFrom, awaited: awaitedIn(round, state), hypotheses: weighed(state), history };
}

export function historyOf(roundId: number, moves: readonly LoggedForecastMove[]): Forecast["history"] {
  const stride = Math.ceil(moves.length / MAX_HISTORY_POINTS);
  const history: Forecast["history"] = [];
  let state = emptyForecast(roundId);
  for (let start = 0; start < moves.length; start += stride) {
    const stretch = moves.slice(start, start + stride);
    state = after(state, stretch);
    for (const { seq, at, by } of stretch.slice(-1)) history.push({ seq, at, by, weights: weightsOf(state) });
  }
  return history;
}
