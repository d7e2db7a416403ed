// The `openai-responses` API.
import type { ProviderSpec } from "@switchyard/protocol";
import type { OpenAI } from "openai";
import type { Adapter, Draft, DraftCall } from "../adapter.ts";
import type { AnswerText } from "../answer-text.ts";
import { refusal } from "../classify.ts";
import { eventsOf } from "./event-stream.ts";
import { OpenAiClient, splitUsage } from "./openai-client.ts";
import { type ResponsesReplay, responsesRequest } from "./responses-request.ts";
import { type ReplyReader, readReply } from "./transport.ts";

type Event = OpenAI.Responses.ResponseStreamEvent;
type OutputItem = OpenAI.Responses.ResponseOutputItem;

class ResponsesReader implements ReplyReader<Event> {
  readonly #answer: AnswerText;
  /** By output index. */
  readonly #calls = new Map<number, DraftCall>();
  readonly #replay: ResponsesReplay = { thoughts: [], phase: undefined };
  #hasRefused = false;
  #response: OpenAI.Responses.Response | undefined;

  constructor(answer: AnswerText) {
    this.#answer = answer;
  }

  read(event: Event): void {
    switch (event.type) {
      case "response.output_item.added":
        if (event.item.type === "message" && this.#answer.length > 0) this.#answer.add("\n\n");
        // A call that the output limit cuts may never be done, and the model must still hear of it.
        if (event.item.type === "function_call") this.#readItem(event.item, event.output_index);
        return;
      case "response.output_item.done":
        return this.#readItem(event.item, event.output_index);
      case "response.function_call_arguments.delta": {
        const call = this.#calls.get(event.output_index);
        if (call) call.json += event.delta;
        return;
      }
      case "response.output_text.delta":
        return this.#answer.add(event.delta);
      case "response.refusal.delta":
        this.#hasRefused = true;
        return this.#answer.add(event.delta);
      case "response.completed":
      case "response.incomplete":
        this.#response = event.response;
        return;
      case "response.failed":
        throw refusal(event.response.error);
      case "error":
        throw refusal(event);
      default:
        return;
    }
  }

  draft(): Draft | undefined {
    if (!this.#response) return undefined;
    const { usage } = this.#response;
    const cached = usage?.input_tokens_details;
    return {
      calls: [...this.#calls.values()],
      stop: this.#hasRefused ? "refusal" : stopOf(this.#response),
      usage: usage
        ? splitUsage(
            usage.input_tokens,
            usage.output_tokens,
            cached?.cached_tokens ?? 0,
            cached?.cache_write_tokens ?? 0,
          )
        : undefined,
      replay: this.#replay.thoughts.length > 0 || this.#replay.phase ? this.#replay : undefined,
    };
  }

  #readItem(item: OutputItem, index: number): void {
    if (item.type === "function_call") {
      const json = item.arguments || (this.#calls.get(index)?.json ?? "");
      this.#calls.set(index, { id: item.call_id ?? "", name: item.name ?? "", json });
    } else if (item.type === "message") {
      this.#replay.phase = item.phase ?? undefined;
    } else if (item.type === "reasoning" && item.encrypted_content) {
      this.#replay.thoughts.push({ block: item, charsBefore: this.#answer.length, callsBefore: this.#calls.size });
    }
  }
}

function stopOf({ status, incomplete_details: details }: OpenAI.Responses.Response): Draft["stop"] {
  if (details?.reason === "content_filter") return "refusal";
  return status === "incomplete" ? "length" : "end";
}

export function connect(provider: ProviderSpec): Adapter {
  const client = new OpenAiClient(provider);
  return async (prompt, answer, watchdog) => {
    const response = await client.responses.create(responsesRequest(prompt), { signal: watchdog.signal }).asResponse();
    return readReply(eventsOf<Event>(watchdog.watch(response)), new ResponsesReader(answer), watchdog);
  };
}
