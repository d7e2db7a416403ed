// The one queue. Only the first job of a lane is ever ready, running or parked; the others are behind it.
// A lane's row counts its jobs, and is the lock that orders an arrival against a departure.
import { Table } from "../database.ts";
import type { JobState } from "../schema.ts";

export interface NewJob {
  kind: string;
  /** The id of the row that the job works on. */
  subject: string;
  /** Jobs of one lane run in order, one at a time. */
  lane: string;
  /** Jobs of one pool share its worker slots. */
  pool: string;
  /** Among a pool's ready jobs, the higher goes first. */
  priority?: number;
  dueAt?: number;
}

export interface Job {
  id: number;
  kind: string;
  subject: string;
  pool: string;
  /** Claims since the job last made progress, this one included. */
  attempts: number;
  /** Rises with every claim, so a worker that lost its lease is told apart from its replacement. */
  fence: number;
  /** What the last attempt threw. */
  error: string | null;
}

const SUSPECT_ATTEMPTS = 3;
/** Any more start together, so that a long line of them does not wait for minutes. */
const MAX_STAGGERED = 10;

const JOB_COLUMNS = ["id", "kind", "subject", "pool", "attempts", "fence", "error"] as const;

export class Jobs extends Table {
  async enqueue({ kind, subject, lane, pool, priority = 0, dueAt = 0 }: NewJob): Promise<number> {
    const { size } = await this.db
      .insertInto("lanes")
      .values({ lane, size: 1 })
      .onConflict((conflict) => conflict.column("lane").doUpdateSet((eb) => ({ size: eb("lanes.size", "+", 1) })))
      .returning("size")
      .executeTakeFirstOrThrow();
    const state = size === 1 ? "ready" : "behind";
    const { id } = await this.db
      .insertInto("jobs")
      .values({ kind, subject, lane, pool, priority, state, due_at: dueAt })
      .returning("id")
      .executeTakeFirstOrThrow();
    if (state === "ready") this.context.signal("jobReady", pool, dueAt);
    return id;
  }

  async claim(pool: string, limit: number, leaseMs: number): Promise<Job[]> {
    const now = this.context.now();
    const due = this.db
      .selectFrom("jobs")
      .select("id")
      .where("state", "=", "ready")
      .where("pool", "=", pool)
      .where("due_at", "<=", now)
      .orderBy("priority", "desc")
      .orderBy("id")
      .limit(limit);
    const jobs = await this.db
      .updateTable("jobs")
      .set((eb) => ({
        state: "running",
        attempts: eb("attempts", "+", 1),
        fence: eb("fence", "+", 1),
        lease_until: now + leaseMs,
      }))
      .where("id", "in", due)
      .returning(JOB_COLUMNS)
      .execute();
    return jobs.sort((a, b) => a.id - b.id);
  }

  /** Extends the lease. False when it is lost, and then the transaction must not go on. */
  async renew(job: Job, leaseMs: number): Promise<boolean> {
    const { numUpdatedRows } = await this.db
      .updateTable("jobs")
      .set({ lease_until: this.context.now() + leaseMs })
      .where("id", "=", job.id)
      .where("fence", "=", job.fence)
      .where("state", "=", "running")
      .executeTakeFirstOrThrow();
    return numUpdatedRows === 1n;
  }

  /** Forgets earlier attempts, so that a long job is not set aside for crashes that it has outlived. */
  async noteProgress(id: number): Promise<void> {
    await this.db.updateTable("jobs").set({ attempts: 1, error: null }).where("id", "=", id).execute();
  }

  /** Gives the job back, to run again at `dueAt`. With an `error`, the attempt counts against it. */
  async release(id: number, dueAt: number, error?: string): Promise<void> {
    const counted = error === undefined ? { attempts: 0, error: null } : { error };
    const job = await this.db
      .updateTable("jobs")
      .set({ state: "ready", due_at: dueAt, lease_until: null, ...counted })
      .where("id", "=", id)
      .returning("pool")
      .executeTakeFirstOrThrow();
    this.context.signal("jobReady", job.pool, dueAt);
  }

  async park(id: number): Promise<void> {
    await this.db
      .updateTable("jobs")
      .set({ state: "parked", attempts: 0, lease_until: null })
      .where("id", "=", id)
      .execute();
  }

  /** Does nothing unless the job is parked. */
  async resume(id: number): Promise<void> {
    await this.#makeReady(id, "parked");
  }

