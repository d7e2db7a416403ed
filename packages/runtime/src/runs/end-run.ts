// A run ends once, and in the same transaction its outcome sets off for whoever waits for it.
import { visibleAnswer } from "@switchyard/agent";
import type { Config } from "@switchyard/config";
import type { UserMessage } from "@switchyard/protocol";
import { conversationKey, type Origin, type Run, type RunEnding, type Transaction } from "@switchyard/store";
import { releaseReservation } from "../budgets/reservations.ts";
import { tellChat } from "../outbox/post.ts";
import { framed, joined, reportMessage, reportNotice } from "./framing.ts";
import { isBackground } from "./kinds.ts";
import { aboutRun, queueRun, queueTurn, sendToRun, wakeRun } from "./queue-run.ts";

/** How far back in a transcript to look for what a run had got to. */
const PARTIAL_ENTRIES = 40;
/** How many stopped turns a conversation remembers for its next. */
const MAX_KEPT = 200;

export interface EndOptions {
  config: Config;
  /** Whoever would be told knows already, or is being cancelled too. */
  quiet?: boolean;
}

/** Returns false when the run had ended before. */
export async function endRun(tx: Transaction, id: string, ending: RunEnding, options: EndOptions): Promise<boolean> {
  const run = await tx.runs.end(id, ending);
  if (!run) return false;
  await tx.jobs.remove(run.jobId);
  if (run.kind === "turn" && run.status !== "succeeded") await rescueUnread(tx, run, options.config);
  const reportIds = await tx.inputs.clear(run.id);
  if (run.status !== "succeeded") await closeDeferredCalls(tx, run);
  await releaseReservation(tx, run.id);

  if (run.parentId && run.terms.awaitedBy) await wakeRun(tx, run.parentId);
  else if (!options.quiet) await (isBackground(run) ? report(tx, run, options.config) : answer(tx, run));
  else if (run.previewId) await tellChat(tx, run, "notice", "(Stopped.)", run.previewId);
  // Results that the run took in and then could not use must not vanish with it.
  for (const reportId of run.status === "failed" ? reportIds : []) {
    const child = await tx.runs.get(reportId);
    await (isBackground(run) ? report(tx, child, options.config) : tellChat(tx, run, "answer", reportNotice(child)));
  }

  const treeSettled = !(await tx.runs.isTreeLive(run.rootId));
  await tx.events.append({
    event: "run.ended",
    payload: { ...aboutRun(run), kind: run.kind, status: run.status, error: run.error, treeSettled },
  });
  return true;
}

/** Only for the same sender's, since a turn has its sender's rights. */
export function keepForNextTurn(tx: Transaction, { address, sender }: Origin, input: UserMessage): Promise<void> {
  return tx.notes.add(conversationKey(address), input, { senderId: sender.id, limit: MAX_KEPT });
}

/** Sends an answer over the run's preview, if it has one. Silence sends nothing, unless that would be left hanging. */
export async function tellAnswer(tx: Transaction, run: Run, text: string): Promise<void> {
  if (text || run.previewId) await tellChat(tx, run, "answer", text || "(Nothing to add.)", run.previewId);
  if (run.previewId) await tx.runs.setPreview(run.id, null);
}

/** What the run last said on its way, if anything. */
export async function partialOutput(tx: Transaction, run: Run): Promise<string | null> {
  const entries = await tx.sessionsOf(run.agentId).last(run.sessionKey, PARTIAL_ENTRIES);
  const texts = entries.map(({ runId, message }) =>
    runId === run.id && message.role === "assistant" ? visibleAnswer(message.text) : "",
  );
  return texts.findLast(Boolean) ?? null;
}

/** The transcript says that their outcome will come, and the model would wait for it for ever. */
async function closeDeferredCalls(tx: Transaction, run: Run): Promise<void> {
  for (const { id, name } of await tx.calls.deferred(run.id)) {
    const outcome = (await tx.calls.hasBegun(run.id, id))
      ? "It was cut off, so its outcome is unknown."
      : "It did not run.";
    await keepForNextTurn(tx, run.origin, framed(`Your pending call of ${name} (${id}) ended with its turn`, outcome));
  }
  await tx.calls.forget(run.id);
}

/** Messages that joined a turn and were never read get a turn of their own after a failure, and wait after a stop. */
async function rescueUnread(tx: Transaction, run: Run, config: Config): Promise<void> {
  const unread = await tx.inputs.take(run.id);
  if (unread.length === 0) return;
  const agent = config.agents.get(run.agentId);
  // A turn that failed before its first step would only fail again.
  if (agent && run.status === "failed" && run.steps > 0)
    await queueTurn(tx, agent, run.origin, run.label, joined(unread));
  else await keepForNextTurn(tx, run.origin, joined(unread));
}

async function answer(tx: Transaction, run: Run): Promise<void> {
  if (run.status === "succeeded") return tellAnswer(tx, run, run.result ?? "");
  if (run.status === "cancelled") return tellChat(tx, run, "notice", `Stopped: ${run.error}`, run.previewId);
  const failure = run.kind === "wake" ? "I could not work with a background result" : "I could not finish";
  const partial = run.result ? `\n\nPartial answer:\n${run.result}` : "";
  return tellChat(tx, run, "notice", `${failure}: ${run.error}${partial}`, run.previewId);
}

/** Goes to the nearest ancestor that can still use it: a background run that lives, or else the conversation. */
async function report(tx: Transaction, child: Run, config: Config): Promise<void> {
  // Whoever starts a tree in the background listens for its end.
  if (child.parentId === null) return;
  let parent = await tx.runs.get(child.parentId);
  while (isBackground(parent) && parent.endedAt !== null) {
    // The children of a round's participant never speak, in its chat or elsewhere. Their results stay with their runs.
    if (parent.kind === "seat" && parent.origin.source?.kind === "round") return;
    if (parent.parentId === null) return tellChat(tx, child, "notice", reportNotice(child));
    parent = await tx.runs.get(parent.parentId);
  }

  if (isBackground(parent)) return sendToRun(tx, parent, reportMessage(child), child.id);
  // Someone stopped this work, so no model is woken that might begin it again.
  if (child.status === "cancelled") return tellChat(tx, child, "notice", reportNotice(child));
  await queueRun(
    tx,
    { parent },
    {
      kind: "wake",
      agentId: parent.agentId,
      agent: config.agents.get(parent.agentId),
      sessionKey: parent.sessionKey,
      label: child.label,
      input: reportMessage(child),
      reportOf: child.id,
      terms: { toolRules: parent.terms.toolRules },
    },
  );
}
