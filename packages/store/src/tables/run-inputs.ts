import type { UserMessage } from "@switchyard/protocol";
import { Table } from "../database.ts";
import { prepared } from "../prepared.ts";
import type { NewRow } from "../schema.ts";

const insertInput = prepared((db, row: NewRow<"run_inputs">) => db.insertInto("run_inputs").values(row));
const takeInputs = prepared((db, { runId }: { runId: string }) =>
  db
    .updateTable("run_inputs")
    .set({ taken: 1 })
    .where("run_id", "=", runId)
    .where("taken", "=", 0)
    .returning(["id", "body"]),
);
const selectUntaken = prepared((db, { runIds }: { runIds: string[] }) =>
  db.selectFrom("run_inputs").select("id").where("run_id", "in", runIds).where("taken", "=", 0),
);
const deleteInputs = prepared((db, { runId }: { runId: string }) =>
  db.deleteFrom("run_inputs").where("run_id", "=", runId).returning(["id", "report_of"]),
);

/** What a live run is to read. An input enters the transcript only between steps, which keeps a session in order. */
export class RunInputs extends Table {
  /** `reportOf` names the run whose result the message carries. */
  async add(runId: string, message: UserMessage, reportOf?: string): Promise<void> {
    await insertInput(this.db, { run_id: runId, report_of: reportOf ?? null, body: JSON.stringify(message) });
  }

  /** Returns each input once, oldest first. */
  async take(runId: string): Promise<UserMessage[]> {
    const rows = await takeInputs(this.db, { runId });
    return rows.sort((a, b) => a.id - b.id).map((row) => JSON.parse(row.body) as UserMessage);
  }

  /** What `take` would return. */
  async peek(runId: string): Promise<UserMessage[]> {
    const query = this.db.selectFrom("run_inputs").select("body").where("run_id", "=", runId).where("taken", "=", 0);
    return (await query.orderBy("id").execute()).map((row) => JSON.parse(row.body) as UserMessage);
  }

  async countUntaken(runIds: string[]): Promise<number> {
    if (runIds.length === 0) return 0;
    return (await selectUntaken(this.db, { runIds })).length;
  }

  /** The live run that has been given this run's result. */
  async readerOfReport(reportOf: string): Promise<string | undefined> {
    const query = this.db.selectFrom("run_inputs").select("run_id").where("report_of", "=", reportOf);
    return (await query.executeTakeFirst())?.run_id;
  }

  /** Drops the inputs of a run that has ended, and returns the runs whose results were among them. */
  async clear(runId: string): Promise<string[]> {
    const rows = await deleteInputs(this.db, { runId });
    return rows.sort((a, b) => a.id - b.id).flatMap((row) => row.report_of ?? []);
  }
}
