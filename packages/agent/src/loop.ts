// Model and tools in turn, until the model answers. The transcript is the only state that matters,
// so a run resumes by entering the loop again.
import type { ModelFailure, ModelReply, ModelRequest } from "@switchyard/models";
import { type TranscriptEntry, textContent } from "@switchyard/protocol";
import { visibleAnswer } from "./answer.ts";
import { assembleMessages, hasImages, unansweredCalls } from "./history.ts";
import type { LoopHost, LoopOutcome } from "./host.ts";
import { findRefusedEntry, type Probe } from "./rejection.ts";
import { estimateHistoryTokens, estimateTokens, shorterWindowStart } from "./window.ts";

const MAX_EMPTY_REPLIES = 2;
const MAX_DEFECTIVE_STEPS = 3;
const MAX_REFUSALS = 4;
/** The share of the window that a request may fill. The rest is for the reply, and for the estimate's error. */
const WINDOW_SHARE = 0.85;
const PROBE_TOKENS = 16;

export async function runLoop(host: LoopHost): Promise<LoopOutcome> {
  let emptyReplies = 0;
  let refusals = 0;
  for (;;) {
    for (const call of unansweredCalls(host.history, host.runId)) await host.runTool(call);
    if (keepsGarblingCalls(host)) {
      return failed(
        `the model's tool calls were cut off or garbled ${MAX_DEFECTIVE_STEPS} times in a row, so they did not run. ` +
          "Ask for the work in smaller pieces, or raise the model's maxTokens.",
      );
    }
    if (!(await host.beginStep())) return { kind: "out-of-steps" };
    await fitWindow(host);

    const result = await host.callModel(requestFor(host, host.history));
    if (result.kind === "failed") {
      const ending = await recover(host, result.failures, ++refusals <= MAX_REFUSALS);
      if (ending) return ending;
    } else if (result.message.toolCalls.length > 0) {
      emptyReplies = 0;
      await host.recordReply(result);
    } else {
      const text = visibleAnswer(result.message.text);
      if (text) return { kind: "answer", reply: result, text: withCutOffNote(text, result) };
      await host.discardReply(result);
      if (result.stop === "refusal") return failed(`the model ${result.model.ref} declined to answer.`);
      if (++emptyReplies >= MAX_EMPTY_REPLIES) return failed(emptyReason(result));
    }
  }
}

function failed(reason: string): LoopOutcome {
  return { kind: "failed", reason };
}

function requestFor(host: LoopHost, entries: readonly TranscriptEntry[]): ModelRequest {
  return { system: host.system, tools: host.tools, messages: assembleMessages(entries) };
}

function withCutOffNote(text: string, reply: ModelReply): string {
  return reply.stop === "length" ? `${text}\n\n(Cut off here by the model's output limit.)` : text;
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

/** Some servers cut an overlong request in silence, so waiting for their error is not enough. */
async function fitWindow(host: LoopHost): Promise<void> {
  if (host.contextWindow === undefined) return;
  const room = host.contextWindow * WINDOW_SHARE - estimateTokens(host.system + JSON.stringify(host.tools));
  while (estimateHistoryTokens(host.history) > room) {
    if (!(await shortenWindow(host))) return;
  }
}

async function shortenWindow(host: LoopHost): Promise<boolean> {
  const start = shorterWindowStart(host.history, host.runId);
  if (start) await host.startWindowAt(start);
  return start !== undefined;
}

/** Mends the request where the fault lies in it. Returns the run's end when there is no point in another try. */
async function recover(host: LoopHost, failures: ModelFailure[], maySearch: boolean): Promise<LoopOutcome | undefined> {
  if (failures.some((failure) => failure.kind === "overflow") && (await shortenWindow(host))) return undefined;

  const rejection = failures.find((failure) => failure.kind === "rejected");
  const refused = rejection && maySearch ? await findRefusedEntry(host.history, probeOf(host, rejection)) : undefined;
  if (!rejection || !refused || refused.withheld === "all") {
    const causes = failures.map((failure) => `- ${failure.model.ref}: ${failure.message}`);
    return failed(`no model could answer.\n${causes.join("\n")}`);
  }

  const withheld = hasImages(refused.message) && !refused.withheld ? "images" : "all";
  await host.withhold(refused, withheld, rejection);
  const isTheQuestion = refused.runId === host.runId && refused.message.role === "user";
  if (withheld === "all" && isTheQuestion) return failed("the model's provider refused the message itself.");
  return undefined;
}

function probeOf(host: LoopHost, rejection: ModelFailure): Probe {
  return async (entries) => {
    const request = requestFor(host, entries);
    const messages = [...request.messages, { role: "user" as const, content: textContent("Reply with OK.") }];
    const result = await host.probeModel(rejection.model, { ...request, messages, maxTokens: PROBE_TOKENS });
    if (result?.kind === "reply") return true;
    return result?.failures[0]?.kind === "rejected" ? false : undefined;
  };
}
