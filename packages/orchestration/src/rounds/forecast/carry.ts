// A later round begins with an earlier one's hypotheses, losers included. The earlier round stays as it was.
import { type ForecastMove, RequestError } from "@switchyard/protocol";
import type { Origin, Tables } from "@switchyard/store";
import { visibleTo } from "../../audiences.ts";
import { forecastState } from "./log.ts";
import type { ForecastState } from "./state.ts";
import { weightsOf } from "./weights.ts";

/** The later round's first move. Throws a `RequestError` for a round that cannot be carried forward. */
export async function carriedMove(tables: Tables, origin: Origin, from: number): Promise<ForecastMove> {
  const earlier = await tables.rounds.find(from);
  if (!earlier || !visibleTo(origin.audience)(earlier)) {
    throw new RequestError("not_found", `There is no round ${from} here to carry forward.`);
  }
  if (!earlier.state.terms.forecast) {
    throw new RequestError("bad_request", `Round ${from} is not a forecast, so it has no hypotheses to carry forward.`);
  }
  if (earlier.state.phase !== "closed") {
    throw new RequestError("bad_request", `Round ${from} is still open. Wait until it closes, or abort it.`);
  }
  return carrying(await forecastState(tables, from));
}

/** The earlier weights count as one voice. No agent's id has a space, so no member can pass for it. */
export function carrying(earlier: ForecastState): ForecastMove {
  const hypotheses = [...earlier.hypotheses.values()];
  return { by: `round ${earlier.roundId}`, changes: [{ kind: "carried", hypotheses, weights: weightsOf(earlier) }] };
}
