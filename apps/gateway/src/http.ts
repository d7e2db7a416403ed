import type { Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import type { WebhookHandler } from "@switchyard/channels";
import type { HookReceiver } from "@switchyard/orchestration";
import { errorCode, errorMessage } from "@switchyard/protocol";
import type { Services } from "@switchyard/runtime";
import Fastify, { type FastifyInstance } from "fastify";
import type { AdminApi } from "./admin/api.ts";
import { isAllowedHost, isOwnOrigin } from "./hosts.ts";
import { consoleRoutes } from "./routes/console.ts";
import { hookRoutes } from "./routes/hooks.ts";
import { metricsRoute } from "./routes/metrics.ts";
import { openAiRoutes } from "./routes/openai/index.ts";
import { webhookRoutes } from "./routes/webhooks.ts";
import { StartError } from "./start-error.ts";

const MAX_BODY_BYTES = 2 * 1024 * 1024;
const REQUEST_DEADLINE_MS = 120_000;
/** Where this machine reaches a server that listens on every interface. */
const OWN_ADDRESS: Record<string, string> = { "0.0.0.0": "127.0.0.1", "::": "::1" };

export interface HttpPorts {
  services: Services;
  api: AdminApi;
  hooks: HookReceiver;
  isReady: () => boolean;
  webhookAt: (path: string) => WebhookHandler | undefined;
}

export interface HttpServer {
  url: string;
  server: Server;
  close(): Promise<void>;
}

export async function listenHttp(ports: HttpPorts): Promise<HttpServer> {
  const { services, isReady, webhookAt } = ports;
  const app = Fastify({ forceCloseConnections: true, bodyLimit: MAX_BODY_BYTES, requestTimeout: REQUEST_DEADLINE_MS });
  app.get("/healthz", () => ({ alive: true }));
  // Open to anyone who can reach the port, so the reasons are left to `status`.
  app.get("/readyz", (_request, reply) => {
    const ready = isReady();
    return reply.code(ready ? 200 : 503).send({ ready });
  });
  void app.register(async (scope) => webhookRoutes(scope, webhookAt, services.log));
  void app.register(async (scope) => hookRoutes(scope, ports.hooks, services));
  void app.register(async (scope) => operatorRoutes(scope, ports));

  const { port, host } = services.config().gateway;
  try {
    await app.listen({ port, host });
  } catch (error) {
    const cause = errorCode(error) === "EADDRINUSE" ? "another program is using it" : errorMessage(error);
    throw new StartError(`Cannot listen on ${host}, port ${port}: ${cause}. Check gateway.port and gateway.bind.`);
  }
  const address = OWN_ADDRESS[host] ?? host;
  const url = `http://${isIPv6(address) ? `[${address}]` : address}:${(app.server.address() as AddressInfo).port}`;
  return { url, server: app.server, close: () => app.close() };
}

function operatorRoutes(app: FastifyInstance, { services, api }: HttpPorts): void {
  app.addHook("onRequest", async ({ headers }, reply) => {
    const { allowedHosts } = services.config().gateway;
    void reply.header("x-content-type-options", "nosniff");
    if (isAllowedHost(headers.host, allowedHosts) && isOwnOrigin(headers, allowedHosts)) return undefined;
    const message = "The gateway is not known by this name. Add it to gateway.allowedHosts.";
    return reply.code(403).send({ error: { message } });
  });
  openAiRoutes(app, api);
  metricsRoute(app, api);
  consoleRoutes(app);
}
