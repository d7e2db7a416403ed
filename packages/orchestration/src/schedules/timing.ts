// When a schedule comes due. The time is always given, never read from a clock.
import { DAY_MS, errorMessage, parseDuration, RequestError, type When, writeDuration } from "@switchyard/protocol";
import type { Clock } from "@switchyard/runtime";
import type { Timing } from "@switchyard/store";
import type { Cron } from "croner";
import * as z from "zod";

/** How far behind its time a run still counts as punctual. */
export const GRACE_MS = 60_000;
/** After so many missed times the rest are not counted one by one. */
const MAX_COUNTED = 500;
const SAMPLED_GAPS = 60;
const MAX_AHEAD_MS = 10 * 366 * DAY_MS;

export interface Backlog {
  /** The last time that has come. */
  latest: number;
  /** How many came before it, at least. */
  earlier: number;
  next: number | null;
}

type Step = (after: number) => number | null;

/** Reads cron expressions and local times. Absent where none is expected. */
export type Calendar = typeof Cron | undefined;

/** Call it before the transaction, which may await only the store. */
export async function loadCalendar(): Promise<Calendar> {
  return (await import("croner")).Cron;
}

/** The first time after `after`. An interval keeps in step with `anchor`. */
export function nextAfter(calendar: Calendar, timing: Timing, after: number, anchor = after): number | null {
  return stepOf(calendar, timing, anchor)(after);
}

/** Walks from time to time, because a clock change hides some from whoever starts at `now`. */
export function backlogOf(calendar: Calendar, timing: Timing, dueAt: number, now: number): Backlog {
  const step = stepOf(calendar, timing, dueAt);
  if (timing.kind === "every") {
    const earlier = Math.floor((now - dueAt) / timing.everyMs);
    return { latest: dueAt + earlier * timing.everyMs, earlier, next: step(now) };
  }
  let backlog: Backlog = { latest: dueAt, earlier: 0, next: step(dueAt) };
  while (backlog.next !== null && backlog.next <= now) {
    const { next: latest, earlier } = backlog;
    backlog = { latest, earlier: earlier + 1, next: step(earlier < MAX_COUNTED ? latest : now) };
  }
  return backlog;
}

function stepOf(calendar: Calendar, timing: Timing, anchor: number): Step {
  if (timing.kind === "at") return (after) => (timing.at > after ? timing.at : null);
  if (timing.kind === "every") {
    return (after) => anchor + (Math.floor((after - anchor) / timing.everyMs) + 1) * timing.everyMs;
  }
  const cron = parseCron(calendar, timing.expr, timing.tz);
  return (after) => {
    // In the hour that a clock change repeats, croner answers with times of its first pass.
    let next = cron(after);
    for (let from = after; next !== null && next <= after; next = cron(from)) from += 60_000;
    return next;
  };
}

function parseCron(calendar: Calendar, pattern: string, timezone: string | undefined): Step {
  if (!calendar) throw new Error("The calendar was not loaded before the transaction.");
  const cron = new calendar(pattern, { timezone });
  return (after) => cron.nextRun(new Date(after))?.getTime() ?? null;
}

/** Throws unless it has a time to come, and keeps to the shortest interval. */
export function checkedTiming(
  calendar: Calendar,
  when: When,
  { now, zone, minIntervalMs }: { now: number; zone: string | undefined; minIntervalMs: number },
): Timing {
  const tooOften = refusal(`A schedule may run at most once in ${writeDuration(minIntervalMs)}. Make it less often.`);
  if (when.kind === "every") {
    if (when.everyMs < minIntervalMs) throw tooOften;
    return when;
  }
  const tz = when.tz === undefined ? zone : checkedZone(when.tz);
  if (when.kind === "at") return { kind: "at", at: momentOf(calendar, when.at, tz, now), tz };

  const timing = { kind: "cron" as const, expr: when.expr.replace(/\s+/g, " "), tz };
  const times = firstTimes(calendar, timing, now);
  if (times.length === 0) throw refusal(`"${timing.expr}" never comes due. Check its day and month.`);
  if (times.some((time, index) => (times[index + 1] ?? Infinity) - time < minIntervalMs)) throw tooOften;
  return timing;
}

function firstTimes(calendar: Calendar, timing: Extract<Timing, { kind: "cron" }>, now: number): number[] {
  try {
    // croner would take it for a date.
    if (timing.expr.includes(":")) throw new Error("it has a colon");
    const step = stepOf(calendar, timing, now);
    const times: number[] = [];
    for (let time = step(now); time !== null && times.length < SAMPLED_GAPS; time = step(time)) times.push(time);
    return times;
  } catch (error) {
    const cause = errorMessage(error).replace(/^CronPattern: |\.$/g, "");
    throw refusal(
      `"${timing.expr}" is not a cron expression: ${cause}. Write minute, hour, day, month and weekday, as in "0 9 * * 1-5".`,
    );
  }
}

function momentOf(calendar: Calendar, written: string, tz: string | undefined, now: number): number {
  const delay = parseDuration(written.replace(/^(\+|in )/i, ""));
  const at = delay === undefined ? readTime(calendar, written, tz) : now + delay;
  if (at < now - GRACE_MS) throw refusal(`${written} has passed: it is now ${new Date(now).toISOString()}.`);
  if (at > now + MAX_AHEAD_MS) throw refusal(`${written} is more than ten years away. Choose an earlier time.`);
  return at;
}

function readTime(calendar: Calendar, written: string, tz: string | undefined): number {
  const iso = written
    .toUpperCase()
    .replace(" ", "T")
    .replace(/(T\d\d:\d\d)(?!:)/, "$1:00");
  if (z.iso.datetime({ offset: true }).safeParse(iso).success) return Date.parse(iso);
  const at = z.iso.datetime({ local: true }).safeParse(iso).success ? parseCron(calendar, iso, tz)(0) : null;
  if (at !== null) return at;
  throw refusal(`"${written}" is not a time. Write one such as 2030-05-17T09:00, or a delay such as 20m.`);
}

function checkedZone(timeZone: string): string {
  try {
    new Intl.DateTimeFormat("en", { timeZone });
    return timeZone;
  } catch {
    throw refusal(`"${timeZone}" is not a time zone. Write one such as Europe/Paris.`);
  }
}

export function wordTiming(timing: Timing, clock: Clock): string {
  if (timing.kind === "at") return `at ${clock.format(timing.at, timing.tz)}`;
  if (timing.kind === "every") return `every ${writeDuration(timing.everyMs)}`;
  return `cron ${timing.expr}${timing.tz ? ` (${timing.tz})` : ""}`;
}

export function refusal(message: string): RequestError {
  return new RequestError("bad_request", message);
}
