// The one queue. Only the first job of a lane is ever ready, running or parked; the others are behind it.
// A lane's row counts its jobs, and is the lock that orders an arrival against a departure.
import { Table } from "../database.ts";
import { only } from "../prepared.ts";
import type { JobState } from "../schema.ts";
import { boundedKey } from "../tables/bounded-key.ts";
import {
  type Claim,
  claimById,
  claimDue,
  deleteJob,
  deleteLoneLane,
  enterLane,
  insertJob,
  type JobUpdate,
  selectHeld,
} from "./job-queries.ts";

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

/** The first job of its lane, which may be claimed from `dueAt`. */
export interface ReadyJob extends Required<Omit<NewJob, "kind" | "subject">> {
  id: number;
  /** When it first became ready, if that was before now. It keeps its place in line. */
  since?: number;
}

export interface RemovedJob {
  id: number;
  lane: string;
  state: JobState;
  /** The node that ran it last. */
  holder: string;
}

const SUSPECT_ATTEMPTS = 3;
const SUSPECT_GAP_MS = 1000;
/** Any more start together, so that a long line of them does not wait for minutes. */
const MAX_STAGGERED = 10;

const READY_COLUMNS = ["id", "lane", "pool", "priority", "due_at as dueAt"] as const;

export class Jobs extends Table {
  async enqueue({ kind, subject, lane: name, pool, priority = 0, dueAt = 0 }: NewJob): Promise<number> {
    const lane = boundedKey(name);
    const { size } = only(await enterLane(this.db, { lane }));
    const state = size === 1 ? "ready" : "behind";
    const { id } = only(
      await insertJob(this.db, { kind, subject, lane, pool, priority, state, due_at: Math.ceil(dueAt) }),
    );
    if (state === "ready") this.context.signal("jobReady", { id, lane, pool, priority, dueAt });
    return id;
  }

