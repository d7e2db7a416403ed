// The gateway's port. It answers the health checks itself, and loads the other routes for the first request that needs them.
import { once } from "node:events";
import { createServer, type RequestListener, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { errorCode, errorMessage } from "@switchyard/protocol";
import type { RoutePorts } from "./routes/index.ts";
import { StartError } from "./start-error.ts";

const REQUEST_DEADLINE_MS = 120_000;
/** Longer than a load balancer's usual minute, so that it is never we who close a connection that it reuses. */
const KEEP_ALIVE_MS = 72_000;
/** Where this machine reaches a server that listens on every interface. */
const OWN_ADDRESS: Record<string, string> = { "0.0.0.0": "127.0.0.1", "::": "::1" };

export interface HttpPorts extends RoutePorts {
  isReady: () => boolean;
}

export interface HttpServer {
  url: string;
  server: Server;
  close(): Promise<void>;
}

export async function listenHttp(ports: HttpPorts): Promise<HttpServer> {
  const server = createServer(
    { requestTimeout: REQUEST_DEADLINE_MS, keepAliveTimeout: KEEP_ALIVE_MS },
    answering(ports),
  );
  const { port, host } = ports.services.config().gateway;
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const cause = errorCode(error) === "EADDRINUSE" ? "another program is using it" : errorMessage(error);
    throw new StartError(`Cannot listen on ${host}, port ${port}: ${cause}. Check gateway.port and gateway.bind.`);
  }
  const address = OWN_ADDRESS[host] ?? host;
  return {
    url: `http://${address.includes(":") ? `[${address}]` : address}:${(server.address() as AddressInfo).port}`,
    server,
    async close() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}

function answering(ports: HttpPorts): RequestListener {
  let routes: Promise<RequestListener> | undefined;
  return (request, response) => {
    const path = request.method === "GET" || request.method === "HEAD" ? request.url?.split("?")[0] : undefined;
    if (path === "/healthz") return sendJson(response, 200, { alive: true });
    if (path === "/readyz") {
      // Open to anyone who can reach the port, so the reasons are left to `status`.
      const ready = ports.isReady();
      return sendJson(response, ready ? 200 : 503, { ready });
    }
    routes ??= import("./routes/index.ts").then(({ buildRoutes }) => buildRoutes(ports));
    routes.then(
      (route) => route(request, response),
      (error: unknown) => {
        ports.services.log.error({ err: error }, "The routes could not be loaded");
        sendJson(response, 500, { error: { message: "The gateway's program files have changed. Restart it." } });
      },
    );
  };
}

function sendJson(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { "content-type": "application/json; charset=utf-8" }).end(JSON.stringify(body));
}
