// Serves an MCP server over both HTTP transports, on loopback only. The reference server's own listens everywhere.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { SSEServerTransport } from "@modelcontextprotocol/sdk/server/sse.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";

type Connect = (transport: Transport) => Promise<void>;

export const HOST_HEADERS = { authorization: "Bearer host-token" };

export class TestHost implements AsyncDisposable {
  /** Clear it to make the host forget its clients. */
  readonly sessions = new Map<string, StreamableHTTPServerTransport | SSEServerTransport>();
  /** The tool of each call that reached a session. */
  readonly calls: string[] = [];
  readonly #http = createServer((request, response) => void this.#serve(request, response));
  readonly #connect: Connect;
  #port = 0;

  constructor(connect: Connect) {
    this.#connect = connect;
  }

  urlOf(kind: "streamable-http" | "sse"): string {
    return `http://127.0.0.1:${this.#port}/${kind}`;
  }

  /** On the same port as before. */
  async start(): Promise<this> {
    await once(this.#http.listen(this.#port, "127.0.0.1"), "listening");
    this.#port = (this.#http.address() as AddressInfo).port;
    return this;
  }

  /** As if its process had died. */
  async kill(): Promise<void> {
    const closed = new Promise((resolve) => this.#http.close(resolve));
    this.#http.closeAllConnections();
    this.sessions.clear();
    await closed;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.kill();
  }

  async #serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (request.headers.authorization !== HOST_HEADERS.authorization) return void response.writeHead(401).end();
    const url = new URL(request.url ?? "", "http://host");
    const id = request.headers["mcp-session-id"] ?? url.searchParams.get("sessionId");
    if (typeof id === "string") {
      const session = this.sessions.get(id);
      if (!session) return void response.writeHead(404).end();
      return session instanceof SSEServerTransport
        ? session.handlePostMessage(request, response)
        : session.handleRequest(request, response);
    }

    if (url.pathname === "/sse") {
      const session = new SSEServerTransport("/messages", response);
      return this.#open(session.sessionId, session);
    }
    const newId = randomUUID();
    const session = new StreamableHTTPServerTransport({ sessionIdGenerator: () => newId });
    await this.#open(newId, session);
    return session.handleRequest(request, response);
  }

  #open(id: string, session: StreamableHTTPServerTransport | SSEServerTransport): Promise<void> {
    this.sessions.set(id, session);
    session.onclose = () => this.sessions.delete(id);
    session.onmessage = (message) => {
      if ("method" in message && message.method === "tools/call") this.calls.push(String(message.params?.name));
    };
    return this.#connect(session);
  }
}
