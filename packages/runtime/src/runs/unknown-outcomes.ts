// Calls that began and were cut off. Nobody knows whether they took effect.
import { isDeepStrictEqual } from "node:util";
import { type ToolCall, textOf } from "@switchyard/protocol";
import type { Transaction } from "@switchyard/store";
import type { Journal } from "./journal.ts";
import { isBackground } from "./kinds.ts";
import type { Failure } from "./watch.ts";

export const UNKNOWN_OUTCOME =
  "This call was cut off, by a restart of the gateway or of the run, so its outcome is unknown. It was not run again. " +
  "Check whether it took effect before you repeat it.";

const MAX_CUT_OFFS = 3;

/** A person was told when this happened in a conversation. In the background nobody was, so one is asked now. */
export function repeatsUnknown({ run, history }: Journal, { name, args }: ToolCall): boolean {
  if (!isBackground(run)) return false;
  const messages = history.map((entry) => entry.message);
  const unknownIds = messages.flatMap((result) =>
    result.role === "tool" && result.isError && textOf(result) === UNKNOWN_OUTCOME ? result.callId : [],
  );
  const earlier = messages.flatMap((step) => (step.role === "assistant" ? step.toolCalls : []));
  return earlier.some(
    (call) => unknownIds.includes(call.id) && call.name === name && isDeepStrictEqual(call.args, args),
  );
}

/** Gives a failure once the run's own calls are the likely cause, as when a model kills the gateway after each start. */
export async function countCutOff(tx: Transaction, runId: string, toolName: string): Promise<Failure | undefined> {
  const control = await tx.runs.controlOf(runId);
  const cutOffs = (control.cutOffs ?? 0) + 1;
  await tx.runs.setControl(runId, { ...control, cutOffs });
  if (cutOffs < MAX_CUT_OFFS) return undefined;
  const reason =
    `my tool calls were cut off ${cutOffs} times, last while using "${toolName}", and may themselves be the cause. ` +
    "Check what they did before you ask again.";
  return { failure: "unknown_effect", reason };
}
