// The coordinator as a feature of the runtime.
import { ADMIN_CHANNEL } from "@switchyard/protocol";
import {
  cancelRun,
  endRun,
  type Feature,
  framed,
  keepForNextTurn,
  recordChange,
  type Services,
  shortId,
  tellChat,
} from "@switchyard/runtime";
import type { JobHandler, Run, Transaction } from "@switchyard/store";
import type { Engine } from "../workflows/engine/pass.ts";
import { COORDINATOR } from "./asking.ts";
import { goalCommand } from "./command.ts";
import { GOAL_JOB } from "./start.ts";

export function coordinatorFeature(services: Services, engine: () => Promise<Engine>): Feature {
  const job: JobHandler = {
    async run(lease) {
      const { pursue } = await import("./pursue.ts");
      return pursue(await engine(), lease);
    },
    async abandon(tx, { subject }, error) {
      const options = { config: services.config() };
      await endRun(tx, subject, { status: "failed", result: null, error, failure: "crashed" }, options);
    },
  };
  return {
    jobs: { [GOAL_JOB]: job },
    commands: [goalCommand],
    async onEvent(tx, { event, payload }) {
      if (event !== "run.ended" || payload.kind !== "goal") return;
      const run = await tx.runs.get(payload.runId);
      await cancelRun(tx, run, "its goal has ended.", { config: services.config(), quiet: true });
      const detail = JSON.stringify({ id: run.id, status: run.status, failure: run.failure });
      await recordChange(tx, { actor: COORDINATOR, action: "goals.end", detail });
      await tellOutcome(tx, run);
    },
  };
}

/** The conversation's agent reads it with the next message, so that the person can ask about it. */
async function tellOutcome(tx: Transaction, run: Run): Promise<void> {
  const isReached = run.status === "succeeded";
  const name = `The goal "${run.label}" (${shortId(run.id)})`;
  const text = isReached
    ? run.result?.trim() || `${name} is reached.`
    : `${name} ${run.status === "failed" ? "was not reached" : "was cancelled"}: ${run.error}`;
  await tellChat(tx, run, isReached ? "answer" : "notice", text);
  if (run.origin.address.channel !== ADMIN_CHANNEL)
    await keepForNextTurn(
      tx,
      run.origin,
      framed(`The coordinator told this chat of the goal ${shortId(run.id)}`, text),
    );
}
