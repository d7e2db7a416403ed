// Writes a Responses request. Nothing is stored at the provider, so each request carries the whole conversation.
import type { AssistantMessage, ContentPart, Message } from "@switchyard/protocol";
import type { OpenAI } from "openai";
import type { Prompt } from "../adapter.ts";
import { dataUrl, hasImage, joinedText, promptCacheKey } from "./openai-client.ts";
import { reasoningEffort } from "./thinking.ts";
import { interleave, type Thought } from "./thoughts.ts";

type Item = OpenAI.Responses.ResponseInputItem;
type Part = OpenAI.Responses.ResponseInputText | OpenAI.Responses.ResponseInputImage;

export interface ResponsesReplay {
  thoughts: Thought<OpenAI.Responses.ResponseReasoningItem>[];
  /** Whether the text was a remark on the way or the answer. Newer models stop early without it. */
  phase: OpenAI.Responses.ResponseOutputMessage["phase"];
}

const LEAST_OUTPUT_TOKENS = 16;

function wireContent(content: ContentPart[]): string | Part[] {
  if (!hasImage(content)) return joinedText(content);
  return content.map((part) =>
    part.type === "text"
      ? { type: "input_text", text: part.text }
      : { type: "input_image", image_url: dataUrl(part), detail: "auto" },
  );
}

function assistantItems(message: AssistantMessage): Item[] {
  const replay = message.replay?.data as ResponsesReplay | undefined;
  return interleave<Item>(message, replay?.thoughts ?? [], {
    text: (content) => ({ type: "message", role: "assistant", content, phase: replay?.phase }),
    call: ({ id, name, args }) => ({ type: "function_call", call_id: id, name, arguments: JSON.stringify(args) }),
  });
}

function itemsOf(message: Message): Item[] {
  if (message.role === "assistant") return assistantItems(message);
  const content = wireContent(message.content);
  if (message.role === "user") return [{ type: "message", role: "user", content }];
  return [{ type: "function_call_output", call_id: message.callId, output: content }];
}

export function responsesRequest(prompt: Prompt): OpenAI.Responses.ResponseCreateParamsStreaming {
  const { model, facts, system, messages, tools, maxTokens } = prompt;
  // Strict mode, the default, would make every optional argument required.
  const functions = tools.map(({ name, description, parameters }) => ({
    type: "function" as const,
    name,
    description,
    parameters,
    strict: false,
  }));
  const effort = reasoningEffort(prompt);
  return {
    model: model.id,
    instructions: system.trim() ? system : undefined,
    input: messages.flatMap(itemsOf),
    tools: functions.length > 0 ? functions : undefined,
    max_output_tokens: maxTokens && Math.max(maxTokens, LEAST_OUTPUT_TOKENS),
    reasoning: effort ? { effort } : undefined,
    // A model that does not reason refuses this.
    include: facts.reasoning ? ["reasoning.encrypted_content"] : undefined,
    prompt_cache_key: promptCacheKey(prompt),
    store: false,
    stream: true,
  };
}
