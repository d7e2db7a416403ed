// The `anthropic-messages` API.
import { Anthropic, type ClientOptions } from "@anthropic-ai/sdk";
import { Stream } from "@anthropic-ai/sdk/streaming";
import type { ProviderSpec, Usage } from "@switchyard/protocol";
import type { Adapter, Draft, DraftCall } from "../adapter.ts";
import type { AnswerText } from "../answer-text.ts";
import { ProviderError } from "../provider-error.ts";
import { type AnthropicReplay, anthropicRequest } from "./anthropic-request.ts";
import { headersOf, NO_KEY, type ReplyReader, readReply, SDK_OPTIONS } from "./transport.ts";

type Event = Anthropic.RawMessageStreamEvent;

/** A paused turn is unfinished, as one that reached the limit is. */
const STOPS: Partial<Record<Anthropic.StopReason, Draft["stop"]>> = {
  max_tokens: "length",
  pause_turn: "length",
  refusal: "refusal",
};

class AnthropicClient extends Anthropic {
  /** The SDK has this field and leaves it out of its types. */
  declare protected _options: ClientOptions;

  constructor({ baseUrl, apiKey, headers }: ProviderSpec) {
    super({ ...SDK_OPTIONS, baseURL: baseUrl, apiKey: apiKey || NO_KEY, webhookKey: null, openTelemetry: false });
    // Set afterwards, because the constructor mixes in ANTHROPIC_CUSTOM_HEADERS.
    this._options.defaultHeaders = headersOf(apiKey, headers);
  }
}

class AnthropicReader implements ReplyReader<Event> {
  readonly #answer: AnswerText;
  readonly #replay: AnthropicReplay;
  /** Both by block index. `input` is what the block opened with, where some servers put all the arguments. */
  readonly #calls = new Map<number, DraftCall & { input: unknown }>();
  readonly #thinking = new Map<number, Anthropic.ThinkingBlockParam>();
  readonly #usage: Usage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  #stop: Draft["stop"] = "end";
  #isComplete = false;

  constructor(answer: AnswerText, prefix: string) {
    this.#answer = answer;
    this.#replay = { prefix, thoughts: [] };
  }

  read(event: Event): void {
    switch (event.type) {
      case "message_start":
        return this.#readUsage(event.message.usage);
      case "content_block_start":
        return this.#open(event.content_block, event.index);
      case "content_block_delta":
        return this.#extend(event.delta, event.index);
      case "message_delta":
        this.#readUsage(event.usage);
        return this.#readStop(event.delta.stop_reason);
      case "message_stop":
        this.#isComplete = true;
        return;
      default:
        return;
    }
  }

  draft(): Draft | undefined {
    if (!this.#isComplete) return undefined;
    const calls = [...this.#calls.values()].map(({ id, name, json, input }) => ({
      id,
      name,
      json: json || JSON.stringify(input ?? {}),
    }));
    // Thinking that the output limit cut has no signature, and would be refused.
    const thoughts = this.#replay.thoughts.filter(
      ({ block }) => this.#stop === "end" || block.type !== "thinking" || block.signature,
    );
    const replay = thoughts.length > 0 ? { ...this.#replay, thoughts } : undefined;
    return { calls, stop: this.#stop, usage: this.#usage, replay };
  }

  #open(block: Anthropic.ContentBlock, index: number): void {
    if (block.type === "text") {
      this.#answer.add(block.text ?? "");
    } else if (block.type === "tool_use") {
      this.#calls.set(index, { id: block.id ?? "", name: block.name ?? "", json: "", input: block.input });
    } else if (block.type === "thinking" || block.type === "redacted_thinking") {
      if (block.type === "thinking") this.#thinking.set(index, block);
      this.#replay.thoughts.push({ block, charsBefore: this.#answer.length, callsBefore: this.#calls.size });
    }
  }

  #extend(delta: Anthropic.RawContentBlockDelta, index: number): void {
    const call = this.#calls.get(index);
    const thinking = this.#thinking.get(index);
    if (delta.type === "text_delta") this.#answer.add(delta.text);
    else if (delta.type === "input_json_delta" && call) call.json += delta.partial_json;
    else if (delta.type === "thinking_delta" && thinking) thinking.thinking += delta.thinking;
    else if (delta.type === "signature_delta" && thinking) thinking.signature = delta.signature;
  }

  #readStop(reason: Anthropic.StopReason | null): void {
    if (reason === "model_context_window_exceeded") {
      throw new ProviderError("overflow", "the context window filled up during the reply");
    }
    if (reason) this.#stop = STOPS[reason] ?? "end";
  }

  /** The counts are running totals, and a null one has not changed. */
  #readUsage(counts: Partial<Anthropic.MessageDeltaUsage> | undefined): void {
    const usage = this.#usage;
    usage.input = counts?.input_tokens ?? usage.input;
    usage.output = counts?.output_tokens ?? usage.output;
    usage.cacheRead = counts?.cache_read_input_tokens ?? usage.cacheRead;
    usage.cacheWrite = counts?.cache_creation_input_tokens ?? usage.cacheWrite;
  }
}

export function connect(provider: ProviderSpec): Adapter {
  const client = new AnthropicClient(provider);
  return async (prompt, answer, watchdog) => {
    const { request, prefix } = anthropicRequest(prompt);
    const response = await client.messages.create(request, { signal: watchdog.signal }).asResponse();
    const events = Stream.fromSSEResponse<Event>(watchdog.watch(response), new AbortController(), client);
    return readReply(events, new AnthropicReader(answer, prefix), watchdog);
  };
}
