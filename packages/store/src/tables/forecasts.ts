// A forecast's moves. Nothing changes or removes one.
import type { ForecastMove } from "@switchyard/protocol";
import { Table } from "../database.ts";

export interface LoggedForecastMove extends ForecastMove {
  seq: number;
  at: number;
}

export class Forecasts extends Table {
  async add(roundId: number, move: ForecastMove): Promise<void> {
    const row = { round_id: roundId, at: this.context.now(), body: JSON.stringify(move) };
    await this.db.insertInto("forecast_moves").values(row).execute();
  }

  /** Oldest first. */
  async moves(roundId: number): Promise<LoggedForecastMove[]> {
    const query = this.db.selectFrom("forecast_moves").selectAll().where("round_id", "=", roundId).orderBy("id");
    return (await query.execute()).map(({ id, at, body }) => ({ seq: id, at, ...(JSON.parse(body) as ForecastMove) }));
  }
}