  /** Ends a job in any state. A worker that still runs it is aborted and fenced out. */
  async remove(id: number): Promise<void> {
    const job = await this.db
      .deleteFrom("jobs")
      .where("id", "=", id)
      .where("state", "!=", "dead")
      .returning(["lane", "state"])
      .executeTakeFirst();
    if (!job) return;
    await this.#leaveLane(job.lane, job.state);
    this.context.signal("jobRemoved", id);
  }

  /** Keeps a running job for the operator to see, and lets its lane go on. */
  async setAside(id: number, error: string): Promise<void> {
    const { lane } = await this.db
      .updateTable("jobs")
      .set({ state: "dead", error, lease_until: null })
      .where("id", "=", id)
      .returning("lane")
      .executeTakeFirstOrThrow();
    await this.#leaveLane(lane, "running");
  }

  /** Takes back the leases that end before `time`. The lost attempt counts against each job. */
  async reclaim(time: number): Promise<number> {
    const jobs = await this.db
      .updateTable("jobs")
      .set({ state: "ready", lease_until: null })
      .where("state", "=", "running")
      .where("lease_until", "<", time)
      .returning(["pool", "due_at"])
      .execute();
    for (const job of jobs) this.context.signal("jobReady", job.pool, job.due_at);
    return jobs.length;
  }

  /**
   * A job that keeps being cut off may bring the process down, or may only run beside one that does. Starting such
   * jobs one after another, and after the rest, keeps the bystanders from being set aside with the culprit.
   */
  async staggerSuspects(gapMs: number): Promise<void> {
    const query = this.db.selectFrom("jobs").select("id").where("state", "=", "ready").where("error", "is", null);
    const suspects = await query.where("attempts", ">=", SUSPECT_ATTEMPTS).orderBy("attempts").orderBy("id").execute();
    for (const [place, { id }] of suspects.entries()) {
      const dueAt = this.context.now() + Math.min(place + 1, MAX_STAGGERED) * gapMs;
      await this.db.updateTable("jobs").set({ due_at: dueAt }).where("id", "=", id).execute();
    }
  }

  /** For each pool with ready jobs, when the first is due. */
  firstDue(): Promise<{ pool: string; dueAt: number }[]> {
    return this.db
      .selectFrom("jobs")
      .select((eb) => ["pool", eb.fn.min("due_at").as("dueAt")])
      .where("state", "=", "ready")
      .groupBy("pool")
      .execute();
  }

  /** When the first job that is not yet due at `time` will be. */
  async nextDueAfter(time: number): Promise<number | undefined> {
    const { dueAt } = await this.db
      .selectFrom("jobs")
      .select((eb) => eb.fn.min<number | null>("due_at").as("dueAt"))
      .where("state", "=", "ready")
      .where("due_at", ">", time)
      .executeTakeFirstOrThrow();
    return dueAt ?? undefined;
  }

  async count(state: JobState): Promise<number> {
    const { count } = await this.db
      .selectFrom("jobs")
      .select((eb) => eb.fn.countAll<number>().as("count"))
      .where("state", "=", state)
      .executeTakeFirstOrThrow();
    return count;
  }

  async #leaveLane(lane: string, state: JobState): Promise<void> {
    const emptied = await this.db
      .deleteFrom("lanes")
      .where("lane", "=", lane)
      .where("size", "=", 1)
      .executeTakeFirstOrThrow();
    if (emptied.numDeletedRows === 1n) return;
    await this.db
      .updateTable("lanes")
      .set((eb) => ({ size: eb("size", "-", 1) }))
      .where("lane", "=", lane)
      .execute();
    if (state === "behind") return;
    const next = await this.db
      .selectFrom("jobs")
      .select("id")
      .where("lane", "=", lane)
      .where("state", "=", "behind")
      .orderBy("id")
      .limit(1)
      .executeTakeFirstOrThrow();
    await this.#makeReady(next.id, "behind");
  }

  async #makeReady(id: number, from: JobState): Promise<void> {
    const job = await this.db
      .updateTable("jobs")
      .set({ state: "ready" })
      .where("id", "=", id)
      .where("state", "=", from)
      .returning(["pool", "due_at"])
      .executeTakeFirst();
    if (job) this.context.signal("jobReady", job.pool, job.due_at);
  }
}
