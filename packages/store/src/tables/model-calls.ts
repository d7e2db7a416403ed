import type { Usage } from "@switchyard/protocol";
import { sql } from "kysely";
import { Table } from "../database.ts";

export class ModelCalls extends Table {
  async add(run: { id: string; agentId: string }, model: string, usage: Usage): Promise<void> {
    await this.db
      .insertInto("model_calls")
      .values({
        run_id: run.id,
        agent_id: run.agentId,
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

  totalSince(time: number): Promise<{ calls: number; tokens: number; usd: number }> {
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
      .executeTakeFirstOrThrow();
  }
}
