import { randomUUID } from "node:crypto";
import type { AgentConfig } from "@switchyard/config";
import type { Budget } from "@switchyard/protocol";
import { labelOf, queueRun, queueUnattended } from "@switchyard/runtime";
import type { Allowance, Origin, Run, RunTerms, Transaction, Unit, WorkflowSource } from "@switchyard/store";
import { WORKFLOW_POOL } from "./children.ts";

export const WORKFLOW_JOB = "workflow";

export type StartOptions = ({ parent: Run } | { origin: Origin }) & {
  /** Tool steps and critics that name no agent have this one. */
  agent: AgentConfig;
  /** The parent waits for it under this name. Otherwise its outcome is reported, as a child's or to its chat. */
  awaitedBy?: string;
  /** In place of its parent's. `agents` limits who may be given its steps. */
  terms?: RunTerms;
  /** In place of its parent's, or of a project budget of its own. */
  allowances?: Allowance[];
  budget?: Budget;
  /** What an earlier run has finished, which this one need not do again, and that run's `keyPrefix`. */
  carried?: {
    units: Unit[];
    keyPrefix: string;
    /** That run's id, if this one is only to undo it. */
    undoes?: string;
  };
};

/** The source must have been checked. Gives the run's id. */
export async function startWorkflow(tx: Transaction, source: WorkflowSource, options: StartOptions): Promise<string> {
  const { agent, awaitedBy, carried, budget = source.definition.budget } = options;
  const key = randomUUID();
  const request = {
    kind: "workflow" as const,
    agent,
    sessionKey: `agent:${agent.id}:workflow:${key}`,
    label: labelOf(source.definition.name),
    job: { kind: WORKFLOW_JOB, pool: WORKFLOW_POOL },
    budget,
  };
  const runId = await ("parent" in options
    ? queueRun(
        tx,
        { parent: options.parent },
        {
          ...request,
          agentId: agent.id,
          allowances: options.allowances,
          terms: { ...(options.terms ?? options.parent.terms), awaitedBy },
        },
      )
    : queueUnattended(tx, {
        ...request,
        origin: { source: { kind: "workflow", id: key }, ...options.origin },
        allowances: options.allowances ?? [{ kind: "project", scope: `workflow:${key}`, limit: agent.budget.project }],
        terms: options.terms,
      }));
  const finished = Math.max(
    0,
    ...(carried?.units ?? []).map(({ finishedAs = 0, effect }) => Math.max(finishedAs, effect?.order ?? 0)),
  );
  const { keyPrefix = runId, undoes } = carried ?? {};
  const failure = undoes && "the workflow that called it failed";
  await tx.workflows.add({ ...source, runId, state: { events: [], finished, keyPrefix, undoes, failure } });
  for (const unit of carried?.units ?? []) await tx.workflows.saveUnit(runId, unit);
  return runId;
}
