// From the stored transcript to the messages of a request. The same entries always give the same messages,
// and more entries only add to them, which keeps providers' caches warm.
import { type Message, type ToolCall, type TranscriptEntry, textContent } from "@switchyard/protocol";

const WITHHELD_MESSAGE = "[Left out: the model's provider refused this message.]";
const WITHHELD_IMAGE = "[Left out: the model's provider refused this image.]";
const NO_RESULT = "The run ended before this call had a result. Its outcome is unknown.";

export function assembleMessages(entries: readonly TranscriptEntry[]): Message[] {
  const messages: Message[] = [];
  let open: ToolCall[] = [];
  const closeOpenCalls = (): void => {
    for (const call of open) {
      messages.push({ role: "tool", callId: call.id, name: call.name, content: textContent(NO_RESULT), isError: true });
    }
  };
  for (const entry of entries) {
    const message = withoutWithheld(entry);
    if (message.role === "tool") {
      open = open.filter((call) => call.id !== message.callId);
    } else {
      closeOpenCalls();
      open = message.role === "assistant" ? message.toolCalls : [];
    }
    messages.push(message);
  }
  closeOpenCalls();
  return messages;
}

/** The calls of this run's last step that have no result yet. */
export function unansweredCalls(entries: readonly TranscriptEntry[], runId: string): ToolCall[] {
  const index = entries.findLastIndex((entry) => entry.message.role !== "tool");
  const step = entries[index];
  if (step?.runId !== runId || step.message.role !== "assistant") return [];
  const answered = entries.slice(index + 1).flatMap(({ message }) => (message.role === "tool" ? message.callId : []));
  return step.message.toolCalls.filter((call) => !answered.includes(call.id));
}

export function hasImages(message: Message): boolean {
  return message.role !== "assistant" && message.content.some((part) => part.type === "image");
}

export function withoutWithheld({ message, withheld }: TranscriptEntry): Message {
  if (!withheld) return message;
  if (message.role === "assistant") {
    const toolCalls = message.toolCalls.map((call) => ({ ...call, args: {} }));
    return { role: "assistant", text: WITHHELD_MESSAGE, toolCalls };
  }
  if (withheld === "all") return { ...message, content: textContent(WITHHELD_MESSAGE) };
  const content = message.content.flatMap((part) => (part.type === "image" ? textContent(WITHHELD_IMAGE) : part));
  return { ...message, content };
}
