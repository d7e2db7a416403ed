import type { ToolCall } from "@switchyard/protocol";
import { Table } from "../database.ts";
import { boundedKey } from "./bounded-key.ts";

/** What is known of a live run's tool calls beyond its transcript. */
export class Calls extends Table {
  /** Stored before a call that is not safe to repeat. */
  async begin(runId: string, callId: string): Promise<void> {
    await this.db
      .insertInto("begun_calls")
      .values({ run_id: runId, call_id: boundedKey(callId) })
      .execute();
  }

  /** Without a `callId`, whether any has. */
  async hasBegun(runId: string, callId?: string): Promise<boolean> {
    const all = this.db.selectFrom("begun_calls").select("call_id").where("run_id", "=", runId);
    const query = callId === undefined ? all : all.where("call_id", "=", boundedKey(callId));
    return (await query.executeTakeFirst()) !== undefined;
  }

  /** Keeps a call that the transcript has closed as pending. */
  async defer(runId: string, call: ToolCall): Promise<void> {
    const row = { run_id: runId, call_id: boundedKey(call.id), body: JSON.stringify(call) };
    await this.db.insertInto("deferred_calls").values(row).execute();
  }

  /** In the order in which the model made them. */
  async deferred(runId: string): Promise<ToolCall[]> {
    const query = this.db.selectFrom("deferred_calls").select("body").where("run_id", "=", runId);
    return (await query.orderBy("id").execute()).map((row) => JSON.parse(row.body) as ToolCall);
  }

  /** Forgets one call, which has its result, or all of a run that has ended. */
  async forget(runId: string, callId?: string): Promise<void> {
    for (const table of ["begun_calls", "deferred_calls"] as const) {
      const query = this.db.deleteFrom(table).where("run_id", "=", runId);
      await (callId === undefined ? query : query.where("call_id", "=", boundedKey(callId))).execute();
    }
  }
}
