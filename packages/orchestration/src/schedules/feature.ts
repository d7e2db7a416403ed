// Schedules as a feature of the runtime. Each has one job on the queue, so there is no tick.
import type { StatusNotice } from "@switchyard/protocol";
import type { Feature, Services } from "@switchyard/runtime";
import type { JobHandler, Schedule, Transaction } from "@switchyard/store";
import { cronCommand } from "./command.ts";
import { type Desk, DUE_JOB, openDesk, TIMER_POOL } from "./desk.ts";
import { comeDue, stop } from "./fire.ts";
import { followConfiguration, isHeartbeat } from "./heartbeats.ts";
import { runEnded } from "./outcome.ts";
import { loadCalendar } from "./timing.ts";
import { cronTool } from "./tool.ts";
import { loadWorkflows } from "./workflows.ts";

type Step = (desk: Desk, schedule: Schedule) => Promise<unknown>;

export function schedulesFeature(services: Services): Feature {
  const { store, config, log } = services;
  const tools = [cronTool(services)];

  async function withSchedule(tx: Transaction, id: string, step: Step): Promise<void> {
    const desk = openDesk(services, tx);
    const schedule = await tx.schedules.find(Number(id));
    if (schedule) await step(desk, schedule);
  }

  const due: JobHandler = {
    async run(lease) {
      const { subject } = lease.job;
      const { timing, target } = (await store.read.schedules.find(Number(subject))) ?? {};
      const calendar = timing?.kind === "cron" ? await loadCalendar() : undefined;
      const workflows = target?.kind === "workflow" ? await loadWorkflows(services, target) : undefined;
      await lease.transaction(async (tx) => {
        await lease.finish(tx);
        await withSchedule(tx, subject, (desk, schedule) => comeDue({ ...desk, calendar, workflows }, schedule));
      });
    },
    abandon: (tx, job, reason) => withSchedule(tx, job.subject, (desk, schedule) => stop(desk, schedule, `${reason}.`)),
  };

  async function applyHeartbeats(): Promise<void> {
    if (config().heartbeats.size === 0 && !(await store.read.schedules.list()).some(isHeartbeat)) return;
    await store.transaction(async (tx) => followConfiguration(openDesk(services, tx)));
  }

  return {
    tools: () => tools,
    commands: [cronCommand(services)],
    jobs: { [DUE_JOB]: due },
    pools: { [TIMER_POOL]: 4 },

    async onEvent(tx, { event, payload }) {
      if (event !== "run.ended" || (payload.kind !== "schedule" && payload.kind !== "workflow")) return;
      const run = await tx.runs.get(payload.runId);
      const { source } = run.origin;
      if (run.kind === "workflow" && (run.parentId !== null || source?.kind !== "schedule")) return;
      if (source) await withSchedule(tx, source.id, (desk, schedule) => runEnded(desk, schedule, run));
    },

    applyConfig() {
      applyHeartbeats().catch((error: unknown) => log.error({ err: error }, "Heartbeats could not be set"));
    },

    async notices(): Promise<StatusNotice[]> {
      const troubled = (await store.read.schedules.list()).filter(
        ({ state, failures }) => state === "stopped" || (state === "active" && failures > 0),
      );
      const message = `${troubled.length} failing or stopped. "switchyard cron list" shows why.`;
      return troubled.length > 0 ? [{ severity: "warning", subject: "schedules", message }] : [];
    },
  };
}
