// Keeps the store bounded, and erases people from it.
import type { Retention } from "@switchyard/protocol";
import { sql } from "kysely";
import { Table } from "../database.ts";
import type { JobState, Schema } from "../schema.ts";
import { type Erased, erase } from "./erase.ts";
import { type Subject, treesOf } from "./holdings.ts";
import {
  pruneAudit,
  pruneDeadJobs,
  pruneDeliveries,
  pruneEvents,
  pruneExpired,
  pruneHookCalls,
  pruneInbox,
  pruneSignedCalls,
  pruneUndelivered,
} from "./prune-logs.ts";
import { pruneCards, pruneRounds, pruneTeams } from "./prune-projects.ts";
import { pruneRuns } from "./prune-runs.ts";
import { pruneConversations, pruneHistory } from "./prune-sessions.ts";
import { Remover, type Tally } from "./remover.ts";
import { TABLE_RULES } from "./rules.ts";

/** How far a sweep has got. */
export interface SweepPlace {
  step: number;
  after: string;
}

/** What holds other rows back comes first, so that one sweep removes both. */
const STEPS = [
  pruneExpired,
  pruneUndelivered,
  pruneTeams,
  pruneRounds,
  pruneCards,
  pruneConversations,
  pruneRuns,
  pruneHistory,
  pruneDeliveries,
  pruneHookCalls,
  pruneSignedCalls,
  pruneDeadJobs,
  pruneInbox,
  pruneAudit,
  pruneEvents,
];

export class Upkeep extends Table {
  /** One small batch of a sweep. Without a `next`, the sweep is through. Sweeps may overlap. */
  async prune(limits: Retention, from: SweepPlace | undefined): Promise<{ removed: Tally; next?: SweepPlace }> {
    const { step, after } = from ?? { step: 0, after: "" };
    const remover = new Remover(this.db);
    const reached = await STEPS[step]?.({ remover, limits, after, now: this.context.now() });
    const next = reached === undefined ? { step: step + 1, after: "" } : { step, after: reached };
    return { removed: remover.tally, next: next.step < STEPS.length ? next : undefined };
  }

  async tables(): Promise<{ name: string; rows: number; rule: string }[]> {
    const tables = [];
    for (const [name, rule] of Object.entries(TABLE_RULES) as [keyof Schema, string][]) {
      const counted = await sql<{ count: number }>`select count(*) as count from ${sql.table(name)}`.execute(this.db);
      tables.push({ name, rule, rows: counted.rows[0]?.count ?? 0 });
    }
    return tables;
  }

  /** The job that holds a lane. */
  jobIn(lane: string): Promise<{ id: number; state: JobState } | undefined> {
    const jobs = this.db.selectFrom("jobs").select(["id", "state"]).where("lane", "=", lane);
    return jobs.where("state", "in", ["ready", "running"]).executeTakeFirst();
  }

  /** The roots of a person's trees that have a run at work. */
  async liveTreesOf(subject: Subject): Promise<string[]> {
    const live = (await treesOf(this.db, subject)).filter(({ endedAt }) => endedAt === null);
    return [...new Set(live.map(({ rootId }) => rootId))];
  }

  /** Cancel their runs first, so that whatever waits for those moves on. */
  erase(subject: Subject): Promise<Erased> {
    return erase(this.context, subject);
  }
}
