// What a forecast adds to a round's turns, guard and final delivery.
import type { Round, Tables } from "@switchyard/store";
import type { RoundExtension } from "../extensions.ts";
import { listed, othersToAsk } from "../guard/rules.ts";
import { participantNamed } from "../guard/state.ts";
import { FIRST_VIEW_NEEDED } from "./decide.ts";
import { awaitedIn, forecastState } from "./log.ts";
import type { ForecastState } from "./state.ts";
import { BLIND_LINES, deliveryLines, setLines } from "./wording.ts";

export const forecastExtension: RoundExtension = {
  async turnLines(tables, round, name) {
    const { terms, phase } = round.state;
    if (!terms.forecast || phase === "starting") return [];
    return shownTo(round, await forecastState(tables, round.id), name);
  },

  async deliveryLines(tables, { id, state }) {
    return state.terms.forecast ? deliveryLines(await forecastState(tables, id)) : [];
  },

  async precondition(tables, round, name) {
    const isDue = round.state.phase === "executing" && (await owesFirstView(tables, round, name));
    return isDue ? "your first view, which round_forecast takes" : undefined;
  },

  async objectionTo(tables, { id, state }, { type, from, to }) {
    if (!state.terms.forecast || (type !== "question" && type !== "final_view")) return undefined;
    const { viewers } = await forecastState(tables, id);
    if (!viewers.has(from)) return `${FIRST_VIEW_NEEDED} Until then nothing else is allowed.`;
    if (type === "final_view" || viewers.has(to)) return undefined;
    const others = listed(othersToAsk(state, from).filter((name) => viewers.has(name))) || "nobody yet";
    return (
      `${to} has given no first view, and a question could sway it. You may ask: ${others}. ` +
      "Or send your final_view, or end your turn: you get another when every first view is in."
    );
  },
};

export async function owesFirstView(tables: Tables, round: Round, name: string): Promise<boolean> {
  if (!round.state.terms.forecast) return false;
  return awaitedIn(round, await forecastState(tables, round.id)).includes(name);
}

/** The one place that decides what a participant sees of the set. */
export function shownTo(round: Round, forecast: ForecastState, name: string): string[] {
  const isMember = participantNamed(round.state, name)?.role === "member";
  if (isMember && !forecast.viewers.has(name)) return BLIND_LINES;
  const awaited = awaitedIn(round, forecast);
  return [
    "This round is a forecast. The gateway adds its hypotheses to the final delivery. They are members' opinions.",
    ...setLines(forecast, name),
    ...(awaited.length > 0 ? [`No first view yet, so not to be asked: ${listed(awaited)}.`] : []),
  ];
}
