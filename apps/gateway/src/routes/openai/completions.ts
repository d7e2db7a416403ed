// Answers a chat completion request, whole or as a stream.
import { randomUUID } from "node:crypto";
import type { Lines } from "@switchyard/runtime";
import type { FastifyReply } from "fastify";
import type { AdminApi, Caller } from "../../admin/api.ts";
import { asApiError } from "./errors.ts";
import { EventStream } from "./event-stream.ts";
import { GrowingText } from "./growing-text.ts";
import { agentOfModel } from "./models.ts";
import { messageOf, readRequest } from "./request.ts";
import { type Turn, type TurnListener, takeTurn } from "./turn.ts";

interface Context {
  api: AdminApi;
  caller: Caller;
  lines: Lines;
}

export async function complete(context: Context, body: string, reply: FastifyReply): Promise<void> {
  const request = readRequest(body);
  const agentId = await agentOfModel(context.api, context.caller, request.model);
  const message = messageOf(request, agentId);
  const hasUser = Boolean(request.user);
  const hungUp = hangUpSignal(reply);
  // Requests that came together would be joined into one turn, with one answer for all.
  const answer = (listener?: TurnListener): Promise<Turn> =>
    context.lines.inTurn(`completion:${agentId}:${message.session}`, hungUp, () =>
      takeTurn(context, { message, hasUser }, hungUp, listener),
    );
  const head = { id: `chatcmpl-${randomUUID()}`, created: Math.floor(Date.now() / 1000), model: request.model };

  if (request.stream) {
    reply.hijack();
    return stream(new EventStream(reply.raw), head, answer, request.stream_options?.include_usage ?? false);
  }
  const turn = await answer();
  const said = { role: "assistant", content: turn.text, refusal: null };
  const choice = { index: 0, message: said, logprobs: null, finish_reason: "stop" };
  reply.send({ ...head, object: "chat.completion", choices: [choice], usage: usageOf(turn) });
}

async function stream(
  events: EventStream,
  head: object,
  answer: (listener: TurnListener) => Promise<Turn>,
  includeUsage: boolean,
): Promise<void> {
  const chunk = { ...head, object: "chat.completion.chunk", ...(includeUsage && { usage: null }) };
  const sendDelta = (delta: object, finishReason: "stop" | null = null): void =>
    events.send({ ...chunk, choices: [{ index: 0, delta, logprobs: null, finish_reason: finishReason }] });
  const sendText = (content: string): void => {
    if (content !== "") sendDelta({ content });
  };

  const text = new GrowingText();
  sendDelta({ role: "assistant", content: "" });
  try {
    const turn = await answer({
      onDraft: (draft) => sendText(text.draft(draft)),
      onAnswer: (whole) => sendText(text.finish(whole)),
    });
    sendDelta({}, "stop");
    if (includeUsage) events.send({ ...chunk, choices: [], usage: usageOf(turn) });
  } catch (error) {
    events.send(asApiError(error).body);
  } finally {
    events.end();
  }
}

function hangUpSignal({ raw: response }: FastifyReply): AbortSignal {
  if (response.destroyed) return AbortSignal.abort();
  const controller = new AbortController();
  response.on("close", () => {
    if (!response.writableEnded) controller.abort();
  });
  return controller.signal;
}

/** A run reports only its total, so the answer's share of it is an estimate. */
function usageOf({ tokens, outputTokens }: Turn): object {
  return { prompt_tokens: tokens - outputTokens, completion_tokens: outputTokens, total_tokens: tokens };
}
