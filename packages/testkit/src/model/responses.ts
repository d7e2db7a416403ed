// OpenAI's Responses API, as it behaves with `store: false`.
import {
  argumentFragments,
  checkToolUse,
  type Dialect,
  demand,
  imageOfUrl,
  newId,
  openAiError,
  type Prompt,
  pieces,
  type StreamEvent,
  seenMessage,
  usageOf,
} from "./dialect.ts";
import type { ScriptedCall, SeenMessage, Streamed } from "./script.ts";

type Content = string | { type: string; text?: string; image_url?: string }[];

type Item =
  | { type?: "message"; role: "user" | "assistant"; content: Content }
  | { type: "function_call"; call_id: string; name: string; arguments: string }
  | { type: "function_call_output"; call_id: string; output: Content }
  | { type: "reasoning"; id: string; encrypted_content?: string };

interface Body {
  instructions?: string;
  input: Item[];
  tools?: { name: string }[];
  max_output_tokens?: number;
  include?: string[];
}

function readContent(content: Content): Pick<SeenMessage, "text" | "images"> {
  const parts = typeof content === "string" ? [{ type: "input_text", text: content }] : content;
  return {
    text: parts.flatMap((part) => part.text ?? []).join("\n"),
    images: parts.flatMap((part) => (part.image_url ? [imageOfUrl(part.image_url)] : [])),
  };
}

function addAssistantOutput(messages: SeenMessage[], text: string, toolCalls: SeenMessage["toolCalls"]): void {
  const last = messages.at(-1);
  if (last?.role !== "assistant") {
    messages.push(seenMessage("assistant", { text, toolCalls }));
    return;
  }
  last.text += text;
  last.toolCalls.push(...toolCalls);
}

function read(body: Body): Prompt {
  demand(body.input.length > 0, "'input' cannot be empty");
  demand((body.max_output_tokens ?? 16) >= 16, "'max_output_tokens' must be at least 16");
  const messages: SeenMessage[] = [];
  for (const [index, item] of body.input.entries()) {
    if (item.type === "reasoning") {
      demand(item.encrypted_content, `item '${item.id}' not found: items are not persisted when 'store' is false`);
      const next = body.input[index + 1];
      const isFollowed = next && next.type !== "function_call_output" && !("role" in next && next.role === "user");
      demand(isFollowed, `reasoning item '${item.id}' was provided without its required following item`);
    } else if (item.type === "function_call") {
      addAssistantOutput(messages, "", [{ id: item.call_id, name: item.name, args: JSON.parse(item.arguments) }]);
    } else if (item.type === "function_call_output") {
      messages.push(seenMessage("tool", { ...readContent(item.output), callId: item.call_id }));
    } else if (item.role === "assistant") {
      addAssistantOutput(messages, readContent(item.content).text, []);
    } else {
      messages.push(seenMessage("user", readContent(item.content)));
    }
  }
  const prompt = { system: body.instructions ?? "", tools: body.tools?.map((tool) => tool.name) ?? [], messages };
  checkToolUse(prompt, /^.{1,64}$/);
  return prompt;
}

async function* reasoningItem(reasoning: Streamed, index: number, encrypted: boolean): AsyncGenerator<StreamEvent> {
  const item = { id: newId("rs"), type: "reasoning", summary: [] };
  const place = { output_index: index, item_id: item.id, summary_index: 0 };
  yield { type: "response.output_item.added", output_index: index, item };
  let text = "";
  for await (const delta of pieces(reasoning)) {
    text += delta;
    yield { type: "response.reasoning_summary_text.delta", ...place, delta };
  }
  const whole = { summary: [{ type: "summary_text", text }], encrypted_content: encrypted ? newId("sealed") : null };
  yield { type: "response.output_item.done", output_index: index, item: { ...item, ...whole } };
}

async function* messageItem(streamed: Streamed, index: number): AsyncGenerator<StreamEvent> {
  const item = { id: newId("msg"), type: "message", role: "assistant", status: "in_progress", content: [] };
  const place = { output_index: index, item_id: item.id, content_index: 0 };
  const part = { type: "output_text", text: "", annotations: [] };
  yield { type: "response.output_item.added", output_index: index, item };
  yield { type: "response.content_part.added", ...place, part };
  let text = "";
  for await (const delta of pieces(streamed)) {
    text += delta;
    yield { type: "response.output_text.delta", ...place, delta };
  }
  yield { type: "response.output_text.done", ...place, text };
  yield { type: "response.content_part.done", ...place, part: { ...part, text } };
  const whole = { status: "completed", content: [{ ...part, text }] };
  yield { type: "response.output_item.done", output_index: index, item: { ...item, ...whole } };
}

function* callItem(call: ScriptedCall, index: number): Generator<StreamEvent> {
  const item = { id: newId("fc"), type: "function_call", call_id: call.id ?? newId("call"), name: call.name };
  const place = { output_index: index, item_id: item.id };
  const fragments = argumentFragments(call);
  yield { type: "response.output_item.added", output_index: index, item: { ...item, arguments: "" } };
  for (const delta of fragments) yield { type: "response.function_call_arguments.delta", ...place, delta };
  yield { type: "response.function_call_arguments.done", ...place, arguments: fragments.join("") };
  yield { type: "response.output_item.done", output_index: index, item: { ...item, arguments: fragments.join("") } };
}

export const responses: Dialect = {
  api: "openai-responses",
  read,

  async *content(reply, request) {
    const response = { id: "resp_1", object: "response", model: request.model, status: "in_progress", output: [] };
    yield { type: "response.created", response };
    const encrypted = (request.body as Partial<Body>).include?.includes("reasoning.encrypted_content") ?? false;
    let index = 0;
    if (reply.reasoning !== undefined) yield* reasoningItem(reply.reasoning, index++, encrypted);
    if (reply.text !== undefined) yield* messageItem(reply.text, index++);
    for (const call of reply.calls ?? []) yield* callItem(call, index++);
  },

  *ending(reply, request) {
    const reason = { end: undefined, length: "max_output_tokens", refusal: "content_filter" }[reply.stop ?? "end"];
    const status = reason ? "incomplete" : "completed";
    const counts = usageOf(reply, request);
    const usage = counts && {
      input_tokens: counts.input + counts.cacheRead + counts.cacheWrite,
      input_tokens_details: { cached_tokens: counts.cacheRead, cache_write_tokens: counts.cacheWrite },
      output_tokens: counts.output,
    };
    const response = {
      id: "resp_1",
      object: "response",
      status,
      incomplete_details: reason ? { reason } : null,
      usage,
    };
    yield { type: `response.${status}`, response };
  },

  errorBody: (error) => ({ error: openAiError(error) }),

  errorEvent(error) {
    const { code, type, message } = openAiError(error);
    return { type: "response.failed", response: { status: "failed", error: { code: code ?? type, message } } };
  },
};
