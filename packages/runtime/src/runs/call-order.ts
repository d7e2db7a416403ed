// Runs a step's calls side by side, except where one may depend on another.
import type { Footprint } from "@switchyard/agent";
import type { WaitReason } from "@switchyard/protocol";

const MAX_AT_ONCE = 8;

export interface PlannedCall {
  /** Absent for a call that will only be refused. */
  footprint: Footprint | undefined;
  /** Gives a reason when the call has no result yet. */
  run: () => Promise<WaitReason | undefined>;
}

/** A call behind one that waits does not start. Rejects only once nothing is running any more. */
export async function runInOrder(calls: readonly PlannedCall[]): Promise<WaitReason | undefined> {
  const outcomes: Promise<WaitReason | undefined>[] = [];
  for (const [index, call] of calls.entries()) {
    const earlier = outcomes.filter((_outcome, other) => conflict(calls[other]?.footprint, call.footprint));
    const slot = outcomes[index - MAX_AT_ONCE];
    const ready = Promise.all([Promise.all(earlier), slot]);
    outcomes.push(ready.then(([waits]) => waits.find(Boolean) ?? call.run()));
  }
  await Promise.allSettled(outcomes);
  const waits = await Promise.all(outcomes);
  // A person may take days, so that wait decides whether the conversation is released.
  return waits.includes("person") ? "person" : waits.find(Boolean);
}

function conflict(a: Footprint | undefined, b: Footprint | undefined): boolean {
  if (!a || !b || a.thing !== b.thing) return false;
  return a.way === "alone" || a.way !== b.way;
}
