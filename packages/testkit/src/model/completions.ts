// OpenAI's chat completions.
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
import type { SeenMessage, SeenRequest } from "./script.ts";

interface WireMessage {
  role: "system" | "developer" | SeenMessage["role"];
  content?: string | null | { text?: string; image_url?: { url: string } }[];
  tool_calls?: { id: string; function: { name: string; arguments: string } }[];
  tool_call_id?: string;
}

interface Body {
  model: string;
  messages: WireMessage[];
  tools?: { function: { name: string } }[];
  max_tokens?: number;
  stream_options?: { include_usage?: boolean };
}

function readContent({ role, content }: WireMessage): Pick<SeenMessage, "text" | "images"> {
  const parts = typeof content === "string" ? [{ text: content }] : (content ?? []);
  const images = parts.flatMap((part) => (part.image_url ? [imageOfUrl(part.image_url.url)] : []));
  demand(role === "user" || images.length === 0, "image URLs are only allowed in messages with role 'user'");
  return { text: parts.flatMap((part) => part.text ?? []).join("\n"), images };
}

function read(body: Body): Prompt {
  demand(body.messages.length > 0, "'messages' cannot be an empty array");
  demand(body.tools?.length !== 0, "'tools' cannot be an empty array");
  const isReasoningModel = /^(gpt-5|o\d)/.test(body.model);
  demand(!isReasoningModel || !body.max_tokens, "'max_tokens' is not supported: use 'max_completion_tokens'");

  const prompt: Prompt = { system: "", tools: body.tools?.map((tool) => tool.function.name) ?? [], messages: [] };
  for (const message of body.messages) {
    demand(message.tool_calls?.length !== 0, "'tool_calls' cannot be an empty array");
    demand(message.content != null || message.tool_calls, "'content' is required unless 'tool_calls' is given");
    if (message.role === "system" || message.role === "developer") {
      prompt.system += readContent(message).text;
      continue;
    }
    const toolCalls = (message.tool_calls ?? []).map(({ id, function: call }) => ({
      id,
      name: call.name,
      args: JSON.parse(call.arguments) as unknown,
    }));
    prompt.messages.push(
      seenMessage(message.role, { ...readContent(message), toolCalls, callId: message.tool_call_id }),
    );
  }
  checkToolUse(prompt, /^.{1,40}$/);
  return prompt;
}

function chunk(request: SeenRequest, delta: object, finishReason: string | null = null): StreamEvent {
  const choices = [{ index: 0, delta, finish_reason: finishReason }];
  return { id: "chatcmpl-1", object: "chat.completion.chunk", created: 1, model: request.model, choices };
}

export const completions: Dialect = {
  api: "openai-completions",
  read,

  async *content(reply, request) {
    yield chunk(request, { role: "assistant", content: "" });
    for await (const piece of pieces(reply.reasoning)) yield chunk(request, { reasoning_content: piece });
    for await (const piece of pieces(reply.text)) yield chunk(request, { content: piece });
    for (const [index, call] of (reply.calls ?? []).entries()) {
      const head = { index, id: call.id ?? newId("call"), type: "function" };
      yield chunk(request, { tool_calls: [{ ...head, function: { name: call.name, arguments: "" } }] });
      for (const fragment of argumentFragments(call)) {
        yield chunk(request, { tool_calls: [{ index, function: { arguments: fragment } }] });
      }
    }
  },

  *ending(reply, request) {
    const reasons = { end: reply.calls?.length ? "tool_calls" : "stop", length: "length", refusal: "content_filter" };
    yield chunk(request, {}, reasons[reply.stop ?? "end"]);
    const usage = usageOf(reply, request);
    if (usage && (request.body as Partial<Body>).stream_options?.include_usage) {
      const promptTokens = usage.input + usage.cacheRead + usage.cacheWrite;
      yield {
        ...chunk(request, {}),
        choices: [],
        usage: {
          prompt_tokens: promptTokens,
          completion_tokens: usage.output,
          total_tokens: promptTokens + usage.output,
          prompt_tokens_details: { cached_tokens: usage.cacheRead, cache_write_tokens: usage.cacheWrite },
        },
      };
    }
    yield "data: [DONE]\n\n";
  },

  errorBody: (error) => ({ error: openAiError(error) }),
  errorEvent: (error) => ({ error: openAiError(error) }),
};
