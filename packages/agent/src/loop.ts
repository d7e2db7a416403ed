// Model and tools in turn, until the model answers. The transcript is the only state that matters,
// so a run resumes by entering the loop again.
import type { ModelFailure, ModelReply } from "@switchyard/models";
import type { FailureClass } from "@switchyard/protocol";
import { visibleAnswer } from "./answer.ts";
import type { ContextEngine } from "./context/engine.ts";
import { unansweredCalls } from "./history.ts";
import type { LoopHost, LoopOutcome } from "./host.ts";
import { garblingReason, loopReason } from "./repetition.ts";
import { Requests } from "./requests.ts";

const MAX_EMPTY_REPLIES = 2;

export async function runLoop(host: LoopHost, context: ContextEngine): Promise<LoopOutcome> {
  const requests = new Requests(host, context);
  let emptyReplies = 0;
  // A run that was restarted for going in circles gets to read why.
  let isResumed = unansweredCalls(host.history, host.runId).length === 0;
  for (;;) {
    const reason = await host.runTools(unansweredCalls(host.history, host.runId));
    if (reason) return { kind: "waiting", reason };
    const garbling = garblingReason(host.history, host.runId);
    if (garbling && !isResumed) return failed("invalid_output", garbling);
    const looping = loopReason(host.history, host.runId, host.pollingTools);
    if (looping && !isResumed) return failed("stalled", looping);
    isResumed = false;
    const paidFor = await host.beginStep((input) => requests.nextWith(input));

    const result = await host.callModel(paidFor ?? (await requests.next()));
    if (!result) return { kind: "out-of-budget" };
    if (result.kind === "failed") {
      const ending = await requests.mend(result.failures);
      if (ending) return failed(classOf(result.failures), ending);
      continue;
    }
    await context.accepted(result);
    if (result.message.toolCalls.length > 0) {
      emptyReplies = 0;
      await host.recordReply(result);
      continue;
    }

    const text = answerOf(result, host);
    if (text !== undefined) return { kind: "answer", reply: result, text };
    if (result.stop === "refusal") return failed("policy_denied", `the model ${result.model.ref} declined to answer.`);
    if (++emptyReplies >= MAX_EMPTY_REPLIES) return failed("invalid_output", emptyReason(result));
  }
}

function failed(failure: FailureClass, reason: string): LoopOutcome {
  return { kind: "failed", failure, reason };
}

function answerOf({ message, stop }: ModelReply, host: LoopHost): string | undefined {
  const text = visibleAnswer(message.text);
  if (!text) return stop === "end" ? host.answerForSilence() : undefined;
  return stop === "length" ? `${text}\n\n(Cut off here by the model's output limit.)` : text;
}

function emptyReason({ model, stop }: ModelReply): string {
  if (stop === "length")
    return `the model ${model.ref} used up its output limit without answering. Raise its maxTokens.`;
  return `the model ${model.ref} gave an empty answer twice. Try again, or put it differently.`;
}

/** By the primary model's, since a restart would begin with that one. */
function classOf([primary]: ModelFailure[]): FailureClass {
  if (primary?.kind === "rate") return "rate_limited";
  return primary?.kind === "transient" || primary?.kind === "timeout" ? "transient" : "permanent";
}
