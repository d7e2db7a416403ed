import type { UserMessage } from "@switchyard/protocol";
import { Table } from "../database.ts";

/** What a live run is to read. An input enters the transcript only between steps, which keeps a session in order. */
export class RunInputs extends Table {
  /** `reportOf` names the run whose result the message carries. */
  async add(runId: string, message: UserMessage, reportOf?: string): Promise<void> {
    await this.db
      .insertInto("run_inputs")
      .values({ run_id: runId, report_of: reportOf ?? null, body: JSON.stringify(message) })
      .execute();
  }

  /** Returns each input once, oldest first. */
  async take(runId: string): Promise<UserMessage[]> {
    const rows = await this.db
      .updateTable("run_inputs")
      .set({ taken: 1 })
      .where("run_id", "=", runId)
      .where("taken", "=", 0)
      .returning(["id", "body"])
      .execute();
    return rows.sort((a, b) => a.id - b.id).map((row) => JSON.parse(row.body) as UserMessage);
  }

  /** What `take` would return. */
  async peek(runId: string): Promise<UserMessage[]> {
    const query = this.db.selectFrom("run_inputs").select("body").where("run_id", "=", runId).where("taken", "=", 0);
    return (await query.orderBy("id").execute()).map((row) => JSON.parse(row.body) as UserMessage);
  }

  async countUntaken(runIds: string[]): Promise<number> {
    if (runIds.length === 0) return 0;
    const query = this.db.selectFrom("run_inputs").select("id").where("run_id", "in", runIds).where("taken", "=", 0);
    return (await query.execute()).length;
  }

  /** The live run that has been given this run's result. */
  async readerOfReport(reportOf: string): Promise<string | undefined> {
    const query = this.db.selectFrom("run_inputs").select("run_id").where("report_of", "=", reportOf);
    return (await query.executeTakeFirst())?.run_id;
  }

  /** Drops the inputs of a run that has ended, and returns the runs whose results were among them. */
  async clear(runId: string): Promise<string[]> {
    const rows = await this.db
      .deleteFrom("run_inputs")
      .where("run_id", "=", runId)
      .returning(["id", "report_of"])
      .execute();
    return rows.sort((a, b) => a.id - b.id).flatMap((row) => row.report_of ?? []);
  }
}
