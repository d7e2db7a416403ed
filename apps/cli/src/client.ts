// A client of the admin socket, typed by the protocol's declarations.
import { EventEmitter, on, once } from "node:events";
import { resolveHome } from "@switchyard/config";
import {
  errorCode,
  errorMessage,
  HOUR_MS,
  MAX_FRAME_BYTES,
  MAX_NESTING,
  type MethodInput,
  type MethodName,
  type MethodResult,
  nestsTooDeep,
  type RequestFrame,
  type ResponseFrame,
  type SequencedEvent,
  type ServerFrame,
  SOCKET_PATH,
} from "@switchyard/protocol";
import { WebSocket } from "ws";
import { CommandError, EXIT } from "./exit.ts";
import { commandLine } from "./invocation.ts";
import { findRunningGateway } from "./running-gateway.ts";

const DEADLINE_MS = 30_000;
const WHOLE_STORE_DEADLINE_MS = HOUR_MS;
/** These take as long as the store is large. */
const WHOLE_STORE_METHODS: readonly string[] = [
  "people.erase",
  "people.preview",
  "store.prune",
  "store.usage",
] satisfies MethodName[];

function notRunning(cause: string): CommandError {
  return new CommandError(`No gateway is running: ${cause}. Start it with: ${commandLine("start")}`);
}

export class Client {
  readonly #socket: WebSocket;
  readonly #waiting = new Map<string, (outcome: ResponseFrame | CommandError) => void>();
  readonly #events = new EventEmitter();
  #lastId = 0;
  #loss: CommandError | undefined;

  static async connect(address: { url: string; token: string }): Promise<Client> {
    const socket = new WebSocket(new URL(SOCKET_PATH, address.url), { handshakeTimeout: DEADLINE_MS });
    const client = new Client(socket);
    try {
      await once(socket, "open");
    } catch (error) {
      if (errorCode(error) === "ECONNREFUSED") throw notRunning(`nothing listens at ${address.url}`);
      throw new CommandError(
        `Could not reach the gateway at ${address.url}: ${errorMessage(error)}. Look at its log, or restart it.`,
      );
    }
    try {
      await client.call("connect", { auth: { token: address.token }, client: { id: "cli" } });
    } catch (error) {
      client.close();
      throw error;
    }
    return client;
  }

  private constructor(socket: WebSocket) {
    this.#socket = socket;
    socket.on("message", (data: Buffer) => this.#receive(data));
    socket.on("error", (error) => this.#lose(error.message));
    socket.on("close", (_code, reason) => this.#lose(reason.toString()));
  }

  call<Name extends MethodName>(method: Name, params: MethodInput<Name>): Promise<MethodResult<Name>> {
    return this.request(method, params) as Promise<MethodResult<Name>>;
  }

  /** For a method that is only known when the command runs. */
  async request(method: string, params: unknown): Promise<unknown> {
    if (this.#loss) throw this.#loss;
    if (nestsTooDeep(params)) {
      throw new CommandError(`The request nests more than ${MAX_NESTING} levels deep. Flatten it.`, EXIT.usage);
    }
    const id = String(++this.#lastId);
    const frame = JSON.stringify({ type: "req", id, method, params } satisfies RequestFrame);
    if (Buffer.byteLength(frame) > MAX_FRAME_BYTES) {
      const limit = `${MAX_FRAME_BYTES / 1024 / 1024} MB`;
      throw new CommandError(`The request is over the limit of ${limit}. Send less at a time.`, EXIT.usage);
    }

    this.#socket.send(frame);
    const outcome = await this.#outcomeOf(id, method);
    if (outcome instanceof CommandError) throw outcome;
    if (outcome.ok) return outcome.payload;
    const { code, message } = outcome.error;
    throw new CommandError(message, code === "bad_request" || code === "unknown_method" ? EXIT.usage : EXIT.failed);
  }

  /** Every event from this call on, kept until it is read. Throws after the last one when the connection is lost. */
  events(): AsyncIterable<SequencedEvent> {
    if (this.#loss) throw this.#loss;
    const queue = on(this.#events, "event") as AsyncIterable<[SequencedEvent | CommandError]>;
    return (async function* () {
      for await (const [item] of queue) {
        if (item instanceof CommandError) throw item;
        yield item;
      }
    })();
  }

  close(): void {
    this.#socket.close();
  }

  #outcomeOf(id: string, method: string): Promise<ResponseFrame | CommandError> {
    return new Promise((resolve) => {
      const settle = (outcome: ResponseFrame | CommandError): void => {
        clearTimeout(deadline);
        this.#waiting.delete(id);
        resolve(outcome);
      };
      const limitMs = WHOLE_STORE_METHODS.includes(method) ? WHOLE_STORE_DEADLINE_MS : DEADLINE_MS;
      const deadline = setTimeout(() => {
        const cause = `The gateway did not answer ${method} within ${limitMs / 1000} s`;
        settle(new CommandError(`${cause}, and may still act on it. Look at its log, or restart it.`));
      }, limitMs);
      this.#waiting.set(id, settle);
    });
  }

  #receive(data: Buffer): void {
    try {
      const frame = JSON.parse(data.toString()) as ServerFrame;
      if (frame.type === "event") this.#events.emit("event", frame);
      else this.#waiting.get(frame.id)?.(frame);
    } catch {
      this.#lose("it sent something that is not a frame");
    }
  }

  #lose(reason: string): void {
    if (this.#loss) return;
    this.#loss = new CommandError(
      `The connection to the gateway was lost${reason ? ` (${reason})` : ""}. Work that it had accepted goes on ` +
        `after a restart, and the answers then show in: ${commandLine("chat")}`,
    );
    for (const settle of this.#waiting.values()) settle(this.#loss);
    this.#events.emit("event", this.#loss);
  }
}

/** Runs `use` against the gateway of this home. */
export async function withGateway<Result>(use: (client: Client) => Promise<Result>): Promise<Result> {
  const home = resolveHome(process.env);
  const address = findRunningGateway(home);
  if (!address) throw notRunning(`none uses the home ${home}`);
  const client = await Client.connect(address);
  try {
    return await use(client);
  } finally {
    client.close();
  }
}

export function callGateway<Name extends MethodName>(
  method: Name,
  params: MethodInput<Name>,
): Promise<MethodResult<Name>> {
  return withGateway((client) => client.call(method, params));
}
