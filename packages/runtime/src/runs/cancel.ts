import type { Run, Transaction } from "@switchyard/store";
import { type EndOptions, endRun, partialOutput } from "./end-run.ts";

/**
 * Cancels a run and its live descendants, even if the run itself has ended, and returns their ids.
 * Their jobs go in the same transaction, so none of them can store another step or spawn a latecomer.
 */
export async function cancelRun(tx: Transaction, top: Run, reason: string, options: EndOptions): Promise<string[]> {
  const tree = await tx.runs.tree(top.rootId);
  const cancelled: string[] = [];

  const cancel = async (run: Run, quiet: boolean): Promise<void> => {
    const isLive = run.endedAt === null;
    // Only the topmost live runs speak: what is below them goes with them.
    for (const child of tree.filter((other) => other.parentId === run.id)) await cancel(child, quiet || isLive);
    if (!isLive) return;
    const ending = { status: "cancelled" as const, result: await partialOutput(tx, run), error: reason };
    if (await endRun(tx, run.id, ending, { ...options, quiet })) cancelled.push(run.id);
  };

  await cancel(top, options.quiet ?? false);
  return cancelled;
}
