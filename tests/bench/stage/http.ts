import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";

/** Thousands of connections may be opened at once. */
const BACKLOG = 8192;

export async function listen(handle: (path: string, body: string, response: ServerResponse) => unknown) {
  const server = createServer({ keepAliveTimeout: 120_000 }, (request, response) => {
    let body = "";
    request.setEncoding("utf8").on("data", (part: string) => (body += part));
    request.on("end", () => handle(request.url ?? "", body, response));
  });
  await once(server.listen(0, "127.0.0.1", BACKLOG), "listening");
  const { port } = server.address() as AddressInfo;
  return { port, url: `http://127.0.0.1:${port}`, close: () => server.close().closeAllConnections() };
}

export function sendJson(response: ServerResponse, value: unknown) {
  response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(value));
}
