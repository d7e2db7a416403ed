import type { RequestListener } from "node:http";
import type { WebhookHandler } from "@switchyard/channels";
import type { HookReceiver } from "@switchyard/orchestration";
import type { Services } from "@switchyard/runtime";
import Fastify, { type FastifyInstance } from "fastify";
import type { AdminApi } from "../admin/api.ts";
import { isAllowedHost, isOwnOrigin } from "../hosts.ts";
import { consoleRoutes } from "./console.ts";
import { hookRoutes } from "./hooks.ts";
import { metricsRoute } from "./metrics.ts";
import { openAiRoutes } from "./openai/index.ts";
import { webhookRoutes } from "./webhooks.ts";

const MAX_BODY_BYTES = 2 * 1024 * 1024;

export interface RoutePorts {
  services: Services;
  api: AdminApi;
  hooks: HookReceiver;
  countedMetrics: () => string[];
  webhookAt: (path: string) => WebhookHandler | undefined;
}

export async function buildRoutes(ports: RoutePorts): Promise<RequestListener> {
  const { services, webhookAt } = ports;
  const app = Fastify({ bodyLimit: MAX_BODY_BYTES });
  void app.register(async (scope) => webhookRoutes(scope, webhookAt, services.log));
  void app.register(async (scope) => hookRoutes(scope, ports.hooks, services));
  void app.register(async (scope) => operatorRoutes(scope, ports));
  await app.ready();
  return (request, response) => app.routing(request, response);
}

function operatorRoutes(app: FastifyInstance, { services, api, countedMetrics }: RoutePorts): void {
  app.addHook("onRequest", async ({ headers }, reply) => {
    const { allowedHosts } = services.config().gateway;
    void reply.header("x-content-type-options", "nosniff");
    if (isAllowedHost(headers.host, allowedHosts) && isOwnOrigin(headers, allowedHosts)) return undefined;
    const message = "The gateway is not known by this name. Add it to gateway.allowedHosts.";
    return reply.code(403).send({ error: { message } });
  });
  openAiRoutes(app, api, services.lines);
  metricsRoute(app, api, countedMetrics);
  consoleRoutes(app);
}
