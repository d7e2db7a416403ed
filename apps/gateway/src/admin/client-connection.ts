// One client of the admin socket: nothing is served until its first request has shown a credential.
import {
  errorMessage,
  type MethodResult,
  methods,
  RequestError,
  type RequestFrame,
  requestFrameSchema,
  type SequencedEvent,
  type ServerFrame,
  storedEvents,
} from "@switchyard/protocol";
import { recordChange, type Services } from "@switchyard/runtime";
import type { RawData, WebSocket } from "ws";
import * as z from "zod";
import type { EventBus } from "../event-bus.ts";
import type { Caller } from "./api.ts";
import type { Credentials } from "./credentials.ts";
import type { Dispatcher, ServedMethod } from "./dispatcher.ts";
import { recallRevocation } from "./revocations.ts";

const CONNECT_DEADLINE_MS = 10_000;
const MAX_UNREAD_BYTES = 32 * 1024 * 1024;
const REQUESTS_PER_SECOND = 200;
const REPLAY_PAGE = 200;
const POLICY_VIOLATION = 1008;

export interface AdminOptions {
  version: string;
  services: Services;
  credentials: Credentials;
  /** Brings a sign-in code from the node that issued it. */
  fetchCode: (code: string) => Promise<void>;
  dispatcher: Dispatcher;
  bus: EventBus;
}

export class ClientConnection {
  #session: { caller: Caller; token: string } | undefined;
  /** The last stored event that was sent. */
  #seq = 0;
  #isLive = false;
  #unanswered = 0;
  #second = { start: 0, requests: 0 };
  readonly #socket: WebSocket;
  readonly #address: string;
  readonly #options: AdminOptions;

