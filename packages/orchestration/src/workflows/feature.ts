// The workflow engine as a feature of the runtime.
import { ADMIN_CHANNEL, clip } from "@switchyard/protocol";
import {
  cancelRun,
  endRun,
  type Feature,
  framed,
  keepForNextTurn,
  recordChange,
  type Services,
  tellChat,
  wakeRun,
} from "@switchyard/runtime";
import type { JobHandler, Run, Transaction } from "@switchyard/store";
import { IDLE_JOB, WORKFLOW_POOL } from "./engine/children.ts";
import { type Engine, loadEngine } from "./engine/pass.ts";
import { reconcile } from "./engine/reconcile.ts";
import { WORKFLOW_JOB } from "./engine/start.ts";
import { callTool } from "./engine/tool-step.ts";
import { TIMER_JOB } from "./engine/waits.ts";
import { type Policies, USUAL_POLICIES } from "./policies/index.ts";

const MAX_AUDITED_CHARS = 1000;

/** Loads the evaluator and the schema checker when a workflow first needs them. */
export function lazyEngine(services: Services, policies: Policies = USUAL_POLICIES): () => Promise<Engine> {
  let engine: Promise<Engine> | undefined;
  return () => {
    engine ??= loadEngine(services, policies);
    return engine;
  };
}

export function workflowFeature(services: Services, engine: () => Promise<Engine>): Feature {
  const abandon: JobHandler["abandon"] = async (tx, job, reason) => {
    const options = { config: services.config() };
    const error = `${reason}. Nothing was undone.`;
    await endRun(tx, job.subject, { status: "failed", result: null, error, failure: "crashed" }, options);
  };
  const timer: JobHandler = {
    run: (lease) => lease.transaction((tx) => wakeRun(tx, lease.job.subject)),
    abandon: (tx, job) => wakeRun(tx, job.subject),
  };
  // A waiting step is woken by a decision, which is for its workflow to look at.
  const idle: JobHandler = {
    run: (lease) =>
      lease.transaction(async (tx) => {
        const run = await tx.runs.get(lease.job.subject);
        const isAsking = (await tx.approvals.pending({ runId: run.id })).length > 0;
        await tx.runs.checkpoint({ ...run, status: "waiting", waitsFor: isAsking ? "person" : "event" });
        await lease.park(tx);
        await wakeRun(tx, run.parentId ?? run.id);
      }),
    abandon,
  };

  return {
    jobs: {
      [WORKFLOW_JOB]: { run: async (lease) => reconcile(await engine(), lease), abandon },
      [TIMER_JOB]: timer,
      [IDLE_JOB]: idle,
    },
    pools: { [WORKFLOW_POOL]: 8 },
    driverOf: ({ run }) => (run.terms.call ? callTool : undefined),
    async onEvent(tx, { event, payload }) {
      if (event !== "run.ended" || payload.kind !== "workflow") return;
      const run = await tx.runs.get(payload.runId);
      await cancelRun(tx, run, "its workflow has ended.", { config: services.config(), quiet: true });
      const detail = `${run.label} (${run.id}) ${run.status}${run.error ? `: ${clip(run.error, MAX_AUDITED_CHARS)}` : ""}`;
      await recordChange(tx, { actor: `workflow:${run.id}`, action: "workflows.end", detail });
      if (run.parentId === null && run.origin.source?.kind === "workflow") await tellOutcome(tx, run);
    },
  };
}

/** The conversation's agent reads it with the next message, so that the person can ask about it. */
async function tellOutcome(tx: Transaction, run: Run): Promise<void> {
  const isDone = run.status === "succeeded";
  const text = isDone
    ? `The workflow ${run.label} (${run.id}) is done.\n\n${run.result}`.trim()
    : `The workflow ${run.label} (${run.id}) ${run.status === "failed" ? "failed" : "was cancelled"}: ${run.error}`;
  await tellChat(tx, run, isDone ? "answer" : "notice", text);
  if (run.origin.address.channel !== ADMIN_CHANNEL)
    await keepForNextTurn(tx, run.origin, framed("A workflow told this chat", text));
}
