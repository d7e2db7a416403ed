// Sends one message to an agent, and follows its run until it ends or waits for a person.
import { EventEmitter, on } from "node:events";
import type { Approval, SequencedEvent } from "@switchyard/protocol";
import type { AdminApi, Caller } from "../../admin/api.ts";
import { ApiError } from "./errors.ts";
import type { AgentMessage } from "./request.ts";
import { requestAsAnswer, requestsHoldingUp } from "./waiting.ts";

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

/** Rejects unless the run succeeds or waits for a person. `hungUp` cancels it. */
export async function takeTurn(
  { api, caller }: { api: AdminApi; caller: Caller },
  { message, hasUser }: { message: AgentMessage; hasUser: boolean },
  hungUp: AbortSignal,
  listener?: TurnListener,
): Promise<Turn> {
  // Events are kept from before the request, since they can come before its result.
  const emitter = new EventEmitter();
  const events = on(emitter, "event", { signal: hungUp }) as AsyncIterable<[SequencedEvent]>;
  let runId: string | undefined;
  const unsubscribe = api.subscribe((event) => {
    if (!("runId" in event.payload)) return;
    if (runId === undefined || event.payload.runId === runId || event.event === "run.waiting")
      emitter.emit("event", event);
  });

  try {
    const sent = await api.call(caller, "chat.send", message);
    runId = sent.runId;
    const findRequests = (): Promise<Approval[]> => requestsHoldingUp({ api, caller }, sent);
    // A session that lasts may be held up already.
    const earlier = hasUser ? await findRequests() : [];
    const { answers, requests } =
      earlier.length > 0 ? { answers: [], requests: earlier } : await follow(events, runId, findRequests, listener);
    const { run } = await api.call(caller, "runs.get", { id: runId });
    const notes = requests.map(requestAsAnswer);
    for (const text of notes) listener?.onAnswer(text);
    const turn = { text: [...answers, ...notes].join("\n\n"), tokens: run.tokens, outputTokens: run.outputTokens };
    if (requests.length > 0) {
      // Without a user, the answer comes with the whole conversation, and starts a run of its own.
      if (!hasUser && requests.every(({ kind }) => kind === "question"))
        await api.call(caller, "runs.cancel", { id: runId });
      return turn;
    }
    if (run.status === "cancelled") throw new ApiError(500, "run_cancelled", `The run was cancelled: ${run.error}`);
    if (run.status !== "succeeded") throw new ApiError(502, "run_failed", `The run failed: ${run.error}`);
    return turn;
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
  findRequests: () => Promise<Approval[]>,
  listener: TurnListener | undefined,
): Promise<{ answers: string[]; requests: Approval[] }> {
  const answers: string[] = [];
  let draft = "";
  for await (const [{ event, payload }] of events) {
    const requests = event === "run.waiting" ? await findRequests() : [];
    if (requests.length > 0) return { answers, requests };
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
  return { answers, requests: [] };
}