  constructor(socket: WebSocket, address: string, options: AdminOptions) {
    this.#socket = socket;
    this.#address = address;
    this.#options = options;
    const deadline = setTimeout(() => {
      if (!this.isConnected) socket.terminate();
    }, CONNECT_DEADLINE_MS);
    const unsubscribe = options.bus.subscribe((event) => this.#forward(event));
    socket.on("close", () => {
      clearTimeout(deadline);
      unsubscribe();
    });
    socket.on("error", (error) => options.services.log.warn({ reason: error.message }, "An admin connection failed"));
    socket.on("message", (data) => void this.#receive(data));
  }

  get isConnected(): boolean {
    return this.#session !== undefined;
  }

  /** Serves no more if the client's token has expired, or has been replaced or revoked. */
  recheck(): void {
    if (!this.#session || this.#options.credentials.identify(this.#session.token)?.role === this.#session.caller.role)
      return;
    this.#session = undefined;
    this.#isLive = false;
    this.#hangUpIfDismissed();
  }

  /** Not before the last answer, since a request may be what ended the token. */
  #hangUpIfDismissed(): void {
    if (!this.#session && this.#unanswered === 0) this.#socket.close(POLICY_VIOLATION, "The token is no longer valid");
  }

  #forward(event: SequencedEvent): void {
    if (!this.#isLive) return;
    if (event.event in storedEvents) {
      if (event.seq <= this.#seq) return;
      this.#seq = event.seq;
    }
    this.#send({ type: "event", ...event });
  }

  #send(frame: ServerFrame, onWritten?: () => void): void {
    // A client that does not read must not grow our memory. It can come back with its last `seq`.
    if (this.#socket.bufferedAmount > MAX_UNREAD_BYTES) this.#socket.terminate();
    this.#socket.send(this.#options.services.redact(JSON.stringify(frame)), onWritten);
  }

  async #receive(data: RawData): Promise<void> {
    this.recheck();
    if (this.#socket.readyState !== this.#socket.OPEN) return;
    const request = parseRequest(data);
    if (!request) return this.#socket.close(POLICY_VIOLATION, 'Frames are JSON: {"type":"req","id":"1","method":"…"}');
    const { id, method } = request;
    this.#unanswered += 1;
    try {
      this.#countRequest();
      if (method === "connect") return await this.#connect(request);
      if (!this.#session) throw new RequestError("unauthorized", "Send connect with the gateway's token first.");
      const payload = await this.#options.dispatcher.call(this.#session.caller, method as ServedMethod, request.params);
      this.#send({ type: "res", id, ok: true, payload });
    } catch (error) {
      const code = error instanceof RequestError ? error.code : "internal";
      if (code === "internal") this.#options.services.log.error({ err: error, method }, "A request failed");
      this.#send({ type: "res", id, ok: false, error: { code, message: errorMessage(error) } });
      if (!this.#session) this.#socket.close(POLICY_VIOLATION, "Unauthorized");
    } finally {
      this.#unanswered -= 1;
      this.#hangUpIfDismissed();
    }
  }

  #countRequest(): void {
    const now = performance.now();
    if (now - this.#second.start >= 1000) this.#second = { start: now, requests: 0 };
    if (++this.#second.requests <= REQUESTS_PER_SECOND) return;
    throw new RequestError(
      "rate_limited",
      `A connection may make ${REQUESTS_PER_SECOND} requests a second. Try again.`,
    );
  }

  async #connect({ id, params }: RequestFrame): Promise<void> {
    const { version, services, credentials, fetchCode, dispatcher, bus } = this.#options;
    const parsed = methods.connect.params.safeParse({ auth: {}, ...(params as object) });
    if (!parsed.success)
      throw new RequestError(
        "bad_request",
        `The parameters of connect are not valid.\n${z.prettifyError(parsed.error)}`,
      );
    const { auth, client, lastSeq = bus.seq } = parsed.data;
    if (auth.code && services.store.cluster) await fetchCode(auth.code);
    const shownId = credentials.sessionIdOf(auth.token);
    if (shownId) await recallRevocation(services.store, credentials, shownId);
    if (this.#session) throw new RequestError("bad_request", "This connection is already authenticated.");
    const { role, name, token, sessionId } = credentials.admit(auth, this.#address);
    const clientName = client?.id?.replace(/[^\w.-]/g, "") || "socket";
    this.#session = { token, caller: { role, actor: `${name} (${clientName}, ${this.#address})` } };

    if (auth.code) this.#auditSignIn(this.#session.caller);
    const sessionToken = auth.code ? token : undefined;
    const payload: MethodResult<"connect"> = {
      version,
      methods: dispatcher.methodNames(),
      role,
      seq: bus.seq,
      sessionToken,
      sessionId,
    };
    this.#send({ type: "res", id, ok: true, payload });
    this.#catchUp(lastSeq).catch(() => this.#socket.terminate());
  }

  #auditSignIn({ actor }: Caller): void {
    const { store, log } = this.#options.services;
    store
      .transaction((tx) => recordChange(tx, { actor, action: "signin.redeem", detail: "" }))
      .catch((error: unknown) => log.error({ err: error, actor }, "A sign-in could not be audited"));
  }

  /** Reads what the client has missed from the store, no faster than the client takes it. */
  async #catchUp(lastSeq: number): Promise<void> {
    const { services, bus } = this.#options;
    const knownSeq = bus.seq;
    // A number from the future is from a node that is ahead of this one, or from a store that has since been replaced.
    const isReal = lastSeq <= knownSeq || lastSeq <= (await services.store.read.events.lastSeq());
    this.#seq = isReal ? lastSeq : knownSeq;
    while (this.#session && this.#seq < bus.seq && this.#socket.readyState === this.#socket.OPEN) {
      const upTo = bus.seq;
      const events = await services.store.read.events.after(this.#seq, REPLAY_PAGE);
      // Asked after the page is read, so that a sweep in between cannot go unnoticed.
      if (await services.store.read.events.haveExpiredAfter(this.#seq)) {
        this.#send({ type: "event", event: "events.expired", payload: {}, seq: this.#seq });
      }
      await Promise.all(
        events.map((event) => new Promise<void>((done) => this.#send({ type: "event", ...event }, done))),
      );
      this.#seq = events.at(-1)?.seq ?? upTo;
    }
    this.#isLive = this.isConnected;
  }
}

function parseRequest(data: RawData): RequestFrame | undefined {
  try {
    return requestFrameSchema.parse(JSON.parse((data as Buffer).toString()));
  } catch {
    return undefined;
  }
}
