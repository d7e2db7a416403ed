import type { GoalPhase, PlanView, TaskRequest, TaskResult, Workflow } from "@switchyard/protocol";
import { Table } from "../database.ts";

export interface Plan extends PlanView {
  /** As the gate let it through. */
  checked?: { definition: Workflow; tools: string[] };
}

export interface Goal {
  text: string;
  phase: GoalPhase;
  plans: Plan[];
  /** With the planner, the verifier and people. Those with the steps are in the plans' workflows. */
  messages: (TaskRequest | TaskResult)[];
  /** The child that it waits for. */
  childId?: string;
  /** Plans in a row that the gate refused, and that finished nothing new. */
  refusals: number;
  stalls: number;
}

export class Goals extends Table {
  async get(runId: string): Promise<Goal> {
    const query = this.db.selectFrom("goals").select("body").where("run_id", "=", runId);
    return JSON.parse((await query.executeTakeFirstOrThrow()).body) as Goal;
  }

  async save(runId: string, goal: Goal): Promise<void> {
    const body = JSON.stringify(goal);
    await this.db
      .insertInto("goals")
      .values({ run_id: runId, body })
      .onConflict((conflict) => conflict.column("run_id").doUpdateSet({ body }))
      .execute();
  }
}
