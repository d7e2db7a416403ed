// Anthropic's Messages API, with thinking blocks bound to everything before them.
import { createHash } from "node:crypto";
import {
  argumentFragments,
  checkImage,
  checkToolUse,
  type Dialect,
  demand,
  newId,
  type Prompt,
  pieces,
  type StreamEvent,
  seenMessage,
  usageOf,
} from "./dialect.ts";
import type { ScriptedError, SeenMessage } from "./script.ts";

type Block =
  | { type: "text"; text: string }
  | { type: "image"; source: { media_type: string; data: string } }
  | { type: "tool_use"; id: string; name: string; input: unknown }
  | { type: "tool_result"; tool_use_id: string; content?: Content }
  | { type: "thinking"; signature: string }
  | { type: "redacted_thinking" };

type Content = string | Block[];

interface Body {
  max_tokens?: number;
  system?: Content;
  tools?: { name: string }[];
  tool_choice?: { type: string };
  messages: { role: "user" | "assistant"; content: Content }[];
}

const SIGNED = "signed:";

const ERROR_TYPES: Record<number, string> = {
  400: "invalid_request_error",
  401: "authentication_error",
  402: "billing_error",
  403: "permission_error",
  404: "not_found_error",
  413: "request_too_large",
  429: "rate_limit_error",
  529: "overloaded_error",
};

function blocksOf(content: Content = []): Block[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : content;
}

function readContent(content: Content | undefined): Pick<SeenMessage, "text" | "images"> {
  const texts: string[] = [];
  const images: SeenMessage["images"] = [];
  for (const block of blocksOf(content)) {
    if (block.type === "image") images.push(checkImage(block.source.media_type, block.source.data));
    if (block.type !== "text") continue;
    demand(block.text.trim(), "text content blocks must contain non-whitespace text");
    texts.push(block.text);
  }
  return { text: texts.join("\n"), images };
}

function signature(body: Body, messageCount: number): string {
  const prefix = [body.system, body.tools, body.messages.slice(0, messageCount)];
  const json = JSON.stringify(prefix, (key, value: unknown) => (key === "cache_control" ? undefined : value));
  return SIGNED + createHash("sha256").update(json).digest("base64");
}

function readAssistant(blocks: Block[], body: Body, index: number): SeenMessage {
  for (const block of blocks) {
    if (block.type !== "thinking") continue;
    // A signature from a raw script cannot be checked.
    const isValid = block.signature.startsWith(SIGNED) ? block.signature === signature(body, index) : block.signature;
    demand(isValid, `messages.${index}: invalid signature in thinking block: what precedes it has changed`);
  }
  demand(!blocks.at(-1)?.type.endsWith("thinking"), "the final block in an assistant message cannot be thinking");
  const calls = blocks.filter((block) => block.type === "tool_use");
  demand(calls.length === 0 || body.tools?.length, "requests with tool_use blocks must define 'tools'");
  const toolCalls = calls.map(({ id, name, input }) => ({ id, name, args: input }));
  return seenMessage("assistant", { ...readContent(blocks), toolCalls });
}

function readUser(blocks: Block[]): SeenMessage[] {
  const results = blocks.filter((block) => block.type === "tool_result");
  const rest = blocks.slice(results.length);
  demand(
    rest.every((block) => block.type !== "tool_result"),
    "tool_result blocks must open the message",
  );
  return [
    ...results.map((block) => seenMessage("tool", { ...readContent(block.content), callId: block.tool_use_id })),
    ...(rest.length > 0 ? [seenMessage("user", readContent(rest))] : []),
  ];
}

function read(body: Body): Prompt {
  demand(body.max_tokens, "max_tokens: field required");
  demand(body.messages[0]?.role === "user", "the first message must use the user role");
  demand(body.messages.at(-1)?.role === "user", "the conversation must end with a user message");
  const breakpoints = JSON.stringify(body).split('"cache_control":').length - 1;
  demand(breakpoints <= 4, "a maximum of 4 blocks with cache_control may be provided");

  const messages = body.messages.flatMap(({ role, content }, index) => {
    demand(content.length > 0, `messages.${index}: all messages must have non-empty content`);
    return role === "user" ? readUser(blocksOf(content)) : [readAssistant(blocksOf(content), body, index)];
  });
  const prompt = { system: readContent(body.system).text, tools: body.tools?.map((tool) => tool.name) ?? [], messages };
  checkToolUse(prompt, /^[\w-]+$/);
  return body.tool_choice?.type === "none" ? { ...prompt, tools: [] } : prompt;
}

function errorBody({ status, message, code }: ScriptedError): StreamEvent {
  return { type: "error", error: { type: code ?? ERROR_TYPES[status] ?? "api_error", message } };
}

export const messages: Dialect = {
  api: "anthropic-messages",
  read,

  async *content(reply, request) {
    const counts = usageOf(reply, request);
    const usage = counts && {
      input_tokens: counts.input,
      cache_read_input_tokens: counts.cacheRead,
      cache_creation_input_tokens: counts.cacheWrite,
      output_tokens: 1,
    };
    const message = { id: newId("msg"), type: "message", role: "assistant", model: request.model, content: [], usage };
    yield { type: "message_start", message };
    yield { type: "ping" };

    let index = -1;
    const start = (block: object): StreamEvent => ({
      type: "content_block_start",
      index: ++index,
      content_block: block,
    });
    const delta = (change: object): StreamEvent => ({ type: "content_block_delta", index, delta: change });
    const stop = (): StreamEvent => ({ type: "content_block_stop", index });

    if (reply.reasoning !== undefined) {
      const body = request.body as unknown as Body;
      yield start({ type: "thinking", thinking: "", signature: "" });
      for await (const thinking of pieces(reply.reasoning)) yield delta({ type: "thinking_delta", thinking });
      yield delta({ type: "signature_delta", signature: signature(body, body.messages.length) });
      yield stop();
    }
    if (reply.text !== undefined) {
      yield start({ type: "text", text: "" });
      for await (const text of pieces(reply.text)) yield delta({ type: "text_delta", text });
      yield stop();
    }
    for (const call of reply.calls ?? []) {
      yield start({ type: "tool_use", id: call.id ?? newId("toolu"), name: call.name, input: {} });
      for (const fragment of argumentFragments(call)) yield delta({ type: "input_json_delta", partial_json: fragment });
      yield stop();
    }
  },

  *ending(reply, request) {
    const reasons = { end: reply.calls?.length ? "tool_use" : "end_turn", length: "max_tokens", refusal: "refusal" };
    const counts = usageOf(reply, request);
    const usage = counts && { input_tokens: null, output_tokens: counts.output };
    yield { type: "message_delta", delta: { stop_reason: reasons[reply.stop ?? "end"], stop_sequence: null }, usage };
    yield { type: "message_stop" };
  },

  errorBody,
  errorEvent: errorBody,
};
