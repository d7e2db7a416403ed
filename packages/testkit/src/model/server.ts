// One loopback server that speaks all three model APIs, embeddings and audio transcription, and answers from a script.
import { type IncomingMessage, type ServerResponse, STATUS_CODES } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { errorMessage, type ModelApi } from "@switchyard/protocol";
import { serve } from "../support.ts";
import { completions } from "./completions.ts";
import { type Dialect, demand, pieces, type StreamEvent } from "./dialect.ts";
import { embeddingsBody, readEmbedding } from "./embeddings.ts";
import { messages } from "./messages.ts";
import { responses } from "./responses.ts";
import type {
  EmbedScript,
  ModelScript,
  ScriptedReply,
  SeenEmbedding,
  SeenRequest,
  SeenTranscription,
  TranscribeScript,
} from "./script.ts";
import { readTranscription } from "./transcription.ts";

export interface ModelServer extends AsyncDisposable {
  /** Without a path. */
  url: string;
  /** What a provider's `baseUrl` must be for an API, chat completions by default. */
  baseUrl(api?: ModelApi): string;
  /** Assignable at any time. By default it answers `echo: ` and the last user message. */
  script: ModelScript;
  /** The well-formed requests, in order of arrival. */
  requests: SeenRequest[];
  /** Assignable at any time. By default it answers `transcript of ` and the file's name. */
  transcribe: TranscribeScript;
  /** The well-formed requests for a transcript, in order of arrival. */
  transcriptions: SeenTranscription[];
  /** Assignable at any time. By default it answers 404, as a server without embeddings does. */
  embed: EmbedScript;
  /** The well-formed requests for embeddings, in order of arrival. */
  embeddings: SeenEmbedding[];
  /** Why each malformed request was refused. */
  refusals: string[];
  /** Rejects with the first error that the script threw, so that a failed assertion in it fails the test. */
  close(): Promise<void>;
}

const DIALECTS: Record<string, Dialect> = {
  "/v1/chat/completions": completions,
  "/v1/responses": responses,
  "/v1/messages": messages,
};

const echo: ModelScript = (request) => `echo: ${request.lastUserText}`;

export async function startModelServer(script: ModelScript = echo): Promise<ModelServer> {
  const scriptErrors: unknown[] = [];

  const server = await serve(async (incoming, body, response) => {
    if (incoming.url === "/v1/audio/transcriptions") return serveTranscription(incoming, body, response);
    if (incoming.url === "/v1/embeddings") return serveEmbedding(body, response);
    const dialect = DIALECTS[incoming.url ?? ""];
    if (!dialect) return sendError(response, completions, { status: 404, message: `Invalid URL (${incoming.url})` });

    let request: SeenRequest;
    try {
      request = readRequest(dialect, incoming, body.toString());
    } catch (error) {
      return refuse(response, dialect, error);
    }
    model.requests.push(request);
    response.on("close", () => {
      request.aborted = !response.writableEnded;
    });

    try {
      const answer = await model.script(request);
      const reply = typeof answer === "string" ? { text: answer } : answer;
      if (reply.error) sendError(response, dialect, reply.error);
      else await sendStream(response, dialect, reply, request);
    } catch (error) {
      reportScriptError(response, dialect, error);
    }
  });

  async function serveTranscription(incoming: IncomingMessage, body: Buffer, response: ServerResponse): Promise<void> {
    let request: SeenTranscription;
    try {
      request = await readTranscription(incoming, body);
    } catch (error) {
      return refuse(response, completions, error);
    }
    model.transcriptions.push(request);

    try {
      const answer = await model.transcribe(request);
      if (typeof answer !== "string") return sendError(response, completions, answer.error);
      response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ text: answer }));
    } catch (error) {
      reportScriptError(response, completions, error);
    }
  }

  async function serveEmbedding(body: Buffer, response: ServerResponse): Promise<void> {
    let request: SeenEmbedding;
    try {
      request = readEmbedding(body);
    } catch (error) {
      return refuse(response, completions, error);
    }
    model.embeddings.push(request);

    try {
      const answer = await model.embed(request);
      if (!Array.isArray(answer)) return sendError(response, completions, answer.error);
      response.writeHead(200, { "content-type": "application/json" }).end(embeddingsBody(request, answer));
    } catch (error) {
      reportScriptError(response, completions, error);
    }
  }

  function refuse(response: ServerResponse, dialect: Dialect, error: unknown): void {
    model.refusals.push(errorMessage(error));
    sendError(response, dialect, { status: 400, message: errorMessage(error) });
  }

  function reportScriptError(response: ServerResponse, dialect: Dialect, error: unknown): void {
    scriptErrors.push(error);
    if (response.headersSent) response.destroy();
    else sendError(response, dialect, { status: 400, message: `The script threw: ${errorMessage(error)}` });
  }

  async function close(): Promise<void> {
    await server.close();
    if (scriptErrors.length > 0) throw scriptErrors[0];
  }

  const model: ModelServer = {
    url: server.url,
    baseUrl: (api) => (api === "anthropic-messages" ? server.url : `${server.url}/v1`),
    script,
    requests: [],
    transcribe: ({ fileName }) => `transcript of ${fileName}`,
    transcriptions: [],
    embed: () => ({ error: { status: 404 } }),
    embeddings: [],
    refusals: [],
    close,
    [Symbol.asyncDispose]: close,
  };
  return model;
}

