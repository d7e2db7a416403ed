// Sends one message to an agent, and follows its run to the end.
import { EventEmitter, on } from "node:events";
import type { SequencedEvent } from "@switchyard/protocol";
import type { AdminApi, Caller } from "../../admin/api.ts";
import { ApiError } from "./errors.ts";
import type { AgentMessage } from "./request.ts";

export interface TurnListener {
  /** All that is written so far of the message in hand. It may start over. */
  onDraft(draft: string): void;
  /** A finished message. There are several when the agent uses its `message` tool. */
  onAnswer(answer: string): void;
}

export interface Turn {
  text: string;
  tokens: number;
  outputTokens: number;
}

/** Rejects unless the run succeeds. `hungUp` cancels it. */
export async function takeTurn(
  { api, caller }: { api: AdminApi; caller: Caller },
  message: AgentMessage,
  hungUp: AbortSignal,
  listener?: TurnListener,
): Promise<Turn> {
  // Events are kept from before the request, since they can come before its result.
  const emitter = new EventEmitter();
  const events = on(emitter, "event", { signal: hungUp }) as AsyncIterable<[SequencedEvent]>;
  let runId: string | undefined;
  const unsubscribe = api.subscribe((event) => {
    if (!("runId" in event.payload)) return;
    if (runId === undefined || event.payload.runId === runId) emitter.emit("event", event);
  });

  try {
    ({ runId } = await api.call(caller, "chat.send", message));
    const answers = await follow(events, runId, listener);
    const { run } = await api.call(caller, "runs.get", { id: runId });
    if (run.status === "cancelled") throw new ApiError(500, "run_cancelled", `The run was cancelled: ${run.error}`);
    if (run.status !== "succeeded") throw new ApiError(502, "run_failed", `The run failed: ${run.error}`);
    return { text: answers.join("\n\n"), tokens: run.tokens, outputTokens: run.outputTokens };
  } catch (error) {
    if (hungUp.aborted && runId !== undefined) await api.call(caller, "runs.cancel", { id: runId });
    throw error;
  } finally {
    unsubscribe();
  }
}

async function follow(
  events: AsyncIterable<[SequencedEvent]>,
  runId: string,
  listener: TurnListener | undefined,
): Promise<string[]> {
  const answers: string[] = [];
  let draft = "";
  for await (const [{ event, payload }] of events) {
    if (!("runId" in payload) || payload.runId !== runId) continue;
    if (event === "run.ended") break;
    if (event === "chat.delta") {
      draft = payload.restart ? payload.text : draft + payload.text;
      listener?.onDraft(draft);
    } else if (event === "chat.message" && payload.kind === "answer") {
      answers.push(payload.text);
      listener?.onAnswer(payload.text);
    }
  }
  return answers;
}
