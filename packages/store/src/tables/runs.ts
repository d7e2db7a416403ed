import { type FailureClass, LIVE_STATUSES, type RunSummary, type WaitReason } from "@switchyard/protocol";
import type { Selectable } from "kysely";
import { Table } from "../database.ts";
import { only } from "../prepared.ts";
import type { Schema } from "../schema.ts";
import {
  endRun,
  insertRun,
  saveCheckpoint,
  selectAnyLive,
  selectControl,
  selectLive,
  selectRun,
} from "./run-queries.ts";
import type { Allowance, Origin, RunControl, RunTerms } from "./run-terms.ts";

export interface Run extends RunSummary {
  /** 0 in a conversation, and one more for each spawn. */
  depth: number;
  origin: Origin;
  jobId: number;
  /** A limit below the agent's own. */
  timeoutSeconds: number | null;
  /** Working time so far. Waiting and downtime are free. */
  activeMs: number;
  steps: number;
  /** Its own budget, if it has one, and those of its ancestors. */
  allowances: Allowance[];
  control: RunControl;
  /** What comes back beside its answer, such as a branch and its diff, by name. */
  artifacts: Record<string, string>;
  terms: RunTerms;
  waitsFor: WaitReason | null;
  /** The delivery that shows the answer while it is written. */
  previewId: number | null;
}

export type NewRun = Omit<
  Run,
  | "status"
  | "activeMs"
  | "steps"
  | "waitsFor"
  | "previewId"
  | "result"
  | "error"
  | "failure"
  | "artifacts"
  | "createdAt"
  | "endedAt"
>;

export interface RunEnding {
  status: "succeeded" | "failed" | "cancelled";
  result: string | null;
  error: string | null;
  /** By default `permanent` for a run that failed. */
  failure?: FailureClass;
}

const USUAL_FAILURE = { succeeded: null, failed: "permanent", cancelled: "cancelled" } as const;

export class Runs extends Table {
  async add(run: NewRun): Promise<void> {
    await insertRun(this.db, {
      id: run.id,
      parent_id: run.parentId,
      root_id: run.rootId,
      agent_id: run.agentId,
      session_key: run.sessionKey,
      kind: run.kind,
      label: run.label,
      depth: run.depth,
      status: "queued",
      origin: JSON.stringify(run.origin),
      job_id: run.jobId,
      timeout_seconds: run.timeoutSeconds,
      allowances: JSON.stringify(run.allowances),
      control: JSON.stringify(run.control),
      artifacts: "{}",
      terms: JSON.stringify(run.terms),
      created_at: this.context.now(),
    });
  }

  async find(id: string): Promise<Run | undefined> {
    const [row] = await selectRun(this.db, { id });
    return row && toRun(row);
  }

  async get(id: string): Promise<Run> {
    const run = await this.find(id);
    if (!run) throw new Error(`The run ${id} is missing from the store.`);
    return run;
  }

  /** Only the holder of the run's job may call this. */
  async checkpoint({ id, status, activeMs, steps, waitsFor }: Run): Promise<void> {
    await saveCheckpoint(this.db, {
      id,
      now: this.context.now(),
      status,
      active_ms: activeMs,
      steps,
      waits_for: waitsFor,
    });
  }

  /** Notes that something the run may wait for has happened. Gives the run as it stands, unless it has ended. */
  async noteWake(id: string): Promise<Run | undefined> {
    const query = this.db.updateTable("runs").set({ is_woken: 1 }).where("id", "=", id).where("ended_at", "is", null);
    const row = await query.returningAll().executeTakeFirst();
    return row && toRun(row);
  }

  /** Whether a wake was noted since this was last asked. */
  async takeWake(id: string): Promise<boolean> {
    const query = this.db.updateTable("runs").set({ is_woken: 0 }).where("id", "=", id).where("is_woken", "=", 1);
    return (await query.executeTakeFirstOrThrow()).numUpdatedRows === 1n;
  }

  /** Ends a wait. `jobId` is the job that carries the run from now on. */
  async requeue(id: string, jobId: number): Promise<void> {
    const changes = { status: "queued" as const, waits_for: null, is_woken: 0, job_id: jobId };
    await this.db.updateTable("runs").set(changes).where("id", "=", id).execute();
  }

  async setPreview(id: string, deliveryId: number | null): Promise<void> {
    await this.db.updateTable("runs").set({ preview_id: deliveryId }).where("id", "=", id).execute();
  }

