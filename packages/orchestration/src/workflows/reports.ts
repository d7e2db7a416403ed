// A workflow's run as people see it.
import {
  kindsOf,
  RequestError,
  type RunDetail,
  type UnitView,
  unitSchema,
  type WorkflowDetail,
  type WorkflowSummary,
} from "@switchyard/protocol";
import { findRun } from "@switchyard/runtime";
import type { Run, StoredWorkflow, Tables } from "@switchyard/store";
import { freshUnit } from "./engine/pass.ts";
import { StepGraph } from "./graph.ts";

const WHOLE_TREE = 1_000_000;

/** By its id or the end of that. */
export async function findWorkflow(
  tables: Tables,
  id: string,
  listCommand: string,
  isVisible: (run: Run) => boolean = () => true,
): Promise<Run> {
  const run = await findRun(tables, id, listCommand, isVisible);
  if (run.kind === "workflow") return run;
  throw new RequestError("not_found", `The run ${run.id} is no workflow. ${listCommand} shows those that are.`);
}

export async function summaryOf(tables: Tables, run: RunDetail): Promise<WorkflowSummary> {
  return summarised(run, await flowOf(tables, run.id), await tables.workflows.units(run.id));
}

export async function detailOf(tables: Tables, { id, rootId }: Run): Promise<WorkflowDetail> {
  const flow = await flowOf(tables, id);
  const { definition, inputs, state } = flow;
  const stored = await tables.workflows.units(id);
  const tree = new RunTree(await tables.runReports.list({ rootId, limit: WHOLE_TREE }));
  // A workflow that was taken up again carries attempts from the trees before it.
  for (const { runId } of stored.flatMap(({ attempts }) => attempts)) {
    const earlier = tree.runs.has(runId) ? undefined : await tables.runs.find(runId);
    if (earlier) tree.add(await tables.runReports.list({ rootId: earlier.rootId, limit: WHOLE_TREE }));
  }
  const run = tree.runs.get(id);
  if (!run) throw new Error(`The run ${id} is missing from the store.`);

  const { order } = new StepGraph(definition.steps);
  const units = order.flatMap((step) => {
    const own = stored.filter(({ stepId }) => stepId === step.id);
    if (!own.some(({ key }) => key === step.id)) own.push(freshUnit(step.id, step.id));
    return own.sort((a, b) => Number(a.isUndo ?? 0) - Number(b.isUndo ?? 0) || (a.index ?? -1) - (b.index ?? -1));
  });
  return {
    ...summarised(run, flow, stored),
    ...tree.costOf(id),
    description: definition.description,
    inputs,
    output: state.output,
    isUndoing: run.endedAt === null && state.failure !== undefined,
    continuedAs: state.continuedAs,
    steps: order.map((step) => ({
      id: step.id,
      kind: kindsOf(step)[0] ?? "agent",
      needs: step.needs,
      description: step.description,
      isList: step.forEach !== undefined,
      hasUndo: step.undo !== undefined,
    })),
    units: units.map((unit) => ({ ...unitSchema.parse(unit), attempts: attemptsOf(unit, tree) })),
  };
}

function attemptsOf({ attempts }: UnitView, tree: RunTree): WorkflowDetail["units"][number]["attempts"] {
  return attempts.flatMap((attempt) => {
    const run = tree.runs.get(attempt.runId);
    if (!run) return [];
    const { status, waitsFor, error, createdAt, startedAt, endedAt } = run;
    return { ...attempt, status, waitsFor, error, createdAt, startedAt, endedAt, ...tree.costOf(run.id) };
  });
}

function summarised(run: RunDetail, { definition }: StoredWorkflow, units: UnitView[]): WorkflowSummary {
  const { id, rootId, parentId, agentId, status, error, senderName, createdAt, endedAt } = run;
  const done = units.filter((unit) => unit.key === unit.stepId && ["succeeded", "skipped"].includes(unit.status));
  const progress = { name: definition.name, stepCount: definition.steps.length, stepsDone: done.length };
  return { id, rootId, parentId, agentId, status, error, senderName, createdAt, endedAt, ...progress };
}

async function flowOf(tables: Tables, id: string): Promise<StoredWorkflow> {
  const flow = await tables.workflows.find(id);
  if (!flow) throw new Error(`The workflow ${id} is missing from the store.`);
  return flow;
}

class RunTree {
  readonly runs = new Map<string, RunDetail>();
  readonly #children = new Map<string | null, string[]>();

  constructor(runs: RunDetail[]) {
    this.add(runs);
  }

  add(runs: RunDetail[]): void {
    for (const run of runs) {
      this.runs.set(run.id, run);
      const siblings = this.#children.get(run.parentId) ?? [];
      siblings.push(run.id);
      this.#children.set(run.parentId, siblings);
    }
  }

  /** With all below it. */
  costOf(id: string): { tokens: number; usd: number } {
    const { tokens = 0, usd = 0 } = this.runs.get(id) ?? {};
    return (this.#children.get(id) ?? [])
      .map((child) => this.costOf(child))
      .reduce((sum, cost) => ({ tokens: sum.tokens + cost.tokens, usd: sum.usd + cost.usd }), { tokens, usd });
  }
}
