import type { Lease, Run, Transaction } from "@switchyard/store";

/** Ends a look at a workflow or a goal that goes on. It holds no slot until it is woken. */
export async function park(tx: Transaction, lease: Lease, run: Run, awaited: "person" | "children"): Promise<void> {
  const { id: runId, rootId, sessionKey, control } = run;
  await tx.runs.takeWake(runId);
  await tx.runs.checkpoint({ ...run, status: "waiting", waitsFor: control.isPaused ? "resume" : awaited });
  await tx.events.append({ event: "run.waiting", payload: { runId, rootId, sessionKey } });
  await lease.park(tx);
}
