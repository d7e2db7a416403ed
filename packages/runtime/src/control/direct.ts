// A person's words to a run, or in its place.
import { RequestError } from "@switchyard/protocol";
import type { Run } from "@switchyard/store";
import { releaseReservation } from "../budgets/reservations.ts";
import { cancelRun } from "../runs/cancel.ts";
import { endRun, keepForNextTurn } from "../runs/end-run.ts";
import { framed, joined, labelOf } from "../runs/framing.ts";
import { isBackground } from "../runs/kinds.ts";
import { sendToRun } from "../runs/queue-run.ts";
import { schemaFaults } from "../tasks/output-schema.ts";
import { type Hand, introduce, lockLive, type Outcome } from "./hand.ts";
import { changeControl, unpause } from "./pause.ts";

export async function steerRun(hand: Hand, { id }: Run, text: string): Promise<Outcome> {
  const { tx, address } = hand;
  const run = await lockLive(tx, id, "steered");
  await sendToRun(tx, run, framed(`Message from ${introduce(hand, run)}`, text));
  if (!run.control.takenBy) {
    const when = run.control.isPaused ? "when it is resumed" : "before its next step";
    return { id, message: `"${run.label}" will read that ${when}.` };
  }
  // The answer is for whoever asked, wherever the run was taken over.
  await changeControl(tx, id, { takenBy: address });
  await unpause(tx, run);
  return { id, message: `"${run.label}" works on that until its next answer.` };
}

export async function takeOverRun({ tx, address }: Hand, { id }: Run): Promise<Outcome> {
  const run = await lockLive(tx, id, "taken over");
  await changeControl(tx, id, { isPaused: true, takenBy: address });
  const steering = isBackground(run)
    ? "Steer it to get its next answer"
    : "Steer it to let it answer its chat, which ends it";
  const message = `"${run.label}" is yours. ${steering}, resume it to hand it back, or finish it with your own result.`;
  return { id, message };
}

export async function finishRun({ tx, config, sender }: Hand, { id }: Run, text: string): Promise<Outcome> {
  const run = await lockLive(tx, id, "finished by a person");
  const faults = run.terms.outputSchema && (await schemaFaults(run.terms.outputSchema, text));
  if (faults) {
    const remedy = "The run goes on. Peek at it to see the schema, and give JSON that meets it.";
    throw new RequestError("bad_request", `Your text does not meet the task's outputSchema: ${faults}. ${remedy}`);
  }
  const name = labelOf(sender.name);
  for (const child of (await tx.runs.tree(run.rootId)).filter(({ parentId }) => parentId === id)) {
    await cancelRun(tx, child, "a person finished the run that started it.", { config, quiet: true });
  }
  if (!isBackground(run)) {
    // The conversation goes on, so its agent must learn what was said.
    const said = framed(`"${name}" answered in your place`, text);
    await keepForNextTurn(tx, run.origin, joined([...(await tx.inputs.take(id)), said]));
  }
  // A run that succeeds by itself has no call under way, but this one may.
  await tx.calls.forget(id);
  await releaseReservation(tx, id);
  await changeControl(tx, id, { isPaused: false, takenBy: undefined });
  const author = `${name}, who took this over`;
  // A result that is read as JSON has no room for the mark.
  if (run.terms.outputSchema) await tx.runs.setArtifacts(id, { ...run.artifacts, writtenBy: author });
  const result = run.terms.outputSchema ? text : `${text}\n\n(Written by ${author}.)`;
  await endRun(tx, id, { status: "succeeded", result, error: null }, { config });
  return { id, message: `"${run.label}" has ended with your result.` };
}
