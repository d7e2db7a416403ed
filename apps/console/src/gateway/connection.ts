// The console's one socket: it signs in, reconnects without missing a stored event, and keeps under the rate limit.
import {
  backoffMs,
  type ErrorCode,
  type MethodInput,
  type MethodName,
  type MethodResult,
  type Role,
  type SequencedEvent,
  type ServerFrame,
  untilAborted,
} from "@switchyard/protocol";
import { forgetToken, keepToken, keptToken } from "./credentials.ts";
import { Pacer } from "./pacer.ts";

export type Credential = MethodInput<"connect">["auth"];

export type ConnectionState =
  | { phase: "signed-out"; problem?: string }
  | { phase: "connecting"; problem?: string }
  | { phase: "live" | "lost"; role: Role; version: string };

export class CallError extends Error {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

interface PendingCall {
  resolve: (payload: unknown) => void;
  reject: (error: CallError) => void;
}

const LOST = "The connection to the gateway is lost. Check that it is running.";
const SIGN_OUT_PATIENCE_MS = 5000;

export class Connection {
  state: ConnectionState = { phase: "signed-out" };
  readonly #stateListeners = new Set<() => void>();
  readonly #eventListeners = new Set<(event: SequencedEvent) => void>();
  readonly #pending = new Map<string, PendingCall>();
  readonly #pacer = new Pacer();
  #socket: WebSocket | undefined;
  #credential: Credential = {};
  /** Absent for a typed token. */
  #sessionId: string | undefined;
  #lastSeq: number | undefined;
  #lastId = 0;
  #failures = 0;
  #retryTimer: number | undefined;

  readonly onState = (listener: () => void): (() => void) => {
    this.#stateListeners.add(listener);
    return () => this.#stateListeners.delete(listener);
  };

  onEvent(listener: (event: SequencedEvent) => void): () => void {
    this.#eventListeners.add(listener);
    return () => this.#eventListeners.delete(listener);
  }

  signIn(credential: Credential): void {
    this.#credential = credential;
    this.#lastSeq = undefined;
    this.#setState({ phase: "connecting" });
    this.reconnect();
  }

  /** This browser forgets its token whether or not the gateway can be told. */
  async signOut(): Promise<void> {
    forgetToken();
    const id = this.#sessionId;
    try {
      if (id) await untilAborted(this.call("signin.revoke", { id }), AbortSignal.timeout(SIGN_OUT_PATIENCE_MS));
      this.#leave();
    } catch {
      this.#leave(
        "This browser has forgotten its token, but the gateway did not confirm that its session has ended. " +
          `To end it, run: npx switchyard call signin.revoke '{"id":"${id}"}'`,
      );
    }
  }

  reconnect(): void {
    this.#drop();
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws`);
    socket.onopen = () => void this.#authenticate(socket);
    socket.onmessage = ({ data }: MessageEvent<string>) => this.#receive(JSON.parse(data) as ServerFrame);
    socket.onclose = () => this.#retryLater(LOST);
    this.#socket = socket;
  }

  async call<Name extends MethodName>(method: Name, params: MethodInput<Name>): Promise<MethodResult<Name>> {
    await this.#pacer.turn();
    if (this.state.phase !== "live") throw new CallError("unavailable", LOST);
    return this.#request(method, params);
  }

  #request<Name extends MethodName>(method: Name, params: MethodInput<Name>): Promise<MethodResult<Name>> {
    const id = String(++this.#lastId);
    return new Promise((resolve, reject) => {
      this.#pending.set(id, { resolve: (payload) => resolve(payload as MethodResult<Name>), reject });
      this.#socket?.send(JSON.stringify({ type: "req", id, method, params }));
    });
  }

  async #authenticate(socket: WebSocket): Promise<void> {
    try {
      const params = { auth: this.#credential, client: { id: "console" }, lastSeq: this.#lastSeq };
      const { role, version, seq, sessionToken, sessionId } = await this.#request("connect", params);
      this.#sessionId = sessionId;
      if (sessionToken) this.#credential = { token: sessionToken };
      if (this.#credential.token) keepToken(this.#credential.token, sessionToken ? "browser" : "tab");
      this.#lastSeq = Math.min(this.#lastSeq ?? seq, seq);
      this.#failures = 0;
      this.#setState({ phase: "live", role, version });
    } catch (error) {
      if (socket !== this.#socket || !(error instanceof CallError)) return;
      if (error.code === "unauthorized") this.#refused(error.message);
      else this.#retryLater(error.message);
    }
  }

  /** Opening a used link again must not sign out the browser that it signed in. */
  #refused(problem: string): void {
    const token = this.#credential.code && keptToken();
    if (token) this.signIn({ token });
    else this.#leave(problem);
  }

  #leave(problem?: string): void {
    forgetToken();
    this.#drop();
    this.#credential = {};
    this.#setState({ phase: "signed-out", problem });
  }

  #receive(frame: ServerFrame): void {
    if (frame.type === "event") {
      this.#lastSeq = frame.seq;
      for (const listener of this.#eventListeners) listener(frame);
      return;
    }
    const call = this.#pending.get(frame.id);
    this.#pending.delete(frame.id);
    if (frame.ok) call?.resolve(frame.payload);
    else call?.reject(new CallError(frame.error.code, frame.error.message));
  }

  #retryLater(problem: string): void {
    this.#drop();
    this.#setState("role" in this.state ? { ...this.state, phase: "lost" } : { phase: "connecting", problem });
    this.#retryTimer = window.setTimeout(() => this.reconnect(), backoffMs(++this.#failures, 300, 10_000));
  }

  #drop(): void {
    clearTimeout(this.#retryTimer);
    if (this.#socket) {
      this.#socket.onopen = null;
      this.#socket.onmessage = null;
      this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = undefined;
    }
    for (const call of this.#pending.values()) call.reject(new CallError("unavailable", LOST));
    this.#pending.clear();
  }

  #setState(state: ConnectionState): void {
    this.state = state;
    for (const listener of this.#stateListeners) listener();
  }
}
