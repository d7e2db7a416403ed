// A pause is a flag on each run's row, so it outlives the gateway. The run heeds it before its next step.
import { plural } from "@switchyard/protocol";
import type { Run, RunControl, Transaction } from "@switchyard/store";
import { framed } from "../runs/framing.ts";
import { gatewayPausedBy } from "../runs/pausing.ts";
import { aboutRun, sendToRun, wakeRun } from "../runs/queue-run.ts";
import { conflict, type Hand, introduce, type Outcome, refuseUndirected } from "./hand.ts";

const HANDED_BACK =
  "Finish the work by yourself, with what you were told meanwhile, and give your final result in full.";

export async function pauseRun({ tx }: Hand, top: Run): Promise<Outcome> {
  if (top.kind === "command") refuseUndirected(top, "paused");
  const subtree = await subtreeOf(tx, top);
  const live = subtree.filter(({ endedAt }) => endedAt === null);
  if (live.length === 0) throw conflict(`"${top.label}" has already ended.`);
  const pausable = live.filter(({ kind }) => kind !== "command");
  // A turn that has answered is still the parent of the turn that a result will wake.
  for (const { id } of subtree.filter(({ kind }) => kind !== "command"))
    await changeControl(tx, id, { isPaused: true });
  const commands = live.length - pausable.length;
  const goesOn = commands > 0 ? ` ${plural(commands, "shell command")} cannot be paused, and will go on.` : "";
  return { id: top.id, message: `Paused ${plural(pausable.length, "run")}. A call under way still ends.${goesOn}` };
}

export async function resumeRun(hand: Hand, { id }: Run): Promise<Outcome> {
  const { tx } = hand;
  const top = await tx.runs.lock(id);
  const isTaken = top.endedAt === null && top.control.takenBy !== undefined;
  if (isTaken) {
    await changeControl(tx, id, { takenBy: undefined });
    await sendToRun(tx, top, framed(`Handed back by ${introduce(hand, top)}`, HANDED_BACK));
  }
  const resumed = await unpause(tx, top);
  const count = resumed > 0 ? `Resumed ${plural(resumed, "run")}.` : `Nothing of "${top.label}" was paused by itself.`;
  const halted = (await gatewayPausedBy(tx)) ? " The whole gateway is paused, so no model is called yet." : "";
  return { id, message: (isTaken ? `"${top.label}" is handed back, and will give its result.` : count) + halted };
}

/** Returns how many runs go on. One below that was taken over stays with its person, and so does all under that. */
export async function unpause(tx: Transaction, top: Run): Promise<number> {
  const runs = await subtreeOf(tx, top, ({ control, endedAt }) => !control.takenBy || endedAt !== null);
  const paused = runs.filter(({ control }) => control.isPaused);
  for (const { id } of paused) {
    const { waitsFor } = await changeControl(tx, id, { isPaused: false });
    // One that waits for something else has nothing new to look at.
    if (waitsFor === null || waitsFor === "resume") await wakeRun(tx, id);
  }
  await releaseEndedAncestors(tx, top);
  return paused.filter(({ kind, endedAt }) => kind !== "command" && endedAt === null).length;
}

/** Otherwise the result of a run that was resumed would wake a paused turn. */
async function releaseEndedAncestors(tx: Transaction, { parentId }: Run): Promise<void> {
  if (parentId === null) return;
  const parent = await tx.runs.get(parentId);
  if (parent.endedAt !== null && parent.control.isPaused) await changeControl(tx, parent.id, { isPaused: false });
  await releaseEndedAncestors(tx, parent);
}

/** Gives the run as it stood before. */
export async function changeControl(tx: Transaction, id: string, changes: RunControl): Promise<Run> {
  const run = await tx.runs.lock(id);
  await tx.runs.setControl(id, { ...run.control, ...changes });
  await tx.events.append({ event: "run.controlled", payload: aboutRun(run) });
  return run;
}

/** `top` and the descendants that can be reached through those that `enters`. */
async function subtreeOf(tx: Transaction, top: Run, enters: (run: Run) => boolean = () => true): Promise<Run[]> {
  const tree = await tx.runs.tree(top.rootId);
  const from = (run: Run): Run[] => [
    run,
    ...tree.filter((other) => other.parentId === run.id && enters(other)).flatMap(from),
  ];
  return tree.filter(({ id }) => id === top.id).flatMap(from);
}
