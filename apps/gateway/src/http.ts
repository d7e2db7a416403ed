import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { errorCode, errorMessage } from "@switchyard/protocol";
import Fastify from "fastify";
import { StartError } from "./start-error.ts";

const HOST = "127.0.0.1";

export interface HttpServer {
  url: string;
  server: Server;
  close(): Promise<void>;
}

export async function listenHttp(port: number, isReady: () => boolean): Promise<HttpServer> {
  const app = Fastify({ forceCloseConnections: true });
  app.get("/healthz", () => ({ alive: true }));
  // Open to anyone on the machine, so the reasons are left to `status`.
  app.get("/readyz", (_request, reply) => {
    const ready = isReady();
    return reply.code(ready ? 200 : 503).send({ ready });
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
