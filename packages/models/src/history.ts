// Turns a stored conversation into one that every provider accepts. The result for a message never depends on a
// later turn, so a conversation that only grows keeps its cached prefix.
import {
  type AssistantMessage,
  type ContentPart,
  type Message,
  type ModelSpec,
  textContent,
} from "@switchyard/protocol";
import { portableId, portableName } from "./tool-calls.ts";

const IMAGE_TYPES = ["image/png", "image/jpeg", "image/gif", "image/webp"];

function preparePart(part: ContentPart, acceptsImages: boolean): ContentPart[] {
  if (part.type === "text") return part.text.trim() ? [part] : [];
  if (!acceptsImages) return textContent("[An image was left out: this model does not take images.]");
  if (IMAGE_TYPES.includes(part.mediaType) && part.base64) return [part];
  return textContent(`[An image (${part.mediaType}) was left out: models cannot read it.]`);
}

function prepareContent(content: ContentPart[], acceptsImages: boolean): ContentPart[] {
  const parts = content.flatMap((part) => preparePart(part, acceptsImages));
  return parts.length > 0 ? parts : textContent("(empty)");
}

function prepareAssistant({ text, toolCalls, replay }: AssistantMessage, model: ModelSpec): AssistantMessage {
  const isOwn =
    replay?.provider === model.provider.id && replay.api === model.provider.api && replay.model === model.id;
  return {
    role: "assistant",
    text: text.trim() ? text : "",
    toolCalls: toolCalls.map((call) => ({ ...call, id: portableId(call.id), name: portableName(call.name) })),
    replay: isOwn ? replay : undefined,
  };
}

/** Users and the assistant take turns, as the chat templates of many open models insist. */
export function prepareHistory(messages: readonly Message[], model: ModelSpec, acceptsImages: boolean): Message[] {
  const prepared: Message[] = [];
  const handBack = (): void => {
    if (prepared.at(-1)?.role === "assistant") prepared.push({ role: "user", content: textContent("(continue)") });
  };

  for (const message of messages) {
    if (message.role === "assistant") {
      const assistant = prepareAssistant(message, model);
      if (!assistant.text && assistant.toolCalls.length === 0) continue;
      handBack();
      prepared.push(assistant);
      continue;
    }
    const content = prepareContent(message.content, acceptsImages);
    const last = prepared.at(-1);
    if (message.role === "tool") prepared.push({ ...message, callId: portableId(message.callId), content });
    else if (last?.role === "user") last.content.push(...content);
    else prepared.push({ role: "user", content });
  }
  handBack();
  return prepared;
}
