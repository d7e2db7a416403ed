// What follows the end of a scheduled run: its record, its delivery, and the count of failures.
import { backoffMs, clip, HOUR_MS } from "@switchyard/protocol";
import type { Run, Schedule } from "@switchyard/store";
import { deliver, tellMaker } from "./chats.ts";
import { armAfter, type Desk, noteChange, record, runningOf, save, titleOf } from "./desk.ts";
import { removeSchedule } from "./manage.ts";
import { hasChat } from "./rights.ts";

const FIRST_BACKOFF_MS = 30_000;
const MAX_BACKOFF_MS = 6 * HOUR_MS;
const MAX_RESULT_CHARS = 2000;

export async function runEnded(desk: Desk, schedule: Schedule, run: Run): Promise<void> {
  const status = run.status === "succeeded" || run.status === "failed" ? run.status : "cancelled";
  const running = await runningOf(desk, schedule);
  const occurrence =
    running?.runId === run.id
      ? running
      : await record(desk, schedule, { dueAt: run.createdAt, status, note: "It was retried by hand." });
  const answer = status === "succeeded" ? (run.result ?? "") : "";
  const isSent = answer !== "" && !schedule.isSilent && hasChat(run.origin);
  const deliveryId = isSent ? await deliver(desk, schedule, run, answer) : undefined;
  const ending = { runId: run.id, note: run.error ?? occurrence.note, result: clip(answer, MAX_RESULT_CHARS) || null };
  await desk.tx.schedules.saveOccurrence({ ...occurrence, ...ending, status }, deliveryId);
  await noteChange(desk, schedule);

  if (status === "failed") await countFailure(desk, schedule, run.error ?? "");
  if (status === "succeeded") await countSuccess(desk, schedule);
}

/** Only the first of a row is told. Each puts the next try further off. */
export async function countFailure(desk: Desk, before: Schedule, error: string): Promise<void> {
  const schedule = { ...before, failures: before.failures + 1 };
  const { nextAt, timing, failures } = schedule;
  if (failures === 1) {
    const outlook = nextAt === null ? "" : "\n\nIt will try again, less often, and I will say when it works.";
    await tellMaker(desk, schedule, `${titleOf(schedule)} failed: ${error}${outlook}`);
  }
  const notBefore = desk.now + backoffMs(failures, FIRST_BACKOFF_MS, MAX_BACKOFF_MS);
  const isTooSoon = nextAt !== null && nextAt < notBefore && timing.kind !== "at";
  await (isTooSoon ? armAfter(desk, schedule, notBefore - 1) : save(desk, schedule));
}

async function countSuccess(desk: Desk, schedule: Schedule): Promise<void> {
  const { failures, state, deleteAfterRun } = schedule;
  if (failures > 0) {
    await save(desk, { ...schedule, failures: 0 });
    const row = failures === 1 ? "one failure" : `${failures} failures`;
    await tellMaker(desk, schedule, `${titleOf(schedule)} works again, after ${row}.`);
  }
  if (state === "finished" && deleteAfterRun) await removeSchedule(desk, schedule);
}