  /** Holds the row until the transaction ends. */
  async lock(id: string): Promise<Run> {
    const query = this.db.updateTable("runs").set((eb) => ({ control: eb.ref("control") }));
    return toRun(await query.where("id", "=", id).returningAll().executeTakeFirstOrThrow());
  }

  async controlOf(id: string): Promise<RunControl> {
    const { control } = only(await selectControl(this.db, { id }));
    return JSON.parse(control) as RunControl;
  }

  async setControl(id: string, control: RunControl): Promise<void> {
    await this.db
      .updateTable("runs")
      .set({ control: JSON.stringify(control) })
      .where("id", "=", id)
      .execute();
  }

  async setArtifacts(id: string, artifacts: Run["artifacts"]): Promise<void> {
    await this.db
      .updateTable("runs")
      .set({ artifacts: JSON.stringify(artifacts) })
      .where("id", "=", id)
      .execute();
  }

  /** Returns nothing when the run has already ended, so that it ends once. */
  async end(id: string, { status, result, error, failure }: RunEnding): Promise<Run | undefined> {
    const ending = { status, result, error, failure: failure ?? USUAL_FAILURE[status], ended_at: this.context.now() };
    const [row] = await endRun(this.db, { id, ...ending });
    return row && toRun(row);
  }

  /** Oldest first. */
  async tree(rootId: string): Promise<Run[]> {
    const query = this.db.selectFrom("runs").selectAll().where("root_id", "=", rootId);
    return (await query.orderBy("job_id").orderBy("id").execute()).map(toRun);
  }

  async isTreeLive(rootId: string): Promise<boolean> {
    return (await selectAnyLive(this.db, { rootId })).length > 0;
  }

  /** Of one session or of all, in the order in which they were queued. */
  async live(sessionKey?: string): Promise<Run[]> {
    return (await selectLive(this.db, { sessionKey: sessionKey || undefined })).map(toRun);
  }

  async latestIn(sessionKey: string): Promise<Run | undefined> {
    const query = this.db.selectFrom("runs").selectAll().where("session_key", "=", sessionKey);
    const row = await query.orderBy("id", "desc").limit(1).executeTakeFirst();
    return row && toRun(row);
  }

  /** The background runs that a session started, newest first. */
  async startedBy(sessionKey: string, options: { liveOnly: boolean; limit: number }): Promise<Run[]> {
    const rows = await this.db
      .selectFrom("runs as parent")
      .innerJoin("runs as child", (join) =>
        join.onRef("child.root_id", "=", "parent.root_id").onRef("child.parent_id", "=", "parent.id"),
      )
      .selectAll("child")
      .where("parent.session_key", "=", sessionKey)
      .where("child.kind", "in", ["child", "relay"])
      .$if(options.liveOnly, (query) => query.where("child.status", "in", LIVE_STATUSES))
      .orderBy("child.job_id", "desc")
      .orderBy("child.id", "desc")
      .limit(options.limit)
      .execute();
    return rows.map(toRun);
  }

  async countLive(): Promise<{ queued: number; running: number; waiting: number }> {
    const rows = await this.db
      .selectFrom("runs")
      .select((eb) => ["status", eb.fn.countAll<number>().as("count")])
      .where("status", "in", LIVE_STATUSES)
      .groupBy("status")
      .execute();
    return { queued: 0, running: 0, waiting: 0, ...Object.fromEntries(rows.map((row) => [row.status, row.count])) };
  }
}

function toRun(row: Selectable<Schema["runs"]>): Run {
  return {
    id: row.id,
    parentId: row.parent_id,
    rootId: row.root_id,
    agentId: row.agent_id,
    sessionKey: row.session_key,
    kind: row.kind,
    label: row.label,
    depth: row.depth,
    status: row.status,
    origin: JSON.parse(row.origin) as Origin,
    jobId: row.job_id,
    timeoutSeconds: row.timeout_seconds,
    activeMs: row.active_ms,
    steps: row.steps,
    allowances: JSON.parse(row.allowances) as Allowance[],
    control: JSON.parse(row.control) as RunControl,
    artifacts: JSON.parse(row.artifacts) as Run["artifacts"],
    failure: row.failure,
    terms: JSON.parse(row.terms) as RunTerms,
    waitsFor: row.waits_for,
    previewId: row.preview_id,
    result: row.result,
    error: row.error,
    createdAt: row.created_at,
    endedAt: row.ended_at,
  };
}
