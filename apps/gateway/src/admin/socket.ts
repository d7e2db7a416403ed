import type { IncomingMessage, Server } from "node:http";
import type { Duplex } from "node:stream";
import { MAX_FRAME_BYTES, type SequencedEvent, SOCKET_PATH } from "@switchyard/protocol";
import { WebSocketServer } from "ws";
import { type AdminOptions, ClientConnection } from "./client-connection.ts";

export class AdminSocket {
  readonly #sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_FRAME_BYTES });
  readonly #clients = new Set<ClientConnection>();

  constructor(server: Server, options: AdminOptions) {
    server.on("upgrade", (request: IncomingMessage, stream: Duplex, head: Buffer) => {
      const refusal = refusalOf(request);
      if (refusal) {
        stream.on("error", () => {}).end(`HTTP/1.1 ${refusal}\r\nConnection: close\r\n\r\n`);
        return;
      }
      this.#sockets.handleUpgrade(request, stream, head, (socket) => {
        const client = new ClientConnection(socket, options);
        this.#clients.add(client);
        socket.on("close", () => this.#clients.delete(client));
      });
    });
  }

  broadcast(event: SequencedEvent): void {
    for (const client of this.#clients) {
      if (client.isAuthorized) client.send({ type: "event", ...event });
    }
  }

  close(): void {
    this.#sockets.close();
    for (const socket of this.#sockets.clients) socket.terminate();
  }
}

/** A browser lets any page open a socket to this machine, and names the page in Origin. */
function refusalOf({ url = "", headers }: IncomingMessage): string | undefined {
  if (url.split("?")[0] !== SOCKET_PATH) return "404 Not Found";
  const ownOrigins = [`http://${headers.host}`, `https://${headers.host}`];
  return headers.origin === undefined || ownOrigins.includes(headers.origin) ? undefined : "403 Forbidden";
}
