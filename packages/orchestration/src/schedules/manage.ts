// Making, changing and removing schedules. Each function checks before it stores.
import type { AgentConfig } from "@switchyard/config";
import { RequestError, type ScheduleDraft, type ScheduleTarget, type When } from "@switchyard/protocol";
import { agentNamed, cancelRun, labelOf } from "@switchyard/runtime";
import type { Schedule, Timing } from "@switchyard/store";
import { plainId } from "../agents.ts";
import { standingObjection } from "../board/standing.ts";
import { arm, armAfter, type Desk, noteChange, runningOf, save, scheduleNamed } from "./desk.ts";
import { assigneeObjection, chatlessOrigin } from "./rights.ts";
import { checkedTiming, refusal } from "./timing.ts";
import { checkedWorkflow } from "./workflows.ts";

/** For each agent. */
const MAX_FINISHED = 50;

export const UNTOUCHED = { reason: null, nextAt: null, jobId: null, failures: 0, lastCardId: null };

export type Maker = Pick<Schedule, "author" | "origin" | "toolRules">;

export async function addSchedule(
  desk: Desk,
  agent: AgentConfig,
  draft: ScheduleDraft,
  maker: Maker,
): Promise<Schedule> {
  const { tx, config, services } = desk;
  const { when, name, target, enabled = true, ...given } = draft;
  if (!config.cron.enabled) throw refusal("Schedules are switched off. Set cron.enabled in the configuration.");
  const prompt = services.redact(draft.prompt);
  const checked = {
    timing: timingOf(desk, agent, when),
    target: checkedTarget(desk, agent, target ?? { kind: "isolated" }, maker),
  };
  await makeRoom(desk, agent);
  const added = await tx.schedules.add({
    ...given,
    ...checked,
    ...maker,
    ...UNTOUCHED,
    agentId: agent.id,
    name: labelOf(services.redact(name ?? prompt)),
    prompt,
    state: enabled ? "active" : "disabled",
  });
  return enabled ? begin(desk, added) : save(desk, added);
}

/** With a `maker`, it has that one's rights from now on. */
export async function editSchedule(
  desk: Desk,
  before: Schedule,
  changes: Partial<ScheduleDraft>,
  maker?: Maker,
): Promise<Schedule> {
  requireChangeable(before);
  const { when, enabled, ...details } = changes;
  const schedule = withDetails(desk, { ...before, ...maker }, details);
  if (when) schedule.timing = timingOf(desk, agentNamed(desk.config, schedule.agentId), when);

  if (enabled === false) return disable(desk, schedule);
  const goesOnAnew = when ? enabled || schedule.state !== "disabled" : enabled && schedule.state !== "active";
  return goesOnAnew ? activate(desk, schedule, { isNewTime: when !== undefined }) : save(desk, schedule);
}

export async function removeSchedule(desk: Desk, schedule: Schedule): Promise<void> {
  await cancelWork(desk, schedule, "its schedule was removed.");
  const { jobId } = await scheduleNamed(desk.tx, schedule.id);
  if (jobId !== null) await desk.tx.jobs.remove(jobId);
  await desk.tx.schedules.remove(schedule.id);
  await noteChange(desk, schedule);
}

export function requireChangeable(schedule: Schedule): Schedule {
  if (schedule.author !== "configuration") return schedule;
  throw new RequestError(
    "conflict",
    `Schedule ${schedule.id} is a heartbeat. Change it under "heartbeat" in the configuration file.`,
  );
}

export async function cancelWork(desk: Desk, schedule: Schedule, reason: string): Promise<void> {
  const runId = (await runningOf(desk, schedule))?.runId;
  if (runId) await cancelRun(desk.tx, await desk.tx.runs.get(runId), reason, { config: desk.config, quiet: true });
}

