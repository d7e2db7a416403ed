import type { UnitView, Workflow } from "@switchyard/protocol";
import { Table } from "../database.ts";
import { boundedKey } from "./bounded-key.ts";

/** What a workflow began with. It never changes, so edits to the files do not reach a run. */
export interface WorkflowSource {
  definition: Workflow;
  /** The workflows that its steps call, at any depth, by name. */
  called: Record<string, Workflow>;
  inputs: Record<string, unknown>;
}

export interface WorkflowState {
  /** Why it is undoing its steps. */
  failure?: string;
  /** Those that no step has taken yet. */
  events: { name: string; payload: unknown }[];
  /** Counts the units that have finished, to give their order. */
  finished: number;
  /** Begins its idempotency keys. A run that takes up an earlier one keeps it. */
  keyPrefix: string;
  output?: unknown;
  /** The run that took it up again after it had ended. */
  continuedAs?: string;
  /** The run, which had succeeded, whose steps this one only undoes. */
  undoes?: string;
}

/** What a unit did, or may have done, to the world. It is all that its undo gets to see. */
interface Effect {
  runId: string | undefined;
  output: unknown;
  artifacts: Record<string, string>;
  item: unknown;
  round: number;
  /** Its place among the workflow's effects. */
  order: number;
}

/** With what only the engine needs. */
export interface Unit extends UnitView {
  /** The producer's session, where feedback goes. */
  sessionKey?: string;
  /** An output that has not passed its checks yet. */
  candidate?: { output: unknown; artifacts: Record<string, string> };
  /** What the next attempt is told. */
  feedback?: string;
  /** The latest, for a step that can be undone. It outlives a failed check and a rerun. */
  effect?: Effect;
  retries: number;
  /** Attempts after a crash, which do not use up `retries`. */
  repeats?: number;
  returns: number;
  asks: number;
  /** Part of its idempotency key. It rises when the work is done anew, and not for a retry. */
  round: number;
  notBefore?: number;
  waitsUntil?: number;
  /** The workflow that it called has run out of time, and is undoing its steps. */
  isTimedOut?: boolean;
  resource?: string;
  finishedAs?: number;
}

export interface StoredWorkflow extends WorkflowSource {
  runId: string;
  state: WorkflowState;
}

export class Workflows extends Table {
  async add({ runId, state, ...source }: StoredWorkflow): Promise<void> {
    const row = {
      run_id: runId,
      name: source.definition.name,
      source: JSON.stringify(source),
      state: JSON.stringify(state),
    };
    await this.db.insertInto("workflows").values(row).execute();
  }

  async find(runId: string): Promise<StoredWorkflow | undefined> {
    const row = await this.db.selectFrom("workflows").selectAll().where("run_id", "=", runId).executeTakeFirst();
    return (
      row && { ...(JSON.parse(row.source) as WorkflowSource), runId, state: JSON.parse(row.state) as WorkflowState }
    );
  }

  async saveState(runId: string, state: WorkflowState): Promise<void> {
    await this.db
      .updateTable("workflows")
      .set({ state: JSON.stringify(state) })
      .where("run_id", "=", runId)
      .execute();
  }

  async units(runId: string): Promise<Unit[]> {
    const query = this.db.selectFrom("workflow_units").select("body").where("run_id", "=", runId);
    return (await query.orderBy("key").execute()).map((row) => JSON.parse(row.body) as Unit);
  }

  async saveUnit(runId: string, unit: Unit): Promise<void> {
    const body = JSON.stringify(unit);
    await this.db
      .insertInto("workflow_units")
      .values({ run_id: runId, key: boundedKey(unit.key), body })
      .onConflict((conflict) => conflict.columns(["run_id", "key"]).doUpdateSet({ body }))
      .execute();
  }
}
