// Reads a chat completion request, and turns it into a message for an agent.
import { createHash, randomUUID } from "node:crypto";
import { errorMessage, type MethodInput, methods } from "@switchyard/protocol";
import * as z from "zod";
import { ApiError } from "./errors.ts";

const DATA_URL = /^data:(image\/(?:png|jpeg|gif|webp));base64,/i;
const NO_CLIENT_TOOLS = "The agent uses its own tools, and cannot call the client's.";

const partSchema = z.discriminatedUnion(
  "type",
  [
    z.object({ type: z.literal("text"), text: z.string() }),
    z.object({ type: z.literal("refusal"), refusal: z.string() }),
    z.object({ type: z.literal("image_url"), image_url: z.object({ url: z.string() }) }),
  ],
  { error: "only text and image_url parts are supported" },
);
type Part = z.infer<typeof partSchema>;

const messageSchema = z.object({
  role: z.enum(["system", "developer", "user", "assistant"], {
    error: `must be system, developer, user or assistant. ${NO_CLIENT_TOOLS}`,
  }),
  content: z.preprocess(
    (content) => (typeof content === "string" ? [{ type: "text", text: content }] : (content ?? [])),
    z.array(partSchema, { error: "must be a string or a list of parts" }),
  ),
});
type ClientMessage = z.infer<typeof messageSchema>;

// Other fields, such as `temperature` and `tools`, are the agent's to choose, and are dropped.
const requestSchema = z.object({
  model: z.string(),
  messages: z.array(messageSchema).min(1),
  stream: z.boolean().nullish(),
  stream_options: z.object({ include_usage: z.boolean().nullish() }).nullish(),
  user: z.string().nullish(),
  n: z.literal(1, { error: "must be 1: an agent gives one answer" }).nullish(),
  tool_choice: z.enum(["auto", "none"], { error: `must be auto or none. ${NO_CLIENT_TOOLS}` }).nullish(),
});
export type CompletionRequest = z.infer<typeof requestSchema>;

export type AgentMessage = MethodInput<"chat.send"> & { session: string };

export function readRequest(body: string): CompletionRequest {
  const parsed = requestSchema.safeParse(parseJson(body));
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw invalid(z.core.toDotPath(issue?.path ?? []) || "body", issue?.message ?? "is not a request");
}

export function messageOf({ messages, user }: CompletionRequest, agentId: string): AgentMessage {
  const last = messages.findLast((message) => !isInstruction(message));
  if (last?.role !== "user") throw invalid("messages", "must end with a message from the user");
  const param = `messages[${messages.indexOf(last)}].content`;
  const images = last.content.flatMap((part) =>
    part.type === "image_url" ? [imageOf(part.image_url.url, param)] : [],
  );
  const text = textOf(last.content.filter((part) => part.type !== "image_url")).trim();
  if (text === "" && images.length === 0) throw invalid(param, "is empty");

  // A user's session remembers its own conversation.
  const earlier = messages.filter((message) => (user ? isInstruction(message) : message !== last));
  const history = earlier
    .map(({ role, content }) => ({ role: role === "developer" ? ("system" as const) : role, text: textOf(content) }))
    .filter((message) => message.text.trim() !== "");
  const message = { agentId, session: sessionOf(user), text: text || "[image]", images, history };

  // Checked here too, because a stream has sent its status by the time the message is stored.
  const [excess] = methods["chat.send"].params.safeParse(message).error?.issues ?? [];
  if (excess) throw invalid("messages", `${String(excess.path[0])}: ${excess.message}`);
  return message;
}

function parseJson(body: string): unknown {
  try {
    return JSON.parse(body.replace(/^\uFEFF/, ""));
  } catch (error) {
    throw invalid("body", `is not JSON (${errorMessage(error)})`);
  }
}

function isInstruction({ role }: ClientMessage): boolean {
  return role === "system" || role === "developer";
}

function textOf(parts: Part[]): string {
  const texts = parts.map((part) => {
    if (part.type === "image_url") return "[image]";
    return part.type === "text" ? part.text : part.refusal;
  });
  return texts.join("\n");
}

function imageOf(url: string, param: string): { type: "image"; mediaType: string; base64: string } {
  const [prefix = "", mediaType] = DATA_URL.exec(url) ?? [];
  const base64 = url.slice(prefix.length).replace(/\s/g, "");
  if (!mediaType || base64 === "" || /[^A-Za-z0-9+/=]/.test(base64)) {
    throw invalid(param, "an image must be a base64 data: URL of a PNG, JPEG, GIF or WebP. No address is fetched.");
  }
  return { type: "image", mediaType: mediaType.toLowerCase(), base64 };
}

/** The hash keeps apart users whose names differ only in case, or in what a session's name cannot hold. */
function sessionOf(user: string | null | undefined): string {
  if (!user) return `api-${randomUUID()}`;
  const readable = user.replace(/[^\w.-]+/g, "-").slice(0, 24);
  return `api-${readable}-${createHash("sha256").update(user).digest("hex").slice(0, 32)}`;
}

function invalid(param: string, problem: string): ApiError {
  return new ApiError(400, "bad_request", `${param}: ${problem}`, param);
}
