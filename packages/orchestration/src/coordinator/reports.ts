// A goal as people see it.
import { type GoalDetail, type GoalSummary, RequestError, type TaskState } from "@switchyard/protocol";
import { findRun } from "@switchyard/runtime";
import type { Goal, Run, Tables } from "@switchyard/store";
import { answerOf, COORDINATOR } from "./asking.ts";
import { blackboardOf, type Work, workOf } from "./blackboard.ts";

type Messages = TaskState["messageHistory"];

/** By its id or the end of that. */
export async function findGoal(
  tables: Tables,
  id: string,
  listCommand: string,
  isVisible?: (run: Run) => boolean,
): Promise<Run> {
  const run = await findRun(tables, id, listCommand, isVisible);
  if (run.kind === "goal") return run;
  throw new RequestError("not_found", `The run ${run.id} is no goal. ${listCommand} shows those that are.`);
}

export function summaryOf(run: Omit<GoalSummary, "goal" | "phase">, { text, phase }: Goal): GoalSummary {
  const { id, agentId, status, error, createdAt, endedAt } = run;
  return { id, goal: text, agentId, status, phase, error, createdAt, endedAt };
}

export async function detailOf(tables: Tables, run: Run): Promise<GoalDetail> {
  const goal = await tables.goals.get(run.id);
  const plans = goal.plans.map(({ checked: _checked, ...plan }) => plan);
  return { ...summaryOf(run, goal), result: run.result, plans, state: await stateOf(tables, run, goal) };
}

async function stateOf(tables: Tables, run: Run, { plans, messages }: Goal): Promise<TaskState> {
  const plan = plans.findLast(({ checked }) => checked);
  const done = (plan ? await workOf(tables, plan) : []).filter(({ unit }) => unit.status === "succeeded");
  const completedSteps = plan?.workflowId ? done.map(({ step }) => step.id) : (plan?.carried ?? []);
  const ids = (plan?.checked?.definition.steps ?? []).map(({ id }) => id);
  const board = await blackboardOf(tables, plans);

  const runs = new Map((await tables.runs.tree(run.id)).map((each) => [each.id, each]));
  const history = [...messages];
  for (const each of plans) {
    const own = new Map([...runs].filter(([, child]) => child.parentId === each.workflowId));
    for (const work of await workOf(tables, each)) history.push(...messagesOf(work, own));
  }
  return {
    taskId: run.id,
    completedSteps,
    pendingSteps: ids.filter((id) => !completedSteps.includes(id)),
    artifacts: Object.fromEntries([...board].map(([id, { unit }]) => [id, unit.versions])),
    messageHistory: history.sort((a, b) => a.timestamp - b.timestamp),
  };
}

/** For the attempts that are among `runs`, which leaves out those carried over from an earlier plan. */
function messagesOf({ step, unit, items }: Work, runs: ReadonlyMap<string, Run>): Messages {
  return [unit, ...items]
    .flatMap(({ attempts }) => attempts)
    .flatMap(({ runId: taskId, stage, why }): Messages => {
      const run = runs.get(taskId);
      if (!run) return [];
      const { task, call } = run.terms;
      const other = stage === "person" ? "person" : (call?.name ?? run.agentId);
      const request = {
        type: "request" as const,
        taskId,
        sender: COORDINATOR,
        target: other,
        timestamp: run.createdAt,
        payload: task?.brief ?? (call ? JSON.stringify(call.args) : run.label),
        outputFormat: stage === "work" ? step.outputSchema : undefined,
        feedback: why,
      };
      if (run.endedAt === null) return [request];
      const isStructured = stage !== "work" || step.outputSchema !== undefined;
      const outcome = { payload: isStructured ? answerOf(run) : run.result, error: run.error ?? undefined };
      return [
        request,
        { type: "result", taskId, sender: other, target: COORDINATOR, timestamp: run.endedAt, ...outcome },
      ];
    });
}
