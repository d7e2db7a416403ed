// The board as a feature of the runtime.
import type { StatusNotice } from "@switchyard/protocol";
import { cancelRun, endRun, type Feature, framed, type Services } from "@switchyard/runtime";
import type { JobHandler, Run, Transaction } from "@switchyard/store";
import { timeHasCome } from "./claims.ts";
import { cardNamed, GATEWAY, openDesk } from "./desk.ts";
import { DUE_JOB, dispatch, TIMER_POOL } from "./dispatch.ts";
import { runEnded, UNREPORTED } from "./failures.ts";
import { furnish, tidying } from "./folders.ts";
import { heldBy, isWorker } from "./holder.ts";
import { boardTools, conversationTools } from "./tools/index.ts";
import { readPlan, rosterOf, triageEnded } from "./triage.ts";
import { TIDY_JOB } from "./workspaces.ts";

const MAX_REMINDERS = 2;
const REPORTING_TOOLS = ["kanban_complete", "kanban_block"];

const WORKER_NOTE =
  "When your card is done, call kanban_complete with a summary that whoever comes next can work from. " +
  "If you cannot go on without a person, call kanban_block.";

export function boardFeature(services: Services): Feature {
  const { store, log, config } = services;
  const tools = boardTools(services);

  return {
    tools: () => tools,
    knownTools: (agent) => conversationTools(tools, agent),
    jobs: { [DUE_JOB]: timers(services), [TIDY_JOB]: tidying(services) },
    pools: { [TIMER_POOL]: 4, [TIDY_JOB]: 4 },

    promptSection(who, offered) {
      const notes = [
        offered.includes("kanban_complete") && WORKER_NOTE,
        offered.includes("kanban_create") && rosterOf(who.config, who.agent),
      ];
      return notes.filter(Boolean).join("\n\n") || undefined;
    },

    prepareRun: async ({ run }, { agent }) => (isWorker(run) ? furnish(store.read, run, agent) : undefined),

    async finishRun({ run, lease }, { agent }, answer) {
      // A harness has none of the board's tools, so its answer is its hand-off.
      if (run.kind !== "card" || agent.harness) return undefined;
      return lease.transaction(async (tx) => {
        const held = await heldBy(tx, run);
        if (!held) return undefined;
        const { card, attempt } = held;
        if (attempt.purpose !== "work") {
          const read = await readPlan(tx, config(), { card, way: attempt.purpose, answer });
          return "fault" in read ? { failure: "invalid_output", reason: read.fault } : undefined;
        }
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
      // Its children would work on beside the next attempt, or in a folder that is being deleted.
      if (!payload.treeSettled)
        await cancelRun(tx, run, "its card's attempt ended.", { config: config(), quiet: true });
      const held = await heldBy(tx, run);
      if (!held) return;
      const { card, attempt } = held;
      const desk = openDesk(services, tx, GATEWAY);
      await (attempt.purpose === "work" ? runEnded(desk, card, run) : triageEnded(desk, card, attempt.purpose, run));
    },

    /** A cap may have been raised, or an agent removed. */
    applyConfig() {
      const fillSeats = async (): Promise<void> => {
        for (const assignee of await store.read.cards.readyAssignees())
          await store.transaction(async (tx) => dispatch(openDesk(services, tx, GATEWAY), assignee));
      };
      fillSeats().catch((error: unknown) => log.error({ err: error }, "Ready cards could not be started"));
    },

    async notices(): Promise<StatusNotice[]> {
      const count = await store.read.cards.count("blocked");
      const message = `${count} blocked. "switchyard board list --status blocked" shows why.`;
      return count > 0 ? [{ severity: "warning", subject: "cards", message }] : [];
    },
  };
}

function timers(services: Services): JobHandler {
  const onTime = async (tx: Transaction, id: string): Promise<void> =>
    timeHasCome(openDesk(services, tx, GATEWAY), await cardNamed(tx, Number(id)));
  return {
    run: (lease) =>
      lease.transaction(async (tx) => {
        await lease.finish(tx);
        await onTime(tx, lease.job.subject);
      }),
    abandon: (tx, job) => onTime(tx, job.subject),
  };
}

/** A worker that has reported has no card any more, so it ends with that call and costs no further step. */
async function dismissWorker(tx: Transaction, { config }: Services, run: Run): Promise<void> {
  // The card may have begun its next attempt already.
  const attempts = await tx.cardRecords.attempts(Number(run.origin.source?.id), 2);
  const attempt = attempts.find(({ runId }) => runId === run.id);
  const result = attempt?.summary ?? attempt?.error ?? "";
  await endRun(tx, run.id, { status: "succeeded", result, error: null }, { config: config(), quiet: true });
}
