// A schedule comes due. Its occurrence is claimed, recorded and started in one transaction, and so once.
import { type Occurrence, RequestError } from "@switchyard/protocol";
import type { Schedule } from "@switchyard/store";
import { standingObjection } from "../board/standing.ts";
import { isReachable, tellMaker } from "./chats.ts";
import { arm, armAfter, type Desk, record, runningOf, titleOf } from "./desk.ts";
import { isHeartbeat, placeHeartbeat } from "./heartbeats.ts";
import { cancelWork } from "./manage.ts";
import { countFailure } from "./outcome.ts";
import { assigneeObjection } from "./rights.ts";
import { startWork } from "./start.ts";
import { backlogOf, GRACE_MS } from "./timing.ts";
import { workflowFault } from "./workflows.ts";

export async function comeDue(desk: Desk, due: Schedule): Promise<void> {
  const { now, config } = desk;
  const { nextAt, goesOnAfter, timing, catchUp = config.cron.catchUp } = due;
  if (goesOnAfter !== undefined) {
    await armAfter(desk, due, goesOnAfter);
    return;
  }
  // The clock may have been set back since the job was claimed.
  if (nextAt === null || nextAt > now) {
    await arm(desk, due, nextAt);
    return;
  }
  const { latest, earlier, next } = backlogOf(desk.calendar, timing, nextAt, now);
  const schedule = await arm(desk, due, next);
  const isLate = now - latest > GRACE_MS;
  const isDropped = isLate && catchUp === "skip";

  const missed = earlier + (isDropped ? 1 : 0);
  if (missed > 0) {
    const note = `It came due ${missed === 1 ? "once" : `${missed} times`} while the gateway was not running.`;
    await record(desk, schedule, { dueAt: nextAt, status: "missed", note });
    if (timing.kind === "at") await tellMaker(desk, schedule, `${titleOf(schedule)} did not run. ${note}`);
  }
  if (isDropped) return;
  const { status, note } = await occur(desk, schedule, latest, isLate ? "It ran late." : null);
  if (status === "skipped" && timing.kind === "at") {
    await tellMaker(desk, schedule, `${titleOf(schedule)} did not run. ${note}`);
  }
}

export function runNow(desk: Desk, schedule: Schedule): Promise<Occurrence> {
  const { id, state } = schedule;
  if (state === "active" || state === "finished") return occur(desk, schedule, desk.now, "It was started by hand.");
  throw new RequestError("conflict", `Schedule ${id} is ${state}. Enable it first.`);
}

export async function stop(desk: Desk, schedule: Schedule, reason: string): Promise<Occurrence> {
  await cancelWork(desk, schedule, reason);
  await arm(desk, { ...schedule, state: "stopped", reason }, null);
  await tellMaker(desk, schedule, `${titleOf(schedule)} has stopped: ${reason}`);
  return record(desk, schedule, { dueAt: desk.now, status: "cancelled", note: `It has stopped: ${reason}` });
}

async function occur(desk: Desk, schedule: Schedule, dueAt: number, note: string | null): Promise<Occurrence> {
  const { config } = desk;
  const skip = (why: string): Promise<Occurrence> => record(desk, schedule, { dueAt, status: "skipped", note: why });
  const agent = config.agents.get(schedule.agentId);
  if (!agent) return stop(desk, schedule, `the agent "${schedule.agentId}" is no longer in the configuration.`);
  const objection = assigneeObjection(desk, agent, schedule) ?? (await standingObjection(desk, schedule.origin));
  if (objection) return stop(desk, schedule, objection);

  if (!config.cron.enabled && !isHeartbeat(schedule)) return skip("Schedules are switched off by cron.enabled.");
  const overlap = await overlapOf(desk, schedule);
  if (overlap) return skip(overlap);
  const placed = isHeartbeat(schedule) ? await placeHeartbeat(desk, schedule, agent) : schedule;
  if (typeof placed === "string") return skip(placed);

  // An account is often off, or a file faulty, only for a while, so the schedule lives on.
  const { address } = placed.origin;
  const error = isReachable(config, address)
    ? workflowFault(desk, agent, schedule)
    : `the account "${address.accountId}" on ${address.channel} is not enabled.`;
  if (error) {
    await countFailure(desk, schedule, error);
    return record(desk, schedule, { dueAt, status: "failed", note: error });
  }
  const claimed = await record(desk, schedule, { dueAt, status: "running", note });
  const started = { ...claimed, ...(await startWork(desk, placed, agent, claimed)) };
  await desk.tx.schedules.saveOccurrence(started);
  return started;
}

async function overlapOf(desk: Desk, schedule: Schedule): Promise<string | undefined> {
  if (await runningOf(desk, schedule)) return "The run before it has not ended.";
  const card = schedule.lastCardId === null ? undefined : await desk.tx.cards.find(schedule.lastCardId);
  if (!card || card.status === "done" || card.status === "archived") return undefined;
  return `Its last card, ${card.id}, is still open (${card.status}).`;
}
