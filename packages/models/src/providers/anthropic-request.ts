// Writes a Messages request. A thinking block is valid only after the very prefix that produced it, so each is
// stored with a fingerprint of that prefix, and left out once the system prompt, a tool or an earlier message differs.
import { createHash, type Hash } from "node:crypto";
import type { Anthropic } from "@anthropic-ai/sdk";
import type { AssistantMessage, ContentPart, Message } from "@switchyard/protocol";
import type { Prompt } from "../adapter.ts";
import { anthropicThinking } from "./thinking.ts";
import { interleave, type Thought } from "./thoughts.ts";

type Block = Anthropic.ContentBlockParam;

interface Turn {
  role: "user" | "assistant";
  content: Block[];
}

export interface AnthropicReplay {
  prefix: string;
  thoughts: Thought<Anthropic.ThinkingBlockParam | Anthropic.RedactedThinkingBlockParam>[];
}

function partBlock(part: ContentPart): Anthropic.TextBlockParam | Anthropic.ImageBlockParam {
  if (part.type === "text") return { type: "text", text: part.text };
  const mediaType = part.mediaType as Anthropic.Base64ImageSource["media_type"];
  return { type: "image", source: { type: "base64", media_type: mediaType, data: part.base64 } };
}

function fingerprint(prefix: Hash): string {
  return prefix.copy().digest("base64");
}

function assistantBlocks(message: AssistantMessage, prefix: Hash): Block[] {
  const replay = message.replay?.data as AnthropicReplay | undefined;
  const thoughts = replay && replay.prefix === fingerprint(prefix) ? replay.thoughts : [];
  return interleave<Block>(message, thoughts, {
    text: (text) => ({ type: "text", text }),
    call: ({ id, name, args }) => ({ type: "tool_use", id, name, input: args }),
  });
}

function blocksOf(message: Message, prefix: Hash): Block[] {
  if (message.role === "assistant") return assistantBlocks(message, prefix);
  const content = message.content.map(partBlock);
  if (message.role === "user") return content;
  return [{ type: "tool_result", tool_use_id: message.callId, content, is_error: message.isError }];
}

/** Tool results and the user's words after them share one turn. Everything written is added to `prefix`. */
function turnsOf(messages: readonly Message[], prefix: Hash): Turn[] {
  const turns: Turn[] = [];
  for (const message of messages) {
    const role = message.role === "assistant" ? "assistant" : "user";
    const content = blocksOf(message, prefix);
    prefix.update(JSON.stringify([role, content]));
    const last = turns.at(-1);
    if (last?.role === role) last.content.push(...content);
    else turns.push({ role, content });
  }
  return turns;
}

/** A history with tool calls needs a tool list, so without one the old names are declared and forbidden. */
function toolFields({ tools, messages }: Prompt): Pick<Anthropic.MessageCreateParams, "tools" | "tool_choice"> {
  if (tools.length > 0) {
    return {
      tools: tools.map(({ name, description, parameters }) => ({
        name,
        description,
        input_schema: { ...parameters, type: "object" },
      })),
    };
  }
  const calls = messages.flatMap((message) => (message.role === "assistant" ? message.toolCalls : []));
  if (calls.length === 0) return {};
  const names = [...new Set(calls.map((call) => call.name))];
  return { tools: names.map((name) => ({ name, input_schema: { type: "object" } })), tool_choice: { type: "none" } };
}

function markForCache(blocks: object[] | undefined): void {
  const last = blocks?.at(-1);
  if (last) Object.assign(last, { cache_control: { type: "ephemeral" } });
}

/** `prefix` is the fingerprint to store with the thinking that this request produces. */
export function anthropicRequest(prompt: Prompt): { request: Anthropic.MessageCreateParamsStreaming; prefix: string } {
  const system = prompt.system.trim() ? [{ type: "text" as const, text: prompt.system }] : undefined;
  const tools = toolFields(prompt);
  const prefix = createHash("sha256").update(JSON.stringify([system, tools.tools]));
  const messages = turnsOf(prompt.messages, prefix);

  // The four breakpoints: tools, system, where the previous request ended, and where this one ends.
  markForCache(tools.tools);
  markForCache(system);
  for (const turn of messages.filter(({ role }) => role === "user").slice(-2)) markForCache(turn.content);

  const maxTokens = prompt.maxTokens ?? prompt.facts.maxTokens;
  const thinking = anthropicThinking(prompt, maxTokens);
  return {
    request: { model: prompt.model.id, max_tokens: maxTokens, ...thinking, system, ...tools, messages, stream: true },
    prefix: fingerprint(prefix),
  };
}