  async claim(pool: string, limit: number, leaseMs: number): Promise<Job[]> {
    const jobs = await claimDue(this.db, { pool, limit, ...this.#claim(leaseMs) });
    return jobs.sort((a, b) => a.id - b.id);
  }

  /** Nothing unless it is ready and due. */
  async claimOne(id: number, leaseMs: number): Promise<Job | undefined> {
    const [job] = await claimById(this.db, { id, ...this.#claim(leaseMs) });
    return job;
  }

  /** Announces that a job is ready, if it still is. */
  async offerAgain(id: number, since: number): Promise<void> {
    const query = this.db.selectFrom("jobs").select(READY_COLUMNS).where("state", "=", "ready");
    const job = await query.where("id", "=", id).executeTakeFirst();
    if (job) this.context.signal("jobReady", { ...job, since });
  }

  /** False when the lease is lost, and then the transaction must not go on. */
  async isHeld({ id, fence }: Job): Promise<boolean> {
    return (await selectHeld(this.db, { id, fence })).length > 0;
  }

  /** Extends the leases that this node holds on these jobs, and gives the jobs for which it does. */
  async renewAll(jobs: readonly Job[], leaseMs: number): Promise<Set<Job>> {
    if (jobs.length === 0) return new Set();
    const ids = jobs.map(({ id }) => id);
    const rows = await this.db
      .selectFrom("jobs")
      .select(["id", "fence"])
      .where("id", "in", ids)
      .where("state", "=", "running")
      .where("holder", "=", this.context.nodeId)
      .execute();
    const fences = new Map(rows.map(({ id, fence }) => [id, fence]));
    // This node may have claimed a job again, and the earlier claim must not extend the later one's lease.
    const held = jobs.filter(({ id, fence }) => fences.get(id) === fence);
    if (held.length === 0) return new Set();
    const heldIds = held.map(({ id }) => id);
    await this.db
      .updateTable("jobs")
      .set({ lease_until: this.context.now() + leaseMs })
      .where("id", "in", heldIds)
      .execute();
    return new Set(held);
  }

  /** Forgets earlier attempts, so that a long job is not set aside for crashes that it has outlived. */
  async noteProgress(id: number): Promise<void> {
    await this.db.updateTable("jobs").set({ attempts: 1, error: null }).where("id", "=", id).execute();
  }

  /** Gives the job back, to run again at `dueAt`. With an `error`, the attempt counts against it. */
  async release(id: number, dueAt: number, error?: string): Promise<void> {
    const counted = error === undefined ? { attempts: 0, error: null } : { error };
    await this.#makeReady(
      this.db
        .updateTable("jobs")
        .set({ due_at: dueAt, ...counted })
        .where("id", "=", id),
    );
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
    await this.#makeReady(this.db.updateTable("jobs").where("id", "=", id).where("state", "=", "parked"));
  }

  /** Ends a job in any state. A worker that still runs it is aborted and fenced out. */
  async remove(id: number): Promise<void> {
    const [job] = await deleteJob(this.db, { id });
    if (!job) return;
    this.context.signal("jobRemoved", job);
    await this.#leaveLane(job.lane, job.state);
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

  /** Takes back this node's leases that end before `time`. The lost attempt counts against each job. */
  reclaim(time: number): Promise<number> {
    const own = this.db.updateTable("jobs").where("state", "=", "running").where("holder", "=", this.context.nodeId);
    return this.#makeReady(own.where("lease_until", "<", time));
  }

  /** Takes back the jobs of every holder that is no member of a cluster. Without a cluster, that is all of them. */
  async reclaimOrphans(): Promise<number> {
    const members = this.db.selectFrom("nodes").select("id");
    const orphans = this.db.updateTable("jobs").where("state", "=", "running").where("holder", "not in", members);
    const count = await this.#makeReady(orphans);
    await this.#staggerSuspects();
    return count;
  }

  /** For each pool with ready jobs, when the first is due. */
  firstDue(): Promise<{ pool: string; dueAt: number }[]> {
    return this.db
      .selectFrom("jobs")
      .select((eb) => ["pool", eb.fn.min("due_at").as("dueAt")])
      .where("state", "=", "ready")
      .groupBy("pool")
      .orderBy("pool")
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

  async count(state: JobState, pool?: string): Promise<number> {
    let query = this.db.selectFrom("jobs").where("state", "=", state);
    if (pool !== undefined) query = query.where("pool", "=", pool);
    return (await query.select((eb) => eb.fn.countAll<number>().as("count")).executeTakeFirstOrThrow()).count;
  }

  #claim(leaseMs: number): Claim {
    const now = this.context.now();
    return { now, until: now + leaseMs, holder: this.context.nodeId };
  }

  async #leaveLane(lane: string, state: JobState): Promise<void> {
    if ((await deleteLoneLane(this.db, { lane })).length > 0) return;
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
    await this.#makeReady(this.db.updateTable("jobs").where("id", "=", next.id));
  }

  async #makeReady(which: JobUpdate): Promise<number> {
    const jobs = await which.set({ state: "ready", lease_until: null }).returning(READY_COLUMNS).execute();
    for (const job of jobs.sort((a, b) => a.id - b.id)) this.context.signal("jobReady", job);
    return jobs.length;
  }

  /**
   * A job that keeps being cut off may bring the process down, or may only run beside one that does. Starting such
   * jobs one after another, and after the rest, keeps the bystanders from being set aside with the culprit.
   */
  async #staggerSuspects(): Promise<void> {
    const query = this.db.selectFrom("jobs").select("id").where("state", "=", "ready").where("error", "is", null);
    const suspects = await query.where("attempts", ">=", SUSPECT_ATTEMPTS).orderBy("attempts").orderBy("id").execute();
    for (const [place, { id }] of suspects.entries()) {
      const dueAt = this.context.now() + Math.min(place + 1, MAX_STAGGERED) * SUSPECT_GAP_MS;
      await this.#makeReady(this.db.updateTable("jobs").set({ due_at: dueAt }).where("id", "=", id));
    }
  }
}
