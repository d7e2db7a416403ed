import { type Forecast, RequestError } from "@switchyard/protocol";
import type { Tables } from "@switchyard/store";
import { roundNamed } from "../desk.ts";
import { forecastOf } from "./log.ts";

export async function forecastNamed(tables: Tables, id: number): Promise<Forecast> {
  const round = await roundNamed(tables, id);
  if (round.state.terms.forecast) return forecastOf(tables, round);
  throw new RequestError("bad_request", `Round ${id} is not a forecast. "round start --forecast" starts one.`);
}
