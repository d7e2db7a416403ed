// An attempt that ends without its worker's report: another try, or the circuit breaker.
import { backoffMs, clip, type FailureClass, MAX_CARD_TEXT_CHARS } from "@switchyard/protocol";
import type { Attempt, Card, Run } from "@switchyard/store";
import { type Desk, move, record } from "./desk.ts";
import { advance } from "./dispatch.ts";
import { closeAttempt, complete } from "./moves.ts";
import { tellSubscribers } from "./notify.ts";

const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 60_000;
/** A provider's rate limit is not the card's fault, but it must not be waited out for ever. */
const MAX_RATE_LIMITS = 12;

export const UNREPORTED = "the worker stopped without completing or blocking its card.";

const OUTCOMES: Partial<Record<FailureClass, Attempt["outcome"]>> = {
  crashed: "crashed",
  timeout: "timed_out",
  stalled: "timed_out",
  rate_limited: "rate_limited",
};

/** Another attempt would meet the same limit, or repeat what may already have happened. */
const NEEDS_A_PERSON: readonly (FailureClass | null)[] = ["budget_exceeded", "policy_denied", "unknown_effect"];

/** A run succeeds without a report when a person finishes it, or a harness answers. */
export async function runEnded(desk: Desk, card: Card, run: Run): Promise<void> {
  if (run.status === "succeeded") {
    await complete(desk, card, { summary: clip(run.result ?? "", MAX_CARD_TEXT_CHARS) }, true);
    return;
  }
  const ending = { outcome: outcomeOf(run), error: run.error ?? "", summary: run.result };
  await attemptFailed(desk, card, ending, run.status === "cancelled" || NEEDS_A_PERSON.includes(run.failure));
}

/** Of an attempt whose run did not bring what was asked. */
export function outcomeOf({ status, error, failure, steps }: Run): Attempt["outcome"] {
  if (status === "cancelled") return "reclaimed";
  if (error === UNREPORTED) return "protocol_violation";
  return (failure && OUTCOMES[failure]) ?? (steps === 0 ? "spawn_failed" : "failed");
}

export async function attemptFailed(
  desk: Desk,
  card: Card,
  ending: Pick<Attempt, "outcome" | "summary"> & { error: string },
  needsPerson = false,
): Promise<void> {
  const { now, config } = desk;
  const { outcome, error: reason } = ending;
  const freed = { ...(await closeAttempt(desk, card, ending)), reason };
  if (outcome === "rate_limited" && !(await isAlwaysRateLimited(desk, card))) {
    const retryAt = now + Math.ceil(config.kanban.rateLimitWaitSeconds * 1000);
    await advance(desk, await move(desk, { ...freed, retryAt }, "reclaim", reason));
    return;
  }

  const failures = card.failures + 1;
  const limit = card.maxRetries === undefined ? config.kanban.failureLimit : card.maxRetries + 1;
  if (needsPerson || outcome === "rate_limited" || failures >= limit) {
    const gaveUp = needsPerson ? freed : await record(desk, { ...freed, failures }, "gave_up", reason);
    const blocked = await move(desk, gaveUp, "block", reason);
    await tellSubscribers(desk, blocked, needsPerson ? "blocked" : "gave_up");
    await advance(desk, blocked);
    return;
  }
  const retryAt = now + backoffMs(failures, FIRST_RETRY_MS, LONGEST_RETRY_MS);
  const again = await move(desk, { ...freed, failures, retryAt }, "reclaim", reason);
  if (outcome === "crashed" || outcome === "timed_out") await tellSubscribers(desk, again, "retrying");
  await advance(desk, again);
}

async function isAlwaysRateLimited({ tx }: Desk, card: Card): Promise<boolean> {
  const latest = await tx.cardRecords.attempts(card.id, MAX_RATE_LIMITS);
  return latest.length === MAX_RATE_LIMITS && latest.every(({ outcome }) => outcome === "rate_limited");
}
