// Steps that only wait: for a time, an event or a person.
import type { Step } from "@switchyard/protocol";
import { endRun } from "@switchyard/runtime";
import type { RunEnding, Unit } from "@switchyard/store";
import { ExpressionError } from "../expressions.ts";
import { timeWithOffset } from "../times.ts";
import { enter, REQUEST_ID, startIdle, WORKFLOW_POOL } from "./children.ts";
import type { Pass } from "./pass.ts";

export const TIMER_JOB = "workflow-timer";

export async function wakeAt({ tx, run }: Pass, dueAt: number): Promise<void> {
  const lane = `workflow:${run.id}:${dueAt}`;
  await tx.jobs.enqueue({ kind: TIMER_JOB, subject: run.id, lane, pool: WORKFLOW_POOL, dueAt });
}

/** Without `seconds` the unit waits for ever. */
export async function setDeadline(pass: Pass, unit: Unit, seconds: number | undefined): Promise<void> {
  unit.waitsUntil = seconds === undefined ? undefined : pass.now + Math.ceil(seconds * 1000);
  if (unit.waitsUntil !== undefined) await wakeAt(pass, unit.waitsUntil);
}

export function isDue({ now }: Pass, { waitsUntil }: Unit): boolean {
  return waitsUntil !== undefined && waitsUntil <= now;
}

export async function launchWait(
  pass: Pass,
  step: Step,
  unit: Unit,
  text: (template: string) => string,
): Promise<void> {
  const { event, until, seconds } = step.wait ?? {};
  if (event === undefined) {
    const time = until === undefined ? timeAfter(pass, text(String(seconds))) : timeIn(text(until));
    Object.assign(unit, { waitsUntil: time.getTime(), input: `Until ${time.toISOString()}` });
    await wakeAt(pass, time.getTime());
  } else {
    unit.waitsForEvent = text(event);
    unit.input = `The event "${unit.waitsForEvent}"`;
    await setDeadline(pass, unit, step.timeoutSeconds);
  }
  enter(unit, "work", await startIdle(pass, unit, "work", "event"), unit.feedback);
}

function timeAfter({ now }: Pass, given: string): Date {
  const time = new Date(now + Math.ceil(Number(given) * 1000));
  if (given.trim() !== "" && !Number.isNaN(time.getTime())) return time;
  throw new ExpressionError(`"${given}" is no number of seconds`);
}

function timeIn(given: string): Date {
  const time = timeWithOffset(given);
  if (time) return time;
  throw new ExpressionError(`"${given}" is no ISO time with an offset`);
}

/** Ends the run that stands for the unit's wait, if what it waits for has come. */
export async function endWait(pass: Pass, step: Step, unit: Unit, runId: string): Promise<void> {
  const isForClock = step.wait !== undefined && unit.stage === "work" && !unit.isUndo;
  const ending = isForClock ? endOfWait(pass, step, unit) : await decisionOn(pass, runId);
  if (ending) await endRun(pass.tx, runId, ending, { config: pass.config });
}

/** Takes the event, if there is one. */
function endOfWait(pass: Pass, step: Step, unit: Unit): RunEnding | undefined {
  const { events } = pass.flow.state;
  const index = events.findIndex(({ name }) => name === unit.waitsForEvent);
  if (index >= 0) return succeeded(JSON.stringify(events.splice(index, 1)[0]?.payload ?? null));
  if (!isDue(pass, unit)) return undefined;
  if (unit.waitsForEvent === undefined) return succeeded(new Date(pass.now).toISOString());
  return failed("timeout", `it timed out after ${step.timeoutSeconds} s`);
}

async function decisionOn({ tx }: Pass, runId: string): Promise<RunEnding | undefined> {
  const { status, decisions = [], reply } = (await tx.approvals.latestFor(runId, REQUEST_ID, "approval")) ?? {};
  const people = decisions.map(({ by }) => by);
  if (status === "approved") return succeeded(`Approved by ${people.join(", ")}`);
  if (status === "denied")
    return failed("policy_denied", `it was denied by ${people.at(-1)}${reply ? `: ${reply}` : ""}`);
  return status === "expired" ? failed("policy_denied", "nobody approved it in time") : undefined;
}

function succeeded(result: string): RunEnding {
  return { status: "succeeded", result, error: null };
}

function failed(failure: RunEnding["failure"], error: string): RunEnding {
  return { status: "failed", result: null, error, failure };
}
