// POST /hooks/<name>. It stands outside the operator's routes, since a hook has its own token and any host name.
import type { IncomingMessage } from "node:http";
import type { HookReceiver } from "@switchyard/orchestration";
import { type ErrorCode, RequestError } from "@switchyard/protocol";
import type { Services } from "@switchyard/runtime";
import type { FastifyInstance, FastifyReply } from "fastify";

const STATUS: Partial<Record<ErrorCode, number>> = { unauthorized: 401, forbidden: 403, rate_limited: 429 };
const RETRY_AFTER_SECONDS = 60;

interface HookRoute {
  Params: { "*": string };
  Querystring: { token?: unknown };
}

export function hookRoutes(app: FastifyInstance, receiver: HookReceiver, { config, log }: Services): void {
  // The body is read below: a signature covers its bytes, and its limit can change while the gateway runs.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("*", (_request, _body, done) => done(null));
  app.post<HookRoute>("/hooks/*", async ({ raw, headers, params, query, ip }, reply) => {
    const settings = config().hooks;
    if (!settings) return refuseUnread(reply, 404, "Webhooks are off. hooks.enabled turns them on.");
    if (query.token !== undefined) {
      return refuseUnread(reply, 400, "Addresses get logged. Send the token as Authorization: Bearer <token>.");
    }
    const body = await readBody(raw, settings.maxBodyBytes);
    if (!body) return refuseUnread(reply, 413, `The body is over ${settings.maxBodyBytes} bytes (hooks.maxBodyBytes).`);

    const name = params["*"].toLowerCase().replace(/\/$/, "");
    try {
      return await receiver.receive(settings, { name, headers, body }, ip);
    } catch (error) {
      if (error instanceof RequestError) return refuse(reply, STATUS[error.code] ?? 400, error.message);
      log.error({ err: error, hook: name }, "A webhook call could not be stored");
      return refuse(reply, 503, "The call could not be stored, and started nothing. Send it again.");
    }
  });
}

/** Undefined as soon as it is known to be too long. */
async function readBody(request: IncomingMessage, maxBytes: number): Promise<Buffer | undefined> {
  if (Number(request.headers["content-length"]) > maxBytes) return undefined;
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes > maxBytes) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function refuseUnread(reply: FastifyReply, status: number, error: string): FastifyReply {
  return refuse(reply.header("connection", "close"), status, error);
}

function refuse(reply: FastifyReply, status: number, error: string): FastifyReply {
  if (status === 429 || status === 503) void reply.header("retry-after", RETRY_AFTER_SECONDS);
  return reply.code(status).send({ ok: false, error });
}
