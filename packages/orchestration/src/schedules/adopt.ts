// Takes in a schedule that was made elsewhere, while no gateway runs.
import type { Schedule, Transaction } from "@switchyard/store";
import { arm } from "./desk.ts";
import { UNTOUCHED } from "./manage.ts";
import { type Calendar, nextAfter } from "./timing.ts";

export interface NewSchedule extends Omit<Schedule, "id" | "author" | keyof typeof UNTOUCHED> {
  /** A time that an interval keeps in step with. */
  anchor?: number;
}

/** Its timing must have been checked. It becomes the operator's. */
export async function adoptSchedule(
  tx: Transaction,
  given: NewSchedule,
  calendar: Calendar,
  now: number,
): Promise<void> {
  const { anchor, ...schedule } = given;
  const { timing, state } = schedule;
  const added = await tx.schedules.add({ ...schedule, ...UNTOUCHED, author: "operator" });
  if (state !== "active") return;
  await arm({ tx }, added, timing.kind === "at" ? timing.at : nextAfter(calendar, timing, now, anchor));
}
