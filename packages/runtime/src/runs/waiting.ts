// A run that waits is a row and holds no worker. If it waits for a person, it lets its conversation go on meanwhile.
import { openCalls, visibleAnswer } from "@switchyard/agent";
import type { AgentConfig } from "@switchyard/config";
import { type ToolMessage, textContent, textOf, type UserMessage, type WaitReason } from "@switchyard/protocol";
import type { Transaction } from "@switchyard/store";
import { tellAnswer } from "./end-run.ts";
import { framed, joined } from "./framing.ts";
import type { Journal } from "./journal.ts";
import { isBackground } from "./kinds.ts";
import { tellOfPause } from "./pausing.ts";
import { aboutRun, queueTurn, releasesLane } from "./queue-run.ts";

const PENDING =
  "Pending: this call waits for a person's decision, or for a call that does. Its outcome will arrive " +
  "later as a message. Do not repeat it.";

export async function beginWait(
  tx: Transaction,
  journal: Journal,
  agent: AgentConfig,
  waitsFor: WaitReason,
): Promise<void> {
  const { run, lease, history } = journal;
  await journal.checkpoint(tx, { status: "waiting", waitsFor });
  await tx.events.append({ event: "run.waiting", payload: aboutRun(run) });
  if (waitsFor === "resume" && !isBackground(run)) await tellOfPause(tx, run);
  if (!releasesLane({ ...run, waitsFor })) return lease.park(tx);
  await lease.finish(tx);

  // The answer will come far below this preview, so it gets its last words now.
  const stored = await tx.runs.get(run.id);
  const step = history.findLast(({ message }) => message.role === "assistant");
  if (stored.previewId) await tellAnswer(tx, stored, step ? visibleAnswer(textOf(step.message)) : "");
  // Messages that joined this turn must not wait with it.
  const unread = run.kind === "turn" ? await tx.inputs.take(run.id) : [];
  if (unread.length > 0) await queueTurn(tx, agent, run.origin, run.label, joined(unread));
}

/** Every call needs a result before the conversation can go on, so those of a run that still waits are set aside. */
export async function deferOpenCalls(journal: Journal): Promise<void> {
  const open = openCalls(journal.history);
  if (!open || open.runId === journal.run.id) return;
  await journal.lease.transaction(async (tx) => {
    if ((await tx.runs.find(open.runId))?.endedAt !== null) return;
    for (const call of open.calls) {
      await tx.calls.defer(open.runId, call);
      const content = textContent(PENDING);
      await journal.append(tx, { role: "tool", callId: call.id, name: call.name, content, isError: false }, open.runId);
    }
  });
}

export function deferredOutcome(result: ToolMessage): UserMessage {
  const header = `Outcome of your pending call of ${result.name} (${result.callId})${result.isError ? ", an error" : ""}`;
  const text = textOf({ ...result, content: result.content.filter((part) => part.type === "text") });
  return framed(
    header,
    text,
    result.content.filter((part) => part.type === "image"),
  );
}
