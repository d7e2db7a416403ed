import { DAY_MS, type MethodParams, type MethodResult, type Usage } from "@switchyard/protocol";
import { type AliasedRawBuilder, sql } from "kysely";
import { Table } from "../database.ts";
import { prepared } from "../prepared.ts";
import type { Schema, NewRow } from "../schema.ts";
import type { Run } from "./runs.ts";

const TOTALS = [
  sql<number>`sum(input_tokens + cache_read_tokens + cache_write_tokens)`.as("inputTokens"),
  sql<number>`sum(cache_read_tokens)`.as("cachedTokens"),
  sql<number>`sum(output_tokens)`.as("outputTokens"),
  sql<number | null>`sum(usd)`.as("usd"),
] as const;

const CALLS = sql<number>`coalesce(sum(calls), 0)`.as("calls");
const USAGE = sql`at, agent_id, model, input_tokens, output_tokens, cache_read_tokens, cache_write_tokens, usd`;

/** The calls of the runs that are kept, and the totals of those that have gone. The totals are of no conversation. */
function usageSince(time: number): AliasedRawBuilder<Schema["usage_totals"] & { origin_key: string }, "usage"> {
  return sql<Schema["usage_totals"] & { origin_key: string }>`(
    select ${USAGE}, 1 as calls, origin_key from model_calls where at >= ${time}
    union all
    select ${USAGE}, calls, '' as origin_key from usage_totals where at >= ${time}
  )`.as("usage");
}

const insertCall = prepared((db, row: NewRow<"model_calls">) => db.insertInto("model_calls").values(row));

export class ModelCalls extends Table {
  async add(run: Run, model: string, usage: Usage): Promise<void> {
    await insertCall(this.db, {
      run_id: run.id,
      agent_id: run.agentId,
      root_id: run.rootId,
      origin_key: run.origin.sessionKey,
      model,
      input_tokens: usage.input,
      output_tokens: usage.output,
      cache_read_tokens: usage.cacheRead,
      cache_write_tokens: usage.cacheWrite,
      usd: usage.usd ?? null,
      at: this.context.now(),
    });
  }

  /** Today and the days before it, oldest first, on a clock that is `utcOffset` minutes ahead of UTC. */
  async byDay(days: number, utcOffset: number): Promise<MethodResult<"usage.report">> {
    const offsetMs = utcOffset * 60_000;
    const rows = await this.db
      .selectFrom(usageSince(this.#startOf(days, utcOffset)))
      .select([
        sql<number>`(at + cast(${offsetMs} as bigint)) / ${sql.lit(DAY_MS)}`.as("day"),
        "agent_id as agentId",
        "model",
        CALLS,
        ...TOTALS,
      ])
      .groupBy(["day", "agent_id", "model"])
      .orderBy("day")
      .orderBy("agent_id")
      .orderBy("model")
      .execute();
    return rows.map((row) => ({ ...row, day: new Date(row.day * DAY_MS).toISOString().slice(0, 10) }));
  }

  byTree(filter: MethodParams<"usage.trees"> & { utcOffset: number }): Promise<MethodResult<"usage.trees">> {
    const { days, utcOffset, agentId, limit } = filter;
    return this.db
      .selectFrom("model_calls")
      .innerJoin("runs", "runs.id", "model_calls.root_id")
      .select(["runs.id as rootId", "runs.agent_id as agentId", "runs.label", ...TOTALS])
      .select(sql<number>`count(*)`.as("calls"))
      .where("at", ">=", this.#startOf(days, utcOffset))
      .$if(agentId !== undefined, (query) => query.where("model_calls.agent_id", "=", agentId ?? ""))
      .groupBy("runs.id")
      .orderBy(sql`coalesce(sum(usd), 0)`, "desc")
      .orderBy("inputTokens", "desc")
      .orderBy("runs.id", "desc")
      .limit(limit)
      .execute();
  }

  /** With a `sessionKey`, only the work that began in that conversation. */
  totalSince(time: number, sessionKey?: string): Promise<{ calls: number; tokens: number; usd: number }> {
    return this.db
      .selectFrom(usageSince(time))
      .select([
        CALLS,
        sql<number>`coalesce(sum(input_tokens + output_tokens + cache_read_tokens + cache_write_tokens), 0)`.as(
          "tokens",
        ),
        sql<number>`coalesce(sum(usd), 0)`.as("usd"),
      ])
      .$if(sessionKey !== undefined, (query) => query.where("origin_key", "=", sessionKey ?? ""))
      .executeTakeFirstOrThrow();
  }

  #startOf(days: number, utcOffset: number): number {
    const offsetMs = utcOffset * 60_000;
    return (Math.floor((this.context.now() + offsetMs) / DAY_MS) - days + 1) * DAY_MS - offsetMs;
  }
}
