// What becomes of a run that fails: a restart from its checkpoint, within limits, or its end.
import type { AgentConfig } from "@switchyard/config";
import { backoffMs, type FailureClass } from "@switchyard/protocol";
import type { Run, Transaction } from "@switchyard/store";
import type { Services } from "../services.ts";
import { cancelRun } from "./cancel.ts";
import { endRun, partialOutput } from "./end-run.ts";
import { framed, outcomeOf } from "./framing.ts";
import { isBackground } from "./kinds.ts";
import { aboutRun, jobOf } from "./queue-run.ts";
import type { Failure } from "./watch.ts";

/** The first wait before a restart. A class that is not here is never retried. */
const FIRST_WAIT_MS: Partial<Record<FailureClass, number>> = {
  transient: 1000,
  rate_limited: 5000,
  invalid_output: 0,
  timeout: 0,
  stalled: 0,
  crashed: 1000,
  unknown_effect: 0,
};
const LONGEST_WAIT_MS = 60_000;
/** The model can do better only if it hears of these. */
const TOLD_TO_MODEL: readonly FailureClass[] = ["invalid_output", "timeout", "stalled"];

/** The run's job must be finished or set aside. `draft` is what it was writing. */
export async function failRun(
  tx: Transaction,
  services: Services,
  id: string,
  fault: Failure,
  draft?: string,
): Promise<void> {
  const config = services.config();
  const run = await tx.runs.lock(id);
  const agent = config.agents.get(run.agentId);
  const isCutOff = fault.failure !== "budget_exceeded" && (await tx.calls.hasBegun(run.id));
  const failure = isCutOff ? "unknown_effect" : fault.failure;
  let reason = services.redact(fault.reason);
  tx.afterCommit(() => services.log.warn({ run: id, agent: run.agentId, failure }, `A run failed: ${fault.reason}`));

  if (agent && wantsRestart(run, agent, failure)) {
    const now = services.store.now();
    if (await hasRestartsLeft(tx, run, agent, now)) return restart(tx, run, agent, { failure, reason }, now);
    reason += " It was not restarted, since its parent's tasks have used up subagents.restartBudget.";
  }

  const children = (await tx.runs.tree(run.rootId)).filter((other) => other.parentId === id);
  // A supervised task takes its subtree with it. A conversation still hears from the children that it spawned.
  for (const child of children.filter(({ terms }) => terms.awaitedBy || run.terms.retryPolicy)) {
    await cancelRun(tx, child, "the run that started it failed.", { config, quiet: true });
  }
  const partial = [draft || (await partialOutput(tx, run)), ...unusedResults(children)];
  const result = partial.filter(Boolean).join("\n\n") || null;
  await endRun(tx, id, { status: "failed", result, error: reason, failure }, { config });
}

function wantsRestart(run: Run, agent: AgentConfig, failure: FailureClass): boolean {
  const allowed = { none: 0, once: 1, bounded: agent.subagents.restartBudget.count }[run.terms.retryPolicy ?? "none"];
  // An output that misses its schema always gets one more try.
  const least = failure === "invalid_output" && run.terms.outputSchema ? 1 : 0;
  const isRetried = isBackground(run) && FIRST_WAIT_MS[failure] !== undefined;
  return isRetried && (run.control.restarts?.length ?? 0) < Math.max(allowed, least);
}

/** Siblings share one budget, so that a common cause does not restart them all again and again. */
async function hasRestartsLeft(tx: Transaction, run: Run, agent: AgentConfig, now: number): Promise<boolean> {
  const { count, windowSeconds } = agent.subagents.restartBudget;
  const siblings = (await tx.runs.tree(run.rootId)).filter((other) => other.parentId === run.parentId);
  const times = siblings.flatMap(({ control }) => control.restarts ?? []);
  return times.filter((time) => time > now - windowSeconds * 1000).length < count;
}

async function restart(tx: Transaction, run: Run, agent: AgentConfig, fault: Failure, now: number): Promise<void> {
  const { failure, reason } = fault;
  const restarts = [...(run.control.restarts ?? []), now];
  await tx.runs.setControl(run.id, { ...run.control, restarts, restartedAtMs: run.activeMs });
  if (TOLD_TO_MODEL.includes(failure)) await tx.inputs.add(run.id, framed("Your attempt failed; try again", reason));
  const dueAt = now + backoffMs(restarts.length, FIRST_WAIT_MS[failure] ?? 0, LONGEST_WAIT_MS);
  await tx.runs.requeue(run.id, await tx.jobs.enqueue({ ...jobOf(run, agent), dueAt }));
  await tx.events.append({ event: "run.restarted", payload: { ...aboutRun(run), failure, reason } });
}

/** What delegates found is paid for, and is the best that a parent out of budget has to show. */
function unusedResults(children: Run[]): string[] {
  const delegates = children.filter(({ kind, terms, result }) => kind === "child" && terms.awaitedBy && result);
  const latestCall = delegates.at(-1)?.terms.awaitedBy;
  return delegates
    .filter(({ terms }) => terms.awaitedBy === latestCall)
    .map((child) => `"${child.label}": ${outcomeOf(child)}`);
}
