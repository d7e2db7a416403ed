// Discord's gateway socket. A resumed session is replayed what it missed; a new one is not.
import { randomUUID } from "node:crypto";
import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { type WebSocket, WebSocketServer } from "ws";
import type { DiscordWorld } from "./world.ts";

const OP = { dispatch: 0, heartbeat: 1, identify: 2, resume: 6, reconnect: 7, invalid: 9, hello: 10, ack: 11 };
const INTENT = { guilds: 1, guildMessages: 1 << 9, directMessages: 1 << 12, messageContent: 1 << 15 };

interface Session {
  socket: WebSocket;
  intents: number;
  sent: string[];
}

interface Greeting {
  token?: string;
  intents?: number;
  session_id?: string;
  seq?: number;
}

export class DiscordGateway {
  url = "";
  heartbeatMs = 41_250;
  /** Whether the Message Content intent is switched on in the developer portal. */
  allowsContent = true;
  /** `refuse` turns new sockets away. `ignore` leaves their handshake unanswered. */
  admission: "admit" | "refuse" | "ignore" = "admit";
  /** Sockets that were asked for, admitted or not. */
  attempts = 0;
  identifies = 0;
  resumes = 0;
  heartbeats = 0;
  readonly #world: DiscordWorld;
  readonly #token: string;
  readonly #server = new WebSocketServer({ noServer: true });
  readonly #sessions = new Map<string, Session>();
  readonly #streams = new Set<Duplex>();
  readonly #hung = new WeakSet<WebSocket>();

  constructor(world: DiscordWorld, token: string) {
    this.#world = world;
    this.#token = token;
  }

  get openSockets(): number {
    return this.#streams.size;
  }

  get isConnected(): boolean {
    return [...this.#sessions.values()].some(({ socket }) => socket.readyState === socket.OPEN);
  }

  upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): void {
    this.attempts += 1;
    this.#streams.add(stream);
    stream.on("error", () => stream.destroy()).once("close", () => this.#streams.delete(stream));
    if (this.admission === "admit") this.#server.handleUpgrade(request, stream, head, (socket) => this.#greet(socket));
    else stream.resume().once("end", () => stream.destroy());
    if (this.admission === "refuse") stream.end("HTTP/1.1 503 Service Unavailable\r\n\r\n");
  }

  emit(name: string, data: object): void {
    for (const session of this.#sessions.values()) {
      if (!name.startsWith("MESSAGE_")) this.#dispatch(session, name, data);
      else if (!("guild_id" in data && data.guild_id)) {
        if (session.intents & INTENT.directMessages) this.#dispatch(session, name, data);
      } else if (session.intents & INTENT.guildMessages) {
        this.#dispatch(session, name, session.intents & INTENT.messageContent ? data : { ...data, content: "" });
      }
    }
  }

  /** Cuts the sockets, or closes them with a code. */
  drop(code?: number): void {
    if (code === undefined) for (const stream of this.#streams) stream.destroy();
    else for (const socket of this.#server.clients) socket.close(code);
  }

  /** Discord does this every few hours. */
  askToReconnect(): void {
    for (const socket of this.#server.clients) this.#send(socket, JSON.stringify({ op: OP.reconnect, d: null }));
  }

  /** The open sockets stay open, and say nothing more. */
  hang(): void {
    for (const socket of this.#server.clients) this.#hung.add(socket);
  }

  forgetSessions(): void {
    this.#sessions.clear();
  }

  #greet(socket: WebSocket): void {
    const send = (op: number, d: unknown): void => this.#send(socket, JSON.stringify({ op, d }));
    send(OP.hello, { heartbeat_interval: this.heartbeatMs });
    socket.on("error", () => socket.terminate());
    socket.on("message", (data: Buffer) => {
      const { op, d } = JSON.parse(data.toString()) as { op: number; d: Greeting };
      if (op === OP.heartbeat) {
        this.heartbeats += 1;
        send(OP.ack, null);
      } else if (op !== OP.identify && op !== OP.resume) socket.close(4001);
      else if (d.token !== this.#token) socket.close(4004);
      else if (op === OP.identify) this.#identify(socket, d.intents ?? 0);
      else if (!this.#resume(socket, d)) send(OP.invalid, false);
    });
    socket.once("close", (code) => {
      if (code !== 1000 && code !== 1001) return;
      for (const [id, session] of this.#sessions) if (session.socket === socket) this.#sessions.delete(id);
    });
  }

  #identify(socket: WebSocket, intents: number): void {
    this.identifies += 1;
    if (intents & INTENT.messageContent && !this.allowsContent) return socket.close(4014);
    const { bot, guildId } = this.#world;
    const id = randomUUID();
    const session = { socket, intents, sent: [] };
    this.#sessions.set(id, session);
    this.#dispatch(session, "READY", {
      v: 10,
      session_id: id,
      resume_gateway_url: this.url,
      user: bot,
      application: { id: bot.id, flags: 0 },
      guilds: [{ id: guildId, unavailable: true }],
    });
    if (intents & INTENT.guilds) this.#dispatch(session, "GUILD_CREATE", this.#world.guild());
  }

  #resume(socket: WebSocket, { session_id: id = "", seq }: Greeting): boolean {
    const session = this.#sessions.get(id);
    if (!session) return false;
    this.resumes += 1;
    session.socket = socket;
    for (const frame of session.sent.slice(seq)) this.#send(socket, frame);
    this.#dispatch(session, "RESUMED", {});
    return true;
  }

  #dispatch(session: Session, name: string, data: object): void {
    const frame = JSON.stringify({ op: OP.dispatch, t: name, s: session.sent.length + 1, d: data });
    session.sent.push(frame);
    this.#send(session.socket, frame);
  }

  #send(socket: WebSocket, frame: string): void {
    if (socket.readyState === socket.OPEN && !this.#hung.has(socket)) socket.send(frame);
  }
}
