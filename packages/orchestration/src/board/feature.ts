// The board as a feature of the runtime.
import type { StatusNotice } from "@switchyard/protocol";
import { cancelRun, endRun, type Feature, framed, type Services } from "@switchyard/runtime";
import type { JobHandler, Run, Transaction } from "@switchyard/store";
import { timeHasCome } from "./claims.ts";
import { cardNamed, GATEWAY, openDesk } from "./desk.ts";
import { DUE_JOB, dispatch, TIMER_POOL } from "./dispatch.ts";
import { runEnded, UNREPORTED } from "./failures.ts";
import { heldBy } from "./holder.ts";
import { boardTools, conversationTools } from "./tools/index.ts";

const MAX_REMINDERS = 2;
const REPORTING_TOOLS = ["kanban_complete", "kanban_block"];

const WORKER_NOTE =
  "You are working on a card of the board, and nobody reads your messages. When it is done, call kanban_complete " +
  "with a summary that whoever comes next can work from. If you cannot go on without a person, call kanban_block.";

export function boardFeature(services: Services): Feature {
  const { store, log } = services;
  const onTime = async (tx: Transaction, id: string): Promise<void> =>
    timeHasCome(await openDesk(services, tx, GATEWAY), await cardNamed(tx, Number(id)));
  const due: JobHandler = {
    run: (lease) =>
      lease.transaction(async (tx) => {
        await lease.finish(tx);
        await onTime(tx, lease.job.subject);
      }),
    abandon: (tx, job) => onTime(tx, job.subject),
  };

  const tools = boardTools(services);

  return {
    tools: () => tools,
    knownTools: (agent) => conversationTools(tools, agent),
    jobs: { [DUE_JOB]: due },
    pools: { [TIMER_POOL]: 4 },
    promptSection: (_who, tools) => (tools.includes("kanban_complete") ? WORKER_NOTE : undefined),

    async finishRun({ run, lease }) {
      if (run.kind !== "card") return undefined;
      return lease.transaction(async (tx) => {
        const held = await heldBy(tx, run);
        if (held?.attempt.purpose !== "work") return undefined;
        const { attempt } = held;
        if (attempt.reminders >= MAX_REMINDERS) return { failure: "invalid_output", reason: UNREPORTED };
        await tx.cardRecords.saveAttempt({ ...attempt, reminders: attempt.reminders + 1 });
        await tx.inputs.add(run.id, framed("Your card is still open", "Call kanban_complete, or kanban_block."));
        return undefined;
      });
    },

    async onEvent(tx, { event, payload }) {
      if (event === "tool.finished" && !payload.isError && REPORTING_TOOLS.includes(payload.name)) {
        await dismissWorker(tx, services, await tx.runs.get(payload.runId));
      }
      if (event !== "run.ended" || payload.kind !== "card") return;
      const run = await tx.runs.get(payload.runId);
      const held = await heldBy(tx, run);
      if (held?.attempt.purpose === "work") await runEnded(await openDesk(services, tx, GATEWAY), held.card, run);
    },

    /** A cap may have been raised, or an agent removed. */
    applyConfig() {
      const fillSeats = async (tx: Transaction): Promise<void> => {
        for (const assignee of await tx.cards.readyAssignees())
          await dispatch(await openDesk(services, tx, GATEWAY), assignee);
      };
      store
        .transaction(fillSeats)
        .catch((error: unknown) => log.error({ err: error }, "Ready cards could not be started"));
    },

    async notices(): Promise<StatusNotice[]> {
      const count = await store.read.cards.count("blocked");
      const message = `${count} blocked. "switchyard board list --status blocked" shows why.`;
      return count > 0 ? [{ severity: "warning", subject: "cards", message }] : [];
    },
  };
}

/** A worker that has reported has no card any more, so it ends with that call and costs no further step. */
async function dismissWorker(tx: Transaction, services: Services, run: Run): Promise<void> {
  const options = { config: services.config(), quiet: true };
  const [attempt] = (await tx.cardRecords.attempts(Number(run.origin.source?.id), 2)).filter(
    ({ runId }) => runId === run.id,
  );
  await endRun(
    tx,
    run.id,
    { status: "succeeded", result: attempt?.summary ?? attempt?.error ?? "", error: null },
    options,
  );
  await cancelRun(tx, { ...run, endedAt: services.store.now() }, "its card's worker has reported.", options);
}
