// `delegate_task`. The call is made again each time that one of its children ends, and reads from the store where it stands.
import { defineTool, ToolError, type ToolOutput } from "@switchyard/agent";
import type { FailureClass } from "@switchyard/protocol";
import type { Run, Transaction } from "@switchyard/store";
import * as z from "zod";
import { cancelRun } from "../runs/cancel.ts";
import type { RunTool, ToolContext, Wait } from "../tools/context.ts";
import { limitedTo, runsThatMaySpawn } from "../tools/permission.ts";
import { type Contract, contractSchema, parseContract, respelled } from "./contract.ts";
import { refuseUnaskedFanOut } from "./fan-out.ts";
import { compileSchema } from "./output-schema.ts";
import { resultsOf } from "./results.ts";
import { checkTask, startTask, targetOf } from "./start-task.ts";

const USUAL_STEPS = 50;
/** Another model or agent would meet the same limit, or would repeat what must not be repeated unasked. */
const FINAL_FAILURES: readonly (FailureClass | null)[] = ["budget_exceeded", "policy_denied", "unknown_effect"];

/** The model is shown the fields that it needs most. The rest of the contract is accepted all the same. */
const { goal: _goal, harness: _harness, fallback: _fallback, toolsets: _toolsets, ...shown } = contractSchema.shape;
const input = z.looseObject({
  goal: z.string().optional(),
  tasks: z
    .array(z.looseObject({ goal: z.string() }))
    .optional()
    .describe("A batch. Each takes any field here, and those here are its defaults"),
  ...shown,
  budget: z.looseObject({}).optional().describe("Any of steps (50), tokens, usd, seconds"),
});

const tool = defineTool({
  name: "delegate_task",
  description:
    "Hand a goal, or a batch that runs side by side, to fresh sub-agents, and wait for their summaries. " +
    "They see nothing of this conversation. The limits that you set are enforced.",
  input,
  repeatable: true,
  footprint: { thing: "workspace", way: "delegating" },
  async run({ tasks, ...defaults }, context: ToolContext) {
    if (tasks?.length === 0 && !defaults.goal) throw new ToolError("Give a goal, or at least one task.");
    const contracts = (tasks?.length ? tasks : [{}]).map((task, index) =>
      parseContract({ retryPolicy: "once", ...respelled(defaults), ...respelled(task) }, `Task ${index + 1}`),
    );
    for (const { outputSchema } of contracts) if (outputSchema) await compileSchema(outputSchema);
    return context.commit((tx) => advance(tx, context, contracts));
  },
});

export const delegateTask: RunTool = limitedTo(runsThatMaySpawn, tool);

async function advance(tx: Transaction, context: ToolContext, contracts: Contract[]): Promise<ToolOutput | Wait> {
  let children = await childrenOf(tx, context);
  if (children.length === 0) return begin(tx, context, contracts);

  let abortedBy: number | undefined;
  for (const [index, contract] of contracts.entries()) {
    const child = children[index];
    if (child?.status !== "failed") continue;
    if (contract.onFailure === "abort") abortedBy ??= index + 1;
    if (contract.onFailure === "fallback") await fallBack(tx, context, contract, child);
  }
  children = await childrenOf(tx, context);
  for (const child of abortedBy === undefined ? [] : children) {
    await cancelRun(tx, child, `task ${abortedBy} failed, and its onFailure is abort.`, { config: context.config });
  }
  children = await childrenOf(tx, context);
  if (children.some((child) => child.endedAt === null)) return { waitsFor: "children" };
  return JSON.stringify({ results: await resultsOf(tx, context, children), abortedBy });
}

async function begin(tx: Transaction, context: ToolContext, contracts: Contract[]): Promise<Wait> {
  const { maxChildrenPerAgent: most } = context.agent.subagents;
  const live = (await tx.runs.startedBy(context.run.sessionKey, { liveOnly: true, limit: most })).length;
  if (live + contracts.length > most) {
    throw new ToolError(
      `The batch has ${contracts.length} tasks${live > 0 ? ` and ${live} already run` : ""}, but the limit is ${most} ` +
        "(maxChildrenPerAgent). Nothing was started. Send fewer at a time.",
    );
  }
  await refuseUnaskedFanOut(tx, context);
  // A refusal of any one undoes the transaction, and so those before it.
  for (const [index, contract] of contracts.entries()) {
    if (contract.onFailure === "fallback") checkTask(context, fallbackOf(context, contract));
    await startTask(tx, context, contract, { awaitedBy: context.callId, index, steps: USUAL_STEPS });
  }
  return { waitsFor: "children" };
}

/** What the contract names, or else the same agent on its primary model. */
function fallbackOf(context: ToolContext, contract: Contract): Contract {
  const { agentId = contract.agentId, model = targetOf(context, agentId).models[0].ref } = contract.fallback ?? {};
  return { ...contract, agentId, model, harness: undefined };
}

/** Once, in a fresh session. */
async function fallBack(tx: Transaction, context: ToolContext, contract: Contract, failed: Run): Promise<void> {
  const { task } = failed.terms;
  if (task?.isFallback || FINAL_FAILURES.includes(failed.failure)) return;
  const options = { awaitedBy: context.callId, index: task?.index, steps: USUAL_STEPS, isFallback: true };
  try {
    await startTask(tx, context, fallbackOf(context, contract), options);
  } catch (error) {
    if (!(error instanceof ToolError)) throw error;
    await tx.runs.setArtifacts(failed.id, { ...failed.artifacts, fallbackRefused: error.message });
  }
}

/** In input order. A fallback or a retry takes the place of the run that failed. */
async function childrenOf(tx: Transaction, { run, callId }: ToolContext): Promise<Run[]> {
  const all = (await tx.runs.tree(run.rootId)).filter(
    (other) => other.parentId === run.id && other.terms.awaitedBy === callId,
  );
  const newest: Run[] = [];
  for (const child of all.toSorted((a, b) => a.createdAt - b.createdAt)) newest[child.terms.task?.index ?? 0] = child;
  return newest;
}
