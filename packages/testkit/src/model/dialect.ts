// What the server needs to know of one API, and the checks that the APIs have in common.
import { randomBytes } from "node:crypto";
import type { Usage } from "@switchyard/protocol";
import type { ScriptedCall, ScriptedError, ScriptedReply, SeenMessage, SeenRequest, Streamed } from "./script.ts";

export type StreamEvent = Record<string, unknown>;
export type Prompt = Pick<SeenRequest, "system" | "tools" | "messages">;

export interface Dialect {
  api: SeenRequest["api"];
  /** Throws where the real API answers 400. */
  read(body: unknown): Prompt;
  /** The events up to the last piece of content. */
  content(reply: ScriptedReply, request: SeenRequest): AsyncIterable<StreamEvent>;
  /** The events that mark the reply as complete. */
  ending(reply: ScriptedReply, request: SeenRequest): Iterable<StreamEvent | string>;
  errorBody(error: ScriptedError): StreamEvent;
  errorEvent(error: ScriptedError): StreamEvent;
}

export function demand(condition: unknown, complaint: string): asserts condition {
  if (!condition) throw new Error(complaint);
}

export function seenMessage(role: SeenMessage["role"], fields: Partial<SeenMessage>): SeenMessage {
  return { role, text: "", toolCalls: [], images: [], ...fields };
}

export function checkImage(mediaType: string, base64: string): SeenMessage["images"][number] {
  demand(/^image\/(png|jpeg|gif|webp)$/.test(mediaType), `unsupported image type '${mediaType}'`);
  demand(base64, "image data cannot be empty");
  return { mediaType, base64 };
}

export function imageOfUrl(url: string): SeenMessage["images"][number] {
  const [, mediaType = "", base64 = ""] = /^data:([^;]+);base64,(.*)$/.exec(url) ?? [];
  return checkImage(mediaType, base64);
}

/** Names are well formed, ids are unique, and each call is answered once before anything else is said. */
export function checkToolUse({ messages, tools }: Prompt, idPattern: RegExp): void {
  const calls = messages.flatMap((message) => message.toolCalls);
  for (const name of [...tools, ...calls.map((call) => call.name)]) {
    demand(/^[\w-]{1,64}$/.test(name), `invalid tool name '${name}'`);
  }
  for (const { id } of calls) demand(idPattern.test(id), `invalid tool call id '${id}'`);
  demand(new Set(calls.map((call) => call.id)).size === calls.length, "tool call ids must be unique");

  const open = new Set<string>();
  for (const { role, callId = "", toolCalls } of messages) {
    if (role === "tool") demand(open.delete(callId), `tool result '${callId}' answers no preceding call`);
    else demand(open.size === 0, `tool calls without a result: ${[...open].join(", ")}`);
    for (const call of toolCalls) open.add(call.id);
  }
  demand(open.size === 0, `tool calls without a result: ${[...open].join(", ")}`);
}

export async function* pieces<Piece>(streamed: Streamed<Piece> | undefined): AsyncGenerator<Piece | string> {
  for (const piece of typeof streamed === "string" ? [streamed] : (streamed ?? [])) {
    if (piece instanceof Promise) await piece;
    else yield piece;
  }
}

/** Real servers split arguments anywhere, so the stand-in never sends them whole. */
export function argumentFragments(call: ScriptedCall): string[] {
  const json = call.rawArgs ?? JSON.stringify(call.args ?? {});
  const middle = Math.floor(json.length / 2);
  return [json.slice(0, middle), json.slice(middle)];
}

export function newId(prefix: string): string {
  return `${prefix}_${randomBytes(12).toString("hex")}`;
}

export function usageOf(reply: ScriptedReply, request: SeenRequest): Usage | undefined {
  if (reply.usage === false) return undefined;
  return { input: Math.ceil(request.rawBody.length / 4), output: 10, cacheRead: 0, cacheWrite: 0, ...reply.usage };
}

export function openAiError({ status, message, code }: ScriptedError): Record<string, unknown> {
  const codes: Record<number, string> = { 401: "invalid_api_key", 404: "model_not_found", 429: "rate_limit_exceeded" };
  const type = status >= 500 ? "server_error" : "invalid_request_error";
  return { message, type, param: null, code: code ?? codes[status] ?? null };
}
