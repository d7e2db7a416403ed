// What every change to a schedule works with, and the steps that they share.
import type { Config } from "@switchyard/config";
import { type Occurrence, RequestError } from "@switchyard/protocol";
import type { Services } from "@switchyard/runtime";
import type { Schedule, Tables, Transaction } from "@switchyard/store";
import type { Desk as WorkflowDesk } from "../workflows/desk.ts";
import { type Calendar, nextAfter } from "./timing.ts";

export const DUE_JOB = "schedule-due";
export const TIMER_POOL = "schedules";

export interface Desk {
  tx: Transaction;
  services: Services;
  config: Config;
  now: number;
  calendar: Calendar;
  /** Needed to make or start a schedule whose target is a workflow. */
  workflows?: WorkflowDesk;
}

export function openDesk(services: Services, tx: Transaction, calendar?: Calendar): Desk {
  return { tx, services, config: services.config(), now: services.store.now(), calendar };
}

export async function scheduleNamed(
  tables: Tables,
  id: number,
  isVisible: (schedule: Schedule) => boolean = () => true,
): Promise<Schedule> {
  const schedule = await tables.schedules.find(id);
  if (schedule && isVisible(schedule)) return schedule;
  throw new RequestError("not_found", `There is no schedule ${id}. The list shows those that there are.`);
}

export async function save(desk: Pick<Desk, "tx">, schedule: Schedule): Promise<Schedule> {
  await desk.tx.schedules.save(schedule);
  await noteChange(desk, schedule);
  return schedule;
}

export async function noteChange({ tx }: Pick<Desk, "tx">, { id }: Schedule): Promise<void> {
  await tx.events.append({ event: "schedule.changed", payload: { scheduleId: id } });
}

export async function arm(desk: Pick<Desk, "tx">, schedule: Schedule, nextAt: number | null): Promise<Schedule> {
  const state = nextAt === null && schedule.state === "active" ? "finished" : schedule.state;
  const jobId = await replaceJob(desk, schedule, nextAt);
  return save(desk, { ...schedule, state, nextAt, jobId, goesOnAfter: undefined });
}

/** For its first time after `after`. Where the calendar is not at hand, the job works that out at once. */
export async function armAfter(desk: Desk, schedule: Schedule, after: number): Promise<Schedule> {
  const { calendar, now } = desk;
  const { timing, nextAt } = schedule;
  if (calendar || timing.kind !== "cron")
    return arm(desk, schedule, nextAfter(calendar, timing, after, nextAt ?? after));
  return save(desk, { ...schedule, nextAt: null, goesOnAfter: after, jobId: await replaceJob(desk, schedule, now) });
}

/** A schedule has one job. A worker that holds the old one is fenced out. */
async function replaceJob(
  { tx }: Pick<Desk, "tx">,
  { id, jobId }: Schedule,
  dueAt: number | null,
): Promise<number | null> {
  if (jobId !== null) await tx.jobs.remove(jobId);
  if (dueAt === null) return null;
  return tx.jobs.enqueue({ kind: DUE_JOB, subject: String(id), lane: `schedule:${id}`, pool: TIMER_POOL, dueAt });
}

export async function record(
  desk: Desk,
  schedule: Schedule,
  facts: Pick<Occurrence, "dueAt" | "status" | "note">,
): Promise<Occurrence> {
  await noteChange(desk, schedule);
  return desk.tx.schedules.addOccurrence({
    ...facts,
    scheduleId: schedule.id,
    result: null,
    runId: null,
    cardId: null,
  });
}

export async function runningOf({ tx }: Desk, { id }: Schedule): Promise<Occurrence | undefined> {
  const [running] = await tx.schedules.occurrences(id, { status: "running", limit: 1 });
  return running;
}

export function titleOf({ id, name }: Schedule): string {
  return `Schedule ${id}, "${name}",`;
}
