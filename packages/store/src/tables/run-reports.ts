// Runs as the operator sees them, with their cost.
import { COMMAND_NODES, type RunDetail, type RunKind, type RunStatus } from "@switchyard/protocol";
import { sql } from "kysely";
import { Table } from "../database.ts";
import type { Origin, RunControl } from "./run-terms.ts";

export interface RunFilter {
  id?: string;
  kind?: RunKind;
  status?: RunStatus;
  agentId?: string;
  rootId?: string;
  rootsOnly?: boolean;
  before?: string;
  limit: number;
}

const TOKENS = sql`coalesce(sum(input_tokens + output_tokens + cache_read_tokens + cache_write_tokens), 0)`;
const USD = sql`coalesce(sum(usd), 0)`;
const TREE_CALLS = sql`from model_calls where model_calls.root_id = runs.id`;
const OWN_CALLS = sql`from model_calls where model_calls.root_id = runs.root_id and model_calls.run_id = runs.id`;
const TREE_RUNS = sql`from runs as member where member.root_id = runs.id`;
/** Any node may watch a command, so the one with its process comes first. */
const NODE = sql<string | null>`coalesce(
  (select value from marks where marks.scope = ${COMMAND_NODES} and marks.key = runs.id),
  (select holder from jobs where jobs.id = runs.job_id and jobs.state = 'running' and runs.ended_at is null))`;

export class RunReports extends Table {
  /** Newest first. */
  async list({ id, kind, status, agentId, rootId, rootsOnly, before, limit }: RunFilter): Promise<RunDetail[]> {
    let query = this.db
      .selectFrom("runs")
      .select(["id", "parent_id as parentId", "root_id as rootId", "agent_id as agentId", "session_key as sessionKey"])
      .select(["kind", "label", "status", "error", "failure", "steps", "origin", "control", "waits_for as waitsFor"])
      .select(["created_at as createdAt", "started_at as startedAt", "ended_at as endedAt"])
      .select([
        sql<number>`(select ${TOKENS} ${OWN_CALLS})`.as("tokens"),
        sql<number>`(select coalesce(sum(output_tokens), 0) ${OWN_CALLS})`.as("outputTokens"),
        sql<number>`(select ${USD} ${OWN_CALLS})`.as("usd"),
        sql<number>`(select ${TOKENS} ${TREE_CALLS})`.as("treeTokens"),
        sql<number>`(select ${USD} ${TREE_CALLS})`.as("treeUsd"),
        sql<number>`(select count(*) ${TREE_RUNS})`.as("treeRuns"),
        sql<number>`(select count(*) ${TREE_RUNS} and member.ended_at is null)`.as("treeLive"),
        NODE.as("node"),
      ]);
    if (id) query = query.where("id", "=", id);
    if (kind) query = query.where("kind", "=", kind);
    if (rootsOnly) query = query.where("parent_id", "is", null);
    if (status && rootsOnly)
      query = query.where("id", "in", this.db.selectFrom("runs").select("root_id").where("status", "=", status));
    else if (status) query = query.where("status", "=", status);
    if (agentId) query = query.where("agent_id", "=", agentId);
    if (rootId) query = query.where("root_id", "=", rootId);
    if (before) query = query.where("id", "<", before);

    const rows = await query.orderBy("id", "desc").limit(limit).execute();
    return rows.map(({ origin, control, treeRuns, treeLive, treeTokens, treeUsd, node, ...run }) => {
      const { address, sender } = JSON.parse(origin) as Origin;
      const tree = run.parentId ? undefined : { runs: treeRuns, live: treeLive, tokens: treeTokens, usd: treeUsd };
      const { isPaused = false, takenBy, restarts = [] } = JSON.parse(control) as RunControl;
      const isLive = run.endedAt === null;
      const held = { isPaused: isLive && isPaused, isTakenOver: isLive && takenBy !== undefined };
      const asker = { channel: address.channel, senderName: sender.name };
      return { ...run, ...held, ...asker, restarts: restarts.length, tree, node: node || undefined };
    });
  }

  /** Newest first. `ending` holds only letters and digits, in any case. */
  async idsEndingIn(ending: string, limit: number): Promise<string[]> {
    const query = this.db
      .selectFrom("runs")
      .select("id")
      .where(sql<string>`lower(id)`, "like", `%${ending.toLowerCase()}`);
    return (await query.orderBy("id", "desc").limit(limit).execute()).map(({ id }) => id);
  }

  /** The runs of the trees that began in a session, or of all trees, newest first. */
  async latestIds(sessionKey: string | undefined, limit: number): Promise<string[]> {
    let query = this.db.selectFrom("runs").select("id");
    if (sessionKey)
      query = query.where(
        "root_id",
        "in",
        this.db.selectFrom("runs").select("id").where("session_key", "=", sessionKey),
      );
    return (await query.orderBy("id", "desc").limit(limit).execute()).map(({ id }) => id);
  }
}
