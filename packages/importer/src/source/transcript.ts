// From a transcript's tree of events to the line of messages that its model last saw.
import { type ContentPart, type Message, type ToolCall, withoutBrackets } from "@switchyard/protocol";
import { listAt, numberAt, parseJson, type Section, sectionAt, textAt, valueAt } from "../tree.ts";

export interface Said {
  message: Message;
  at: number | undefined;
  /** Of a person's message, if OpenClaw noted it. */
  sender?: { channel: string | undefined; id: string; name: string };
}

export interface Transcript {
  said: Said[];
  /** The model sees nothing before this position but the summary, if there is one. */
  window: { from: number; summary?: string };
  /** The events that are not JSON, or nest too deep. */
  damaged: number;
}

export function readTranscript(lines: string[]): Transcript {
  const parsed = lines.filter((line) => line.trim()).map(parseJson);
  const events = activeBranch(parsed.map((event) => sectionAt(event)).filter(({ type }) => type && type !== "session"));
  const said: Said[] = [];
  const positions = new Map<unknown, number>();
  let window: Transcript["window"] = { from: 0 };

  for (const [index, event] of events.entries()) {
    positions.set(event.id, said.length);
    if (event.type === "compaction" || event.type === "reset") {
      const from = event.firstKeptEntryId ? positions.get(event.firstKeptEntryId) : undefined;
      window = { from: from ?? said.length, summary: textAt(event, "summary") };
    }
    const message = sectionAt(event, "message");
    const at = timeOf(numberAt(message, "timestamp")) ?? timeOf(textAt(event, "timestamp"));
    if (message.role === "user") said.push(...fromPerson(message, at));
    if (message.role === "assistant") {
      said.push(...fromModel(message, resultsAfter(events, index), said.length).map((each) => ({ message: each, at })));
    }
  }
  return { said, window, damaged: parsed.filter((event) => event === undefined).length };
}

/** In whole milliseconds. Undefined for what is no date. */
function timeOf(written: number | string | undefined): number | undefined {
  return new Date(written ?? NaN).getTime() || undefined;
}

/** Each event names its parent, and a `leaf` jumps to another branch. The oldest transcripts are a plain list. */
function activeBranch(events: Section[]): Section[] {
  const positions = new Map(events.map((event, index) => [event.id, index]));
  const branch: Section[] = [];
  let index = events.findLastIndex((event) => event.appendMode !== "side" || event.type === "leaf");
  for (let event = events[index]; event; event = events[index]) {
    branch.push(event);
    const parentId = event.type === "leaf" ? event.targetId : event.parentId;
    const parent = parentId === undefined ? undefined : positions.get(parentId);
    // Past a damaged event, the one before it is the best guess.
    index = parentId === null ? -1 : Math.min(parent ?? index, index - 1);
  }
  return branch.reverse();
}

function resultsAfter(events: Section[], index: number): Section[] {
  const results: Section[] = [];
  for (let next = index + 1; next < events.length; next++) {
    const message = sectionAt(events[next], "message");
    if (message.role === "toolResult") results.push(message);
    else if (message.role === "user" || message.role === "assistant") break;
  }
  return results;
}

function fromPerson(message: Section, at: number | undefined): Said[] {
  const content = contentOf(message);
  const facts = sectionAt(message, "__openclaw");
  const id = textAt(facts, "senderId");
  const channel = textAt(facts, "transport", "channel");
  const sender = id === undefined ? undefined : { channel, id, name: textAt(facts, "senderName") ?? id };
  return content.length > 0 ? [{ message: { role: "user", content }, at, sender }] : [];
}

/** A call without a result is left out, or the next turn would run it. Reasoning is only good for its own provider. */
function fromModel(message: Section, results: Section[], position: number): Message[] {
  // OpenClaw notes what it sent to a chat as a second copy of the answer.
  if (message.model === "delivery-mirror") return [];
  const toolCalls: ToolCall[] = [];
  const answers: Message[] = [];
  for (const part of listAt(message, "content").filter((each) => textAt(each, "type") === "toolCall")) {
    const result = results.find(({ toolCallId }) => toolCallId === valueAt(part, "id"));
    if (!result) continue;
    // Providers disagree on what an id may hold.
    const id = `imported_${position}_${toolCalls.length}`;
    const name = (textAt(part, "name") ?? "tool").replace(/[^\w-]/g, "_");
    const content = contentOf(result);
    toolCalls.push({ id, name, args: sectionAt(part, "arguments") });
    answers.push({
      role: "tool",
      callId: id,
      name,
      content: content.length > 0 ? content : [{ type: "text", text: "(no output)" }],
      isError: result.isError === true,
    });
  }
  const text = textIn(contentOf(message));
  return text || toolCalls.length > 0 ? [{ role: "assistant", text, toolCalls }, ...answers] : [];
}

function contentOf({ content }: Section): ContentPart[] {
  const parts = typeof content === "string" ? [{ type: "text", text: content }] : listAt(content);
  return parts.flatMap((part): ContentPart[] => {
    const [text, base64, mediaType] = ["text", "data", "mimeType"].map((key) => textAt(part, key));
    if (textAt(part, "type") === "image" && base64 && mediaType) return [{ type: "image", mediaType, base64 }];
    return textAt(part, "type") === "text" && text ? [{ type: "text", text: withoutBrackets(text) }] : [];
  });
}

export function textIn(content: ContentPart[]): string {
  return content.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n");
}
