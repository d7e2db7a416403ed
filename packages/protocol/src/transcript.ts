// A conversation as it is stored, independent of any provider.
import * as z from "zod";

export const contentPartSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("text"), text: z.string() }),
  z.object({ type: z.literal("image"), mediaType: z.string(), base64: z.string() }),
]);
export type ContentPart = z.infer<typeof contentPartSchema>;

export interface ToolCall {
  /** Unique within the conversation. */
  id: string;
  name: string;
  args: Record<string, unknown>;
  /** Why the call must not run, such as arguments that were cut off. `args` is then empty. */
  defect?: string;
}

export interface UserMessage {
  role: "user";
  content: ContentPart[];
}

export interface AssistantMessage {
  role: "assistant";
  /** The answer alone, without reasoning. */
  text: string;
  toolCalls: ToolCall[];
  /** Signed reasoning and other fields that only the provider that made them gets back. */
  replay?: { provider: string; api: string; model: string; data: unknown };
}

export interface ToolMessage {
  role: "tool";
  callId: string;
  name: string;
  content: ContentPart[];
  isError: boolean;
}

export type Message = UserMessage | AssistantMessage | ToolMessage;

/** What is left out of a message when it goes to a model, because a provider refused it. */
export type Withheld = "images" | "all";

export interface TranscriptEntry {
  /** Rises in the order of the conversation. */
  id: number;
  runId: string;
  message: Message;
  withheld: Withheld | null;
}

export function textContent(text: string): ContentPart[] {
  return [{ type: "text", text }];
}

export function textOf(message: Message): string {
  if (message.role === "assistant") return message.text;
  return message.content.map((part) => (part.type === "text" ? part.text : "[image]")).join("\n");
}
