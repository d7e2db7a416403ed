import type { AuditEntry } from "@switchyard/protocol";
import type { Transaction } from "@switchyard/store";

export type Change = Pick<AuditEntry, "actor" | "action" | "detail">;

/** For a change that is complete, or commits with this transaction. */
export async function recordChange(tx: Transaction, change: Change): Promise<void> {
  await tx.events.append({ event: "audit.recorded", payload: await tx.audit.add({ ...change, error: null }) });
}
