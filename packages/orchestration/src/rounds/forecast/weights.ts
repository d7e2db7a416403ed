// How the members' points become one weight for each hypothesis. Every voice counts the same.
import type { WeighedHypothesis } from "@switchyard/protocol";
import { type Ballot, type ForecastState, mergeChain, openIds } from "./state.ts";

/** This much is shared evenly among the open hypotheses, so that none falls to nothing. */
const FLOOR_SHARE = 0.1;
const TIE_TOLERANCE = 1e-9;
const STATUS_ORDER = ["open", "refuted", "merged"];

/** By open hypothesis. Points follow a merge, and those for a refuted hypothesis rest until it is revived. */
export function pointsOf(state: ForecastState, ballot: Ballot = {}): Record<string, number> {
  const points: Record<string, number> = {};
  for (const [given, amount] of Object.entries(ballot)) {
    const id = mergeChain(state, given).at(-1) ?? given;
    if (state.hypotheses.get(id)?.status === "open") points[id] = (points[id] ?? 0) + amount;
  }
  return points;
}

/** By voice, its points scaled to add up to 1. One with no points on any open hypothesis abstains. */
function sharesOf(state: ForecastState): [string, Ballot][] {
  return [...state.ballots].flatMap(([voice, ballot]): [string, Ballot][] => {
    const points = Object.entries(pointsOf(state, ballot));
    const total = sum(points.map(([, amount]) => amount));
    return total > 0 ? [[voice, Object.fromEntries(points.map(([id, amount]) => [id, amount / total]))]] : [];
  });
}

/** By open hypothesis. They add up to 1. */
export function weightsOf(state: ForecastState): Record<string, number> {
  const ids = openIds(state);
  const voices = sharesOf(state).map(([, shares]) => shares);
  const even = 1 / ids.length;
  const meanOf = (id: string): number =>
    voices.length > 0 ? sum(voices.map((shares) => shares[id] ?? 0)) / voices.length : even;
  return Object.fromEntries(ids.map((id) => [id, (1 - FLOOR_SHARE) * meanOf(id) + FLOOR_SHARE * even]));
}

/** Heaviest first, then the refuted and the merged. */
export function weighed(state: ForecastState): WeighedHypothesis[] {
  const weights = weightsOf(state);
  const voices = sharesOf(state);
  const heaviest = Math.max(...Object.values(weights));
  return [...state.hypotheses.values()]
    .map((hypothesis) => {
      const { id, status } = hypothesis;
      const weight = weights[id] ?? 0;
      const isOpen = status === "open";
      const memberWeights = Object.fromEntries(isOpen ? voices.map(([voice, shares]) => [voice, shares[id] ?? 0]) : []);
      return { ...hypothesis, weight, isLeading: isOpen && heaviest - weight < TIE_TOLERANCE, memberWeights };
    })
    .sort((a, b) => b.weight - a.weight || STATUS_ORDER.indexOf(a.status) - STATUS_ORDER.indexOf(b.status));
}

function sum(amounts: readonly number[]): number {
  return amounts.reduce((total, amount) => total + amount, 0);
}