function readRequest(dialect: Dialect, { headers }: IncomingMessage, rawBody: string): SeenRequest {
  const body = JSON.parse(rawBody, (_key, value: unknown) => {
    demand(typeof value !== "string" || value.isWellFormed(), "the body is not valid JSON: lone surrogate in string");
    return value;
  }) as Record<string, unknown>;
  demand(typeof body.model === "string" && body.model, "model: field required");
  demand(body.stream === true, "the stand-in only streams");

  const prompt = dialect.read(body);
  const last = prompt.messages.at(-1);
  return {
    ...prompt,
    api: dialect.api,
    model: body.model,
    apiKey: headers["x-api-key"]?.toString() ?? headers.authorization?.replace(/^Bearer /, ""),
    lastUserText: prompt.messages.findLast((message) => message.role === "user")?.text ?? "",
    toolResults: prompt.messages.filter((message) => message.role === "tool").map((message) => message.text),
    lastToolResult: last?.role === "tool" ? last.text : undefined,
    text: prompt.messages.map((message) => message.text).join("\n"),
    body,
    rawBody,
    headers,
    aborted: false,
  };
}

function sendError(response: ServerResponse, dialect: Dialect, error: NonNullable<ScriptedReply["error"]>): void {
  const body = error.body ?? dialect.errorBody({ message: STATUS_CODES[error.status], ...error });
  response.writeHead(error.status, { "content-type": "application/json", ...error.headers });
  response.end(typeof body === "string" ? body : JSON.stringify(body));
}

async function* eventsOf(
  dialect: Dialect,
  reply: ScriptedReply,
  request: SeenRequest,
): AsyncGenerator<StreamEvent | string> {
  yield* reply.raw ? pieces(reply.raw) : dialect.content(reply, request);
  const { interrupt } = reply;
  if (typeof interrupt === "object")
    yield dialect.errorEvent({ message: STATUS_CODES[interrupt.status], ...interrupt });
  if (!interrupt && !reply.raw) yield* dialect.ending(reply, request);
}

function frame(event: StreamEvent | string): string {
  if (typeof event === "string") return event;
  const name = typeof event.type === "string" ? `event: ${event.type}\n` : "";
  return `${name}data: ${JSON.stringify(event)}\n\n`;
}

async function sendStream(
  response: ServerResponse,
  dialect: Dialect,
  reply: ScriptedReply,
  request: SeenRequest,
): Promise<void> {
  response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
  for await (const event of eventsOf(dialect, reply, request)) {
    if (reply.paceMs) await sleep(reply.paceMs);
    if (response.destroyed) return;
    // Waiting for each write gets it out ahead of a reset, and lets an endless script notice a hang-up.
    await new Promise((resolve) => response.write(frame(event), () => setImmediate(resolve)));
  }
  if (reply.interrupt === "reset") response.destroy();
  else if (reply.interrupt !== "stall") response.end();
}
