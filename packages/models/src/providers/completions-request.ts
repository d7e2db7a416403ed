// Writes a chat completions request that OpenAI and the servers that imitate it accept.
import type { AssistantMessage, ContentPart, Message, ModelSpec } from "@switchyard/protocol";
import type { OpenAI } from "openai";
import type { Prompt } from "../adapter.ts";
import { dataUrl, hasImage, isHostedAt, joinedText, promptCacheKey } from "./openai-client.ts";
import { reasoningEffort } from "./thinking.ts";

type WireMessage = OpenAI.ChatCompletionMessageParam;

/** The fields beyond the standard that a server put on a reply, and on each of its calls. */
export interface Extras {
  message: Record<string, unknown>;
  calls: Record<string, unknown>[];
}

/** Two providers insist on their own fields even where another model wrote the message. */
function requiredExtras({ id }: ModelSpec): Extras {
  // The signature is the one that Google documents for calls that Gemini did not make.
  const unsigned = { extra_content: { google: { thought_signature: "skip_thought_signature_validator" } } };
  return {
    message: /^deepseek-(chat|reasoner|v\d)/.test(id) ? { reasoning_content: "" } : {},
    calls: /^(models\/)?gemini-/.test(id) ? [unsigned] : [],
  };
}

function assistantMessage({ text, toolCalls, replay }: AssistantMessage, model: ModelSpec): WireMessage {
  const required = requiredExtras(model);
  const own = replay?.data as Extras | undefined;
  const calls = toolCalls.map(({ id, name, args }, index) => ({
    ...required.calls[index],
    ...own?.calls[index],
    id,
    type: "function" as const,
    function: { name, arguments: JSON.stringify(args) },
  }));
  return {
    ...required.message,
    ...own?.message,
    role: "assistant",
    content: text || null,
    tool_calls: calls.length > 0 ? calls : undefined,
  };
}

function userMessage(content: ContentPart[]): WireMessage {
  if (!hasImage(content)) return { role: "user", content: joinedText(content) };
  return {
    role: "user",
    content: content.map((part) =>
      part.type === "text"
        ? { type: "text", text: part.text }
        : { type: "image_url", image_url: { url: dataUrl(part) } },
    ),
  };
}

function wireMessages(messages: readonly Message[], model: ModelSpec): WireMessage[] {
  const wire: WireMessage[] = [];
  // A tool message cannot hold images, so they follow the last result of the step as a user message.
  let toolImages: ContentPart[] = [];
  for (const [index, message] of messages.entries()) {
    if (message.role === "user") wire.push(userMessage(message.content));
    if (message.role === "assistant") wire.push(assistantMessage(message, model));
    if (message.role !== "tool") continue;

    const content = joinedText(message.content) || "(The image follows.)";
    wire.push({ role: "tool", tool_call_id: message.callId, content });
    if (hasImage(message.content)) {
      const images = message.content.filter((part) => part.type === "image");
      toolImages.push({ type: "text", text: `[From the result of tool call ${message.callId}]` }, ...images);
    }
    if (toolImages.length > 0 && messages[index + 1]?.role !== "tool") {
      wire.push(userMessage(toolImages));
      toolImages = [];
    }
  }
  return wire;
}

export function completionsRequest(prompt: Prompt): OpenAI.ChatCompletionCreateParamsStreaming {
  const { model, facts, system, messages, tools, maxTokens } = prompt;
  const systemMessages: WireMessage[] = system.trim() ? [{ role: "system", content: system }] : [];
  const usesNewLimitField = facts.reasoning || isHostedAt(model.provider, "api.openai.com");
  // Claude caches only when it is asked to, behind OpenRouter too.
  const mustAskForCache = model.id.startsWith("anthropic/") && isHostedAt(model.provider, "openrouter.ai");
  return {
    model: model.id,
    messages: [...systemMessages, ...wireMessages(messages, model)],
    tools: tools.length > 0 ? tools.map(wireTool) : undefined,
    stream: true,
    stream_options: { include_usage: true },
    reasoning_effort: reasoningEffort(prompt),
    prompt_cache_key: promptCacheKey(prompt),
    ...(usesNewLimitField ? { max_completion_tokens: maxTokens } : { max_tokens: maxTokens }),
    ...(mustAskForCache && { cache_control: { type: "ephemeral" } }),
  };
}

function wireTool({ name, description, parameters }: Prompt["tools"][number]): OpenAI.ChatCompletionTool {
  return { type: "function", function: { name, description, parameters } };
}
