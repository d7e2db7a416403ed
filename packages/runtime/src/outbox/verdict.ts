// What one try to send a part means for its delivery. Decisions only: the handler has the effects.
import type { SendResult } from "@switchyard/channels";
import { backoffMs } from "@switchyard/protocol";
import type { Delivery } from "@switchyard/store";

const FIRST_RETRY_MS = 500;
const MAX_RETRY_MS = 30_000;
/** About a day of retries. */
export const MAX_FAILURES = 2880;

/** Stands in for the id of a part that may or may not have arrived. */
const UNKNOWN_ID = "";

export interface Verdict {
  delivery: Delivery;
  /** When to send again, or the next part. Absent once the delivery is over. */
  waitMs?: number;
}

export function judge(delivery: Delivery, result: SendResult, partCount: number): Verdict {
  switch (result.kind) {
    case "sent":
      return nextPart(delivery, result.messageId, partCount);
    case "refused":
      return { delivery: { ...delivery, status: "failed", error: result.reason } };
    case "retry": {
      const failed = { ...delivery, failures: delivery.failures + 1, error: result.reason };
      if (failed.failures >= MAX_FAILURES) return { delivery: { ...failed, status: "failed" } };
      const waitMs = result.afterMs ?? backoffMs(failed.failures, FIRST_RETRY_MS, MAX_RETRY_MS);
      return { delivery: { ...failed, status: "pending" }, waitMs };
    }
    case "unknown":
      // A part in doubt is repeated once, and no more.
      if (delivery.doubts > 0) return nextPart({ ...delivery, error: result.reason }, UNKNOWN_ID, partCount);
      return { delivery: { ...delivery, status: "pending", doubts: 1, error: result.reason }, waitMs: FIRST_RETRY_MS };
  }
}

function nextPart(delivery: Delivery, messageId: string, partCount: number): Verdict {
  const messageIds = [...delivery.messageIds, messageId];
  const advanced = { ...delivery, messageIds, failures: 0, doubts: 0 };
  if (messageIds.length < partCount) return { delivery: { ...advanced, status: "pending" }, waitMs: 0 };
  if (messageIds.includes(UNKNOWN_ID)) return { delivery: { ...advanced, status: "in_doubt" } };
  return { delivery: { ...advanced, status: "sent", error: null } };
}
