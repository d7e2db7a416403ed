import type { Usage } from "@switchyard/protocol";
import { sql } from "kysely";
import { Table } from "../database.ts";
import type { Run } from "./runs.ts";

export class ModelCalls extends Table {
  async add(run: Run, model: string, usage: Usage): Promise<void> {
    await this.db
      .insertInto("model_calls")
      .values({
        run_id: run.id,
        agent_id: run.agentId,
        origin_key: run.origin.sessionKey,
        model,
        input_tokens: usage.input,
        output_tokens: usage.output,
        cache_read_tokens: usage.cacheRead,
        cache_write_tokens: usage.cacheWrite,
        usd: usage.usd ?? null,
        at: this.context.now(),
      })
      .execute();
  }

  /** With a `sessionKey`, only the work that began in that conversation. */
  totalSince(time: number, sessionKey?: string): Promise<{ calls: number; tokens: number; usd: number }> {
    return this.db
      .selectFrom("model_calls")
      .select([
        sql<number>`count(*)`.as("calls"),
        sql<number>`coalesce(sum(input_tokens + output_tokens + cache_read_tokens + cache_write_tokens), 0)`.as(
          "tokens",
        ),
        sql<number>`coalesce(sum(usd), 0)`.as("usd"),
      ])
      .where("at", ">=", time)
      .$if(sessionKey !== undefined, (query) => query.where("origin_key", "=", sessionKey ?? ""))
      .executeTakeFirstOrThrow();
  }
}
