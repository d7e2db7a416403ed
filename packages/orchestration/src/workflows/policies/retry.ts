import { backoffMs, type FailureClass, type StepWork } from "@switchyard/protocol";

const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 60_000;
/** An idempotent call that keeps bringing the gateway down must still come to an end. */
const MAX_REPEATS_AFTER_CRASH = 3;
/** Neither a retry nor a new plan may become a way around a budget, a denial or a person's stop. */
export const FINAL_FAILURES: readonly FailureClass[] = ["budget_exceeded", "policy_denied", "cancelled"];

/** What follows an attempt that failed, after so many retries. Those after `unknown_effect` are counted apart. */
export type RetryPolicy = (
  work: StepWork,
  failure: FailureClass,
  retries: number,
) => { waitMs: number } | "person" | "fail";

export const backOffThenFail: RetryPolicy = (work, failure, retries) => {
  const allowed = work.retries ?? (work.prompt === undefined ? 0 : 1);
  if (failure === "unknown_effect") {
    return work.idempotent && retries < MAX_REPEATS_AFTER_CRASH ? { waitMs: 0 } : "person";
  }
  if (FINAL_FAILURES.includes(failure) || retries >= allowed) return "fail";
  return { waitMs: backoffMs(retries + 1, FIRST_WAIT_MS, LONGEST_WAIT_MS) };
};
