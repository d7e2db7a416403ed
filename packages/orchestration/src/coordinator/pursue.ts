// A goal's job. Each time that it is woken it looks at everything, in one transaction. Nothing else writes a goal.
import { ToolError } from "@switchyard/agent";
import { endRun } from "@switchyard/runtime";
import type { Lease, Run, RunEnding, Transaction } from "@switchyard/store";
import { park } from "../workflows/engine/park.ts";
import type { Engine } from "../workflows/engine/pass.ts";
import { advance, failed } from "./phases.ts";

export function pursue(engine: Engine, lease: Lease): Promise<void> {
  return lease.transaction(async (tx) => {
    const run = await tx.runs.lock(lease.job.subject);
    await tx.runs.checkpoint({ ...run, status: "running", waitsFor: null });
    const ending = run.control.isPaused ? undefined : await look(engine, tx, run);
    if (ending) {
      await lease.finish(tx);
      await endRun(tx, run.id, ending, { config: engine.services.config() });
      return;
    }
    const isAsking = (await tx.approvals.pending({ runId: run.id })).length > 0;
    await park(tx, lease, run, isAsking ? "person" : "children");
  });
}

async function look(engine: Engine, tx: Transaction, run: Run): Promise<RunEnding | void> {
  const { config: currentConfig, store } = engine.services;
  const config = currentConfig();
  const agent = config.agents.get(run.agentId);
  if (!agent) return failed(`its agent "${run.agentId}" is no longer in the configuration.`, "permanent");
  const goal = await tx.goals.get(run.id);
  const ending = await advance({ tx, engine, run, goal, config, agent, origin: run.origin, now: store.now() }).catch(
    (error: unknown) => {
      if (error instanceof ToolError) return failed(error.message, "permanent");
      throw error;
    },
  );
  await tx.goals.save(run.id, goal);
  return ending;
}
