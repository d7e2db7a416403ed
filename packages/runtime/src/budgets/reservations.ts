import type { Ledger, LedgerChange, Transaction } from "@switchyard/store";

/**
 * Frees what a run holds, if anything, and charges `spent`. Without that, the call was cut off by a crash or a cancel:
 * the provider has most likely billed its input, so that is charged.
 */
export async function releaseReservation(tx: Transaction, runId: string, spent?: LedgerChange): Promise<Ledger[]> {
  const reservation = await tx.spending.takeReservation(runId);
  if (!reservation) return [];
  const { scopes, heldTokens, heldUsd, presumed } = reservation;
  return tx.spending.add(scopes, { ...(spent ?? presumed), holds: -1, heldTokens: -heldTokens, heldUsd: -heldUsd });
}
