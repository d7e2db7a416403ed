// Model and tools in turn, until the model answers. The transcript is the only state that matters,
// so a run resumes by entering the loop again.
import type { ModelReply } from "@switchyard/models";
import { visibleAnswer } from "./answer.ts";
import type { ContextEngine } from "./context/engine.ts";
import { unansweredCalls } from "./history.ts";
import type { LoopHost, LoopOutcome } from "./host.ts";
import { Requests } from "./requests.ts";

const MAX_EMPTY_REPLIES = 2;
const MAX_DEFECTIVE_STEPS = 3;

export async function runLoop(host: LoopHost, context: ContextEngine): Promise<LoopOutcome> {
  const requests = new Requests(host, context);
  let emptyReplies = 0;
  for (;;) {
    const reason = await host.runTools(unansweredCalls(host.history, host.runId));
    if (reason) return { kind: "waiting", reason };
    if (keepsGarblingCalls(host)) {
      return failed(
        `the model's tool calls were cut off or garbled ${MAX_DEFECTIVE_STEPS} times in a row, so they did not run. ` +
          "Ask for the work in smaller pieces, or raise the model's maxTokens.",
      );
    }
    await host.beginStep();

    const result = await host.callModel(await requests.next());
    if (!result) return { kind: "out-of-steps" };
    if (result.kind === "failed") {
      const ending = await requests.mend(result.failures);
      if (ending) return failed(ending);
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
    if (result.stop === "refusal") return failed(`the model ${result.model.ref} declined to answer.`);
    if (++emptyReplies >= MAX_EMPTY_REPLIES) return failed(emptyReason(result));
  }
}

function failed(reason: string): LoopOutcome {
  return { kind: "failed", reason };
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

function keepsGarblingCalls({ history, runId }: LoopHost): boolean {
  const steps = history.flatMap(({ message, runId: id }) =>
    id === runId && message.role === "assistant" ? message : [],
  );
  const last = steps.slice(-MAX_DEFECTIVE_STEPS);
  return last.length === MAX_DEFECTIVE_STEPS && last.every((step) => step.toolCalls.some((call) => call.defect));
}