function withDetails(desk: Desk, schedule: Schedule, details: Partial<ScheduleDraft>): Schedule {
  const { redact } = desk.services;
  const target = details.target && withKept(schedule.target, details.target);
  return {
    ...schedule,
    name: labelOf(redact(details.name ?? schedule.name)),
    prompt: redact(details.prompt ?? schedule.prompt),
    target: target ? checkedTarget(desk, agentNamed(desk.config, schedule.agentId), target, schedule) : schedule.target,
    catchUp: details.catchUp ?? schedule.catchUp,
    isSilent: details.isSilent ?? schedule.isSilent,
    deleteAfterRun: details.deleteAfterRun ?? schedule.deleteAfterRun,
  };
}

/** A new assignee keeps the folder, and a new folder the assignee. A target that names neither starts afresh. */
function withKept(before: ScheduleTarget, given: ScheduleTarget): ScheduleTarget {
  if (before.kind !== "card" || given.kind !== "card" || !(given.assignee ?? given.folder)) return given;
  return { kind: "card", assignee: given.assignee ?? before.assignee, folder: given.folder ?? before.folder };
}

async function disable(desk: Desk, schedule: Schedule): Promise<Schedule> {
  await cancelWork(desk, schedule, "its schedule was disabled.");
  const state = schedule.state === "finished" ? "finished" : "disabled";
  return arm(desk, { ...schedule, state, reason: null }, null);
}

/** The times that passed while it was off are not made up for. */
async function activate(desk: Desk, schedule: Schedule, { isNewTime }: { isNewTime: boolean }): Promise<Schedule> {
  const { id, timing } = schedule;
  const agent = agentNamed(desk.config, schedule.agentId);
  const objection = assigneeObjection(desk, agent, schedule) ?? (await standingObjection(desk, schedule.origin));
  if (objection) throw refusal(`Schedule ${id} cannot run: ${objection}`);
  if (timing.kind === "at" && timing.at <= desk.now && !isNewTime) {
    throw refusal(`The time of schedule ${id} has passed. Give it a new one.`);
  }
  if (schedule.state === "finished") await makeRoom(desk, agent, id);
  return begin(desk, { ...schedule, state: "active", reason: null, nextAt: null });
}

function timingOf({ calendar, config, now }: Desk, agent: AgentConfig, when: When): Timing {
  return checkedTiming(calendar, when, { now, zone: agent.timeZone, minIntervalMs: config.cron.minIntervalMs });
}

/** A moment that went by while it was being asked for is due at once. */
function begin(desk: Desk, schedule: Schedule): Promise<Schedule> {
  const { timing } = schedule;
  return timing.kind === "at" ? arm(desk, schedule, Math.max(timing.at, desk.now)) : armAfter(desk, schedule, desk.now);
}

function checkedTarget(desk: Desk, agent: AgentConfig, given: ScheduleTarget, maker: Maker): ScheduleTarget {
  if (given.kind === "session" && maker.origin.sessionKey === chatlessOrigin().sessionKey) {
    throw refusal("It has no chat's session to run in. Let it run isolated, or make it for a chat with this agent.");
  }
  if (given.kind === "workflow") checkedWorkflow(desk, agent, given, maker.author);
  if (given.kind !== "card") return given;
  const target = { ...given, assignee: plainId(given.assignee ?? agent.id) };
  const objection = assigneeObjection(desk, agent, { ...maker, target });
  if (objection) throw refusal(`Its cards could not be made: ${objection}`);
  return target;
}

/** Throws at the agent's cap, and forgets the oldest schedules that have finished. */
async function makeRoom(desk: Desk, agent: AgentConfig, exceptId?: number): Promise<void> {
  const { maxJobsPerAgent } = desk.config.cron;
  const all = await desk.tx.schedules.list(agent.id);
  const others = all.filter(({ id, author }) => author !== "configuration" && id !== exceptId);
  const finished = others.filter(({ state }) => state === "finished");
  if (others.length - finished.length >= maxJobsPerAgent) {
    throw new RequestError(
      "conflict",
      `The agent "${agent.id}" has all the ${maxJobsPerAgent} schedules that cron.maxJobsPerAgent allows. Remove one.`,
    );
  }
  for (const old of finished.slice(0, -MAX_FINISHED)) {
    if (!(await runningOf(desk, old))) await removeSchedule(desk, old);
  }
}
