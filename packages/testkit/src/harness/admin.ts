// A client of the admin socket that shares no code with the command line's, and checks each result against its schema.
import { once } from "node:events";
import {
  type MethodInput,
  type MethodName,
  type MethodResult,
  methods,
  RequestError,
  type SequencedEvent,
  type ServerFrame,
  SOCKET_PATH,
} from "@switchyard/protocol";
import { WebSocket } from "ws";

interface Pending {
  resolve: (payload: unknown) => void;
  reject: (error: Error) => void;
}

export class AdminClient {
  readonly #socket: WebSocket;
  readonly #pending = new Map<string, Pending>();
  #nextId = 1;

  static async connect(url: string, token: string, onEvent: (event: SequencedEvent) => void): Promise<AdminClient> {
    const socket = new WebSocket(new URL(SOCKET_PATH, url.replace(/^http/, "ws")));
    const client = new AdminClient(socket, onEvent);
    await once(socket, "open");
    await client.call("connect", { auth: { token } });
    return client;
  }

  private constructor(socket: WebSocket, onEvent: (event: SequencedEvent) => void) {
    this.#socket = socket;
    socket.on("message", (data: Buffer) => {
      const frame = JSON.parse(data.toString()) as ServerFrame;
      if (frame.type === "event") return onEvent(frame);
      const pending = this.#pending.get(frame.id);
      this.#pending.delete(frame.id);
      if (frame.ok) pending?.resolve(frame.payload);
      else pending?.reject(new RequestError(frame.error.code, frame.error.message));
    });
    // "close" follows every error.
    socket.on("error", () => {});
    socket.on("close", () => {
      for (const { reject } of this.#pending.values()) reject(new Error("The admin socket closed before the answer"));
    });
  }

  /** A refusal rejects with a `RequestError`. */
  async call<Name extends MethodName>(method: Name, params: MethodInput<Name>): Promise<MethodResult<Name>> {
    if (this.#socket.readyState !== WebSocket.OPEN)
      throw new Error(`Cannot call ${method}: the admin socket is closed`);
    const id = String(this.#nextId++);
    const payload = await new Promise((resolve, reject) => {
      this.#pending.set(id, { resolve, reject });
      this.#socket.send(JSON.stringify({ type: "req", id, method, params }));
    });
    methods[method].result.parse(payload);
    // Not the parsed copy, which would hide a field that should not be there.
    return payload as MethodResult<Name>;
  }
}
