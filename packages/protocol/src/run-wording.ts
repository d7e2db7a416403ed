// How every client words a run. Apart from the schemas, so that the console can use it without loading them.
import type { Peek } from "./methods/control.ts";
import type { RunDetail } from "./run.ts";

const WAITS = {
  children: "waiting for other runs",
  person: "waiting for a person",
  resume: "paused",
  event: "waiting for a time or an event",
};

/** A run's status in a person's words. */
export function runState({ status, waitsFor, isPaused, isTakenOver }: RunDetail): string {
  if (isPaused) return isTakenOver ? "taken over" : "paused";
  const state = status === "waiting" && waitsFor ? WAITS[waitsFor] : status;
  return isTakenOver ? `taken over, ${state}` : state;
}

/** Such as `task: 3 of 10 steps`. */
export function budgetUse({ kind, measure, spent, limit }: Peek["budgets"][number]): string {
  if (measure === "usd") return `${kind}: $${spent.toFixed(4)} of $${limit.toFixed(limit < 0.1 ? 4 : 2)}`;
  return `${kind}: ${Math.round(spent).toLocaleString("en-US")} of ${limit.toLocaleString("en-US")} ${measure}`;
}
