// Socket Mode. What happens while no socket is open reaches the history alone, which is the worst that Slack does.
import { randomUUID } from "node:crypto";
import type { Server } from "node:http";
import { type WebSocket, WebSocketServer } from "ws";
import { type Delivery, SLACK } from "./workspace.ts";

const PING_EVERY_MS = 10_000;

export class Sockets {
  /** By envelope id. Events among them come again on the next socket. */
  readonly unacknowledged = new Map<string, Delivery>();
  readonly acknowledged: Delivery[] = [];
  /** How many there have been. */
  opened = 0;
  /** Sockets stay open, but nothing comes through them: no greeting, event, ping or pong. */
  isSilent = false;
  readonly #server: WebSocketServer;
  readonly #pings: NodeJS.Timeout;

  constructor(server: Server) {
    this.#server = new WebSocketServer({ server, autoPong: false });
    this.#server.on("connection", (socket) => this.#greet(socket));
    this.#pings = setInterval(() => {
      for (const socket of this.isSilent ? [] : this.#open()) socket.ping();
    }, PING_EVERY_MS).unref();
  }

  get count(): number {
    return this.#open().length;
  }

  deliver(delivery: Delivery, id: string = randomUUID()): void {
    if (this.count === 0 || this.isSilent) return;
    this.unacknowledged.set(id, delivery);
    const { type, payload, retryAttempt } = delivery;
    const accepts_response_payload = type !== "events_api";
    this.send({ type, envelope_id: id, payload, accepts_response_payload, retry_attempt: retryAttempt });
  }

  /** Any frame, to the newest socket. */
  send(frame: unknown): void {
    this.#open().at(-1)?.send(JSON.stringify(frame));
  }

  drop(): void {
    for (const socket of this.#server.clients) socket.terminate();
  }

  close(): void {
    clearInterval(this.#pings);
    this.drop();
    this.#server.close();
  }

  #open(): WebSocket[] {
    return [...this.#server.clients].filter((socket) => socket.readyState === socket.OPEN);
  }

  #greet(socket: WebSocket): void {
    this.opened++;
    // Tests kill the client on purpose.
    socket.on("error", () => socket.terminate());
    socket.on("ping", (data) => {
      if (!this.isSilent) socket.pong(data);
    });
    socket.on("message", (data: Buffer) => {
      const { envelope_id: id } = JSON.parse(data.toString()) as { envelope_id: string };
      const delivery = this.unacknowledged.get(id);
      if (delivery) this.acknowledged.push(delivery);
      this.unacknowledged.delete(id);
    });
    if (this.isSilent) return;

    this.send({ type: "hello", num_connections: this.count, connection_info: { app_id: SLACK.app } });
    for (const [id, delivery] of this.unacknowledged) {
      if (delivery.type === "events_api") this.deliver({ ...delivery, retryAttempt: delivery.retryAttempt + 1 }, id);
      else this.unacknowledged.delete(id);
    }
  }
}
