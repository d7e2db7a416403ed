import type { IncomingMessage, Server } from "node:http";
import type { Duplex } from "node:stream";
import { MAX_FRAME_BYTES, SOCKET_PATH } from "@switchyard/protocol";
import { type WebSocket, WebSocketServer } from "ws";
import { isAllowedHost, isOwnOrigin } from "../hosts.ts";
import { type AdminOptions, ClientConnection } from "./client-connection.ts";

const MAX_CLIENTS = 256;
/** What a client may send before it has shown a credential. */
const MAX_STRANGER_BYTES = 64 * 1024;

export class AdminSocket {
  readonly #sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_FRAME_BYTES });
  readonly #clients = new Set<ClientConnection>();
  readonly #options: AdminOptions;

  constructor(server: Server, options: AdminOptions) {
    this.#options = options;
    server.on("upgrade", (request: IncomingMessage, stream: Duplex, head: Buffer) => {
      const refusal = this.#refusalOf(request);
      if (refusal)
        stream.on("error", () => {}).end(`HTTP/1.1 ${refusal}\r\nConnection: close\r\n\r\n`, () => stream.destroy());
      else this.#sockets.handleUpgrade(request, stream, head, (socket) => this.#welcome(socket, request));
    });
  }

  /** Call when the tokens may have changed. */
  recheck(): void {
    for (const client of this.#clients) client.recheck();
  }

  close(): void {
    this.#sockets.close();
    for (const socket of this.#sockets.clients) socket.terminate();
  }

  #refusalOf({ url = "", headers }: IncomingMessage): string | undefined {
    const { allowedHosts } = this.#options.services.config().gateway;
    if (url.split("?")[0] !== SOCKET_PATH) return "404 Not Found";
    if (!isAllowedHost(headers.host, allowedHosts) || !isOwnOrigin(headers, allowedHosts)) return "403 Forbidden";
    return this.#clients.size >= MAX_CLIENTS ? "503 Service Unavailable" : undefined;
  }

  #welcome(socket: WebSocket, { socket: stream }: IncomingMessage): void {
    const client = new ClientConnection(socket, stream.remoteAddress ?? "", this.#options);
    this.#clients.add(client);
    socket.on("close", () => this.#clients.delete(client));
    stream.on("data", () => {
      if (!client.isConnected && stream.bytesRead > MAX_STRANGER_BYTES) socket.terminate();
    });
  }
}
