// From the stored transcript to the messages of a request. The same entries always give the same messages,
// and more entries only add to them, which keeps providers' caches warm.
import { type Message, type ToolCall, type TranscriptEntry, textContent } from "@switchyard/protocol";

const WITHHELD_MESSAGE = "[Left out: the model's provider refused this message.]";
const WITHHELD_IMAGE = "[Left out: the model's provider refused this image.]";
const NO_RESULT = "The run ended before this call had a result. Its outcome is unknown.";

/** A step's results are stored as they come, and given in the order of its calls. */
export function assembleMessages(entries: readonly TranscriptEntry[]): Message[] {
  const messages: Message[] = [];
  let calls: ToolCall[] = [];
  const results = new Map<string, Message>();
  const closeStep = (): void => {
    for (const { id, name } of calls) {
      messages.push(
        results.get(id) ?? { role: "tool", callId: id, name, content: textContent(NO_RESULT), isError: true },
      );
    }
    results.clear();
  };
  for (const entry of entries) {
    const message = withoutWithheld(entry);
    if (message.role === "tool") {
      results.set(message.callId, message);
      continue;
    }
    closeStep();
    calls = message.role === "assistant" ? message.toolCalls : [];
    messages.push(message);
  }
  closeStep();
  return messages;
}

/** The calls of the transcript's last step that have no result yet, and the run that made them. */
export function openCalls(entries: readonly TranscriptEntry[]): { runId: string; calls: ToolCall[] } | undefined {
  const index = entries.findLastIndex((entry) => entry.message.role !== "tool");
  const step = entries[index];
  if (step?.message.role !== "assistant") return undefined;
  const answered = entries.slice(index + 1).flatMap(({ message }) => (message.role === "tool" ? message.callId : []));
  const calls = step.message.toolCalls.filter((call) => !answered.includes(call.id));
  return calls.length > 0 ? { runId: step.runId, calls } : undefined;
}

export function unansweredCalls(entries: readonly TranscriptEntry[], runId: string): ToolCall[] {
  const open = openCalls(entries);
  return open?.runId === runId ? open.calls : [];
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
