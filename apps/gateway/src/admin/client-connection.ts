// One client of the admin socket: nothing is served until its first request has shown the token.
import { createHash, timingSafeEqual } from "node:crypto";
import {
  errorMessage,
  type Logger,
  methods,
  RequestError,
  type RequestFrame,
  requestFrameSchema,
  type ServerFrame,
} from "@switchyard/protocol";
import type { RawData, WebSocket } from "ws";
import { dispatch, type Handlers } from "./dispatch.ts";

const CONNECT_DEADLINE_MS = 10_000;
const MAX_UNREAD_BYTES = 32 * 1024 * 1024;
const POLICY_VIOLATION = 1008;

export interface AdminOptions {
  version: string;
  token: () => string;
  handlers: Handlers;
  redact: (text: string) => string;
  log: Logger;
}

export class ClientConnection {
  /** The token that this client has shown. */
  #token: string | undefined;
  readonly #socket: WebSocket;
  readonly #options: AdminOptions;

  constructor(socket: WebSocket, options: AdminOptions) {
    this.#socket = socket;
    this.#options = options;
    const deadline = setTimeout(() => {
      if (this.#token === undefined) socket.terminate();
    }, CONNECT_DEADLINE_MS);
    socket.on("close", () => clearTimeout(deadline));
    socket.on("error", (error) => options.log.warn({ reason: error.message }, "An admin connection failed"));
    socket.on("message", (data) => void this.#receive(data));
  }

  /** A client whose token has since been replaced hears and gets nothing more. */
  get isAuthorized(): boolean {
    return this.#token === this.#options.token();
  }

  send(frame: ServerFrame): void {
    // A client that does not read must not grow our memory.
    if (this.#socket.bufferedAmount > MAX_UNREAD_BYTES) return this.#socket.terminate();
    this.#socket.send(this.#options.redact(JSON.stringify(frame)));
  }

  async #receive(data: RawData): Promise<void> {
    if (this.#socket.readyState !== this.#socket.OPEN) return;
    const request = parseRequest(data);
    if (!request) return this.#socket.close(POLICY_VIOLATION, 'Frames are JSON: {"type":"req","id":"1","method":"…"}');
    try {
      const payload = request.method === "connect" ? this.#connect(request) : await this.#serve(request);
      this.send({ type: "res", id: request.id, ok: true, payload });
    } catch (error) {
      const code = error instanceof RequestError ? error.code : "internal";
      if (code === "internal") this.#options.log.error({ err: error, method: request.method }, "A request failed");
      this.send({ type: "res", id: request.id, ok: false, error: { code, message: errorMessage(error) } });
      if (code === "unauthorized") this.#socket.close(POLICY_VIOLATION, "Unauthorized");
    }
  }

  #connect({ params }: RequestFrame): unknown {
    const { version, token, handlers, log } = this.#options;
    const shown = methods.connect.params.safeParse(params).data?.auth.token;
    if (shown === undefined || !timingSafeEqual(digest(shown), digest(token()))) {
      log.warn({}, "An admin connection was refused for a wrong token");
      throw new RequestError("unauthorized", "The token in params.auth.token is missing or wrong.");
    }
    this.#token = shown;
    return { version, methods: Object.keys(handlers).sort() };
  }

  #serve({ method, params }: RequestFrame): Promise<unknown> {
    if (!this.isAuthorized) throw new RequestError("unauthorized", "Send connect with the gateway's token first.");
    return dispatch(this.#options.handlers, method, params);
  }
}

/** Digests have one length, so comparing them reveals nothing of the token's. */
function digest(token: string): Buffer {
  return createHash("sha256").update(token).digest();
}

function parseRequest(data: RawData): RequestFrame | undefined {
  try {
    return requestFrameSchema.parse(JSON.parse((data as Buffer).toString()));
  } catch {
    return undefined;
  }
}
