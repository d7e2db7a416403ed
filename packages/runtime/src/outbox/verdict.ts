// What one try to send a part means for its delivery. Decisions only: the handler has the effects.
import type { SendResult } from "@switchyard/channels";
import { backoffMs } from "@switchyard/protocol";
import type { Delivery } from "@switchyard/store";

const FIRST_RETRY_MS = 500;
const MAX_RETRY_MS = 30_000;
/** About a day of retries. */
export const MAX_FAILURES = 2880;
/** A few minutes, in which a failing server is retried as a refusal would be, though with the mark. */
const MAX_OUTAGE_TRIES = 12;
/** Where the platform can tell whether a send arrived, a further try is no further copy. */
const MAX_SETTLED_REPEATS = 8;

/** Stands in for the id of a part that may or may not have arrived. */
const UNKNOWN_ID = "";
/** Stands in for the id of a part that was refused. */
const REFUSED_ID = "-";

export interface Verdict {
  delivery: Delivery;
  /** When to send again, or the next part. Absent once the delivery is over. */
  waitMs?: number;
}

export interface Sending {
  partCount: number;
  settlesDoubts: boolean;
  /** It tells of a message in doubt. No notice would follow it, so it is repeated as often as where doubts are settled. */
  isLastWord?: boolean;
}

/** The index of the part to send now. */
export function currentPart({ messageIds }: Delivery): number {
  return messageIds.includes(null) ? messageIds.indexOf(null) : messageIds.length;
}

export function isInDoubt(delivery: Delivery): boolean {
  return delivery.doubts > 0 || delivery.messageIds[currentPart(delivery)] === null;
}

/** The platform's ids of the parts that are known to have arrived. */
export function sentIds({ messageIds }: Delivery): string[] {
  return messageIds.flatMap((id) => (id && id !== REFUSED_ID ? id : []));
}

/** A delivery that was given up, ready to send what is missing of it. */
export function revived(delivery: Delivery): Delivery {
  const messageIds = delivery.messageIds.map((id) => (id === UNKNOWN_ID || id === REFUSED_ID ? null : id));
  return { ...delivery, status: "pending", messageIds, failures: 0 };
}

export function judge(delivery: Delivery, result: SendResult, sending: Sending): Verdict {
  switch (result.kind) {
    case "sent":
      return nextPart(delivery, result.messageId, sending);
    case "refused":
      // The fault may lie in this part alone, so the others still go.
      if (sending.partCount > 1) return nextPart({ ...delivery, error: result.reason }, REFUSED_ID, sending);
      return { delivery: { ...delivery, status: "failed", error: result.reason } };
    case "retry": {
      const failed = { ...delivery, failures: delivery.failures + 1, error: result.reason };
      if (failed.failures >= MAX_FAILURES) return { delivery: { ...failed, status: "failed" } };
      const waitMs = result.afterMs ?? backoffMs(failed.failures, FIRST_RETRY_MS, MAX_RETRY_MS);
      return { delivery: { ...failed, status: "pending" }, waitMs };
    }
    case "unknown": {
      if (result.isOutage && delivery.failures < MAX_OUTAGE_TRIES) {
        return judge(
          { ...delivery, doubts: Math.max(1, delivery.doubts) },
          { kind: "retry", reason: result.reason },
          sending,
        );
      }
      const doubted = { ...delivery, doubts: delivery.doubts + 1, error: result.reason };
      const maxRepeats = sending.settlesDoubts || sending.isLastWord ? MAX_SETTLED_REPEATS : 1;
      if (doubted.doubts > maxRepeats) return nextPart(doubted, UNKNOWN_ID, sending);
      const waitMs = backoffMs(doubted.doubts, FIRST_RETRY_MS, MAX_RETRY_MS);
      return { delivery: { ...doubted, status: "pending" }, waitMs };
    }
  }
}

function nextPart(delivery: Delivery, messageId: string, { partCount }: Sending): Verdict {
  const messageIds = delivery.messageIds.toSpliced(currentPart(delivery), 1, messageId);
  const advanced = { ...delivery, messageIds, failures: 0, doubts: 0 };
  if (currentPart(advanced) < partCount) return { delivery: { ...advanced, status: "pending" }, waitMs: 0 };
  if (messageIds.includes(REFUSED_ID)) return { delivery: { ...advanced, status: "failed" } };
  if (messageIds.includes(UNKNOWN_ID)) return { delivery: { ...advanced, status: "in_doubt" } };
  return { delivery: { ...advanced, status: "sent", error: null } };
}
