import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import type { WebhookHandler } from "@switchyard/channels";
import { errorCode, errorMessage, type Logger } from "@switchyard/protocol";
import Fastify from "fastify";
import { StartError } from "./start-error.ts";

const HOST = "127.0.0.1";
const MAX_BODY_BYTES = 2 * 1024 * 1024;

export interface HttpPorts {
  isReady: () => boolean;
  webhookAt: (path: string) => WebhookHandler | undefined;
  log: Logger;
}

export interface HttpServer {
  url: string;
  server: Server;
  close(): Promise<void>;
}

export async function listenHttp(port: number, { isReady, webhookAt, log }: HttpPorts): Promise<HttpServer> {
  const app = Fastify({ forceCloseConnections: true, bodyLimit: MAX_BODY_BYTES });
  app.get("/healthz", () => ({ alive: true }));
  // Open to anyone on the machine, so the reasons are left to `status`.
  app.get("/readyz", (_request, reply) => {
    const ready = isReady();
    return reply.code(ready ? 200 : 503).send({ ready });
  });

  // The paths come and go with the accounts, and a signature covers the bytes as they came.
  await app.register(async (webhooks) => {
    webhooks.removeAllContentTypeParsers();
    webhooks.addContentTypeParser("*", { parseAs: "buffer" }, (_request, body, done) => done(null, body));
    webhooks.post<{ Body: Buffer | undefined }>("/*", async ({ url, headers, body = Buffer.alloc(0) }, reply) => {
      const handler = webhookAt(url.split("?")[0] ?? "");
      if (!handler) return reply.code(404).send({ error: "No account is receiving at this path." });
      try {
        const response = await handler({ headers, body });
        return reply.code(response.status).send(response.body);
      } catch (error) {
        log.error({ err: error }, "A webhook could not be stored, so the platform is asked to send it again");
        return reply.code(503).send();
      }
    });
  });

  try {
    await app.listen({ port, host: HOST });
  } catch (error) {
    const cause = errorCode(error) === "EADDRINUSE" ? "another program is using it" : errorMessage(error);
    throw new StartError(`Cannot listen on port ${port}: ${cause}. Set gateway.port to a free port.`);
  }
  const url = `http://${HOST}:${(app.server.address() as AddressInfo).port}`;
  return { url, server: app.server, close: () => app.close() };
}
