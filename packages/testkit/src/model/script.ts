// What a test's script sees and answers, the same whichever API the client speaks.
import type { IncomingHttpHeaders } from "node:http";
import type { ModelApi, Usage } from "@switchyard/protocol";

export type ServedApi = Exclude<ModelApi, "demo">;

export interface SeenMessage {
  role: "user" | "assistant" | "tool";
  text: string;
  toolCalls: { id: string; name: string; args: unknown }[];
  images: { mediaType: string; base64: string }[];
  /** The call that a tool message answers. */
  callId?: string;
}

export interface SeenRequest {
  api: ServedApi;
  model: string;
  apiKey: string | undefined;
  system: string;
  /** The names of the tools that the model may call. */
  tools: string[];
  /** Without the system prompt. Each tool result is a message of its own. */
  messages: SeenMessage[];
  lastUserText: string;
  /** The text of every tool result, oldest first. */
  toolResults: string[];
  /** The newest tool result, if the request ends with one. */
  lastToolResult: string | undefined;
  /** The text of all messages, without the system prompt. */
  text: string;
  body: Record<string, unknown>;
  rawBody: string;
  headers: IncomingHttpHeaders;
  /** Turns true when the client hangs up before the reply is complete. */
  aborted: boolean;
}

/** A list is sent piece by piece, and a promise in it holds the stream: `["Hel", held.opened, "lo"]`. */
export type Streamed<Piece = string> = string | Iterable<Piece | Promise<unknown>>;

export interface ScriptedCall {
  name: string;
  args?: Record<string, unknown>;
  /** Sent in place of `args` as it is, valid JSON or not. */
  rawArgs?: string;
  id?: string;
}

export interface ScriptedError {
  status: number;
  message?: string;
  /** OpenAI's `code` or Anthropic's `type`. By default it follows from the status. */
  code?: string;
}

export interface ScriptedReply {
  /** Sent first. */
  reasoning?: Streamed;
  text?: Streamed;
  calls?: ScriptedCall[];
  stop?: "end" | "length" | "refusal";
  /** By default the input is a token for every four bytes and the output is 10. `false` sends none. */
  usage?: Partial<Omit<Usage, "usd">> | false;
  /** The pause before each event of the stream. */
  paceMs?: number;
  /** Replaces the proper end of the stream: a clean close, a broken connection, silence, or an error event. */
  interrupt?: "cut" | "reset" | "stall" | ScriptedError;
  /** An HTTP error instead of a stream. `body` replaces the API's own error shape, and a string is sent as it is. */
  error?: ScriptedError & { headers?: Record<string, string>; body?: unknown };
  /** The whole stream, for one API's quirks: an object is sent as an event, and a string as it is. */
  raw?: Streamed<string | Record<string, unknown>>;
}

/** A string is short for `{ text }`. */
export type ModelScript = (request: SeenRequest) => ScriptedReply | string | Promise<ScriptedReply | string>;

export interface SeenTranscription {
  model: string;
  fileName: string;
  bytes: Buffer;
}

type ScriptedTranscript = string | Required<Pick<ScriptedReply, "error">>;

export type TranscribeScript = (request: SeenTranscription) => ScriptedTranscript | Promise<ScriptedTranscript>;

export interface SeenEmbedding {
  model: string;
  texts: string[];
}

type ScriptedVectors = number[][] | Required<Pick<ScriptedReply, "error">>;

export type EmbedScript = (request: SeenEmbedding) => ScriptedVectors | Promise<ScriptedVectors>;
