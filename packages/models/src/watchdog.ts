// Ends one attempt when its caller cancels, when the provider falls silent, or when the reply grows without end.
// It watches bytes and not events, because the SDKs hide keep-alive comments and pings.
import { MAX_TIMER_MS } from "@switchyard/protocol";
import { ProviderError } from "./provider-error.ts";

const MAX_STREAM_MB = 64;
const OPENING_BYTES = 2048;

export class Watchdog {
  readonly #controller = new AbortController();
  readonly #caller: AbortSignal;
  readonly #idleTimer: NodeJS.Timeout;
  readonly #cancel = (): void => this.#controller.abort(this.#caller.reason);
  readonly #onProgress: (() => void) | undefined;
  #bytes = 0;
  /** How the response began, to explain one that turns out not to be an event stream. */
  opening = "";

  constructor(caller: AbortSignal, idleSeconds: number, onProgress?: () => void) {
    this.#onProgress = onProgress;
    this.#caller = caller;
    caller.addEventListener("abort", this.#cancel);
    const idleMs = Math.min(idleSeconds * 1000, MAX_TIMER_MS);
    this.#idleTimer = setTimeout(() => this.#controller.abort(new ProviderError("silent")), idleMs);
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** What the SDKs read of a response. Its body now counts as progress. */
  watch(response: Response): Response {
    this.#idleTimer.refresh();
    const body = response.body && this.#counted(response.body);
    return {
      body,
      // Costly to build, and read only for an error.
      get headers() {
        return response.headers;
      },
    } as unknown as Response;
  }

  release(): void {
    clearTimeout(this.#idleTimer);
    this.#caller.removeEventListener("abort", this.#cancel);
  }

  async *#counted(body: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
    for await (const bytes of body) {
      this.#count(bytes);
      yield bytes;
    }
  }

  #count(bytes: Uint8Array): void {
    this.#idleTimer.refresh();
    this.#onProgress?.();
    if (this.#bytes < OPENING_BYTES) this.opening += Buffer.from(bytes.subarray(0, OPENING_BYTES)).toString();
    this.#bytes += bytes.length;
    if (this.#bytes > MAX_STREAM_MB * 2 ** 20) {
      this.#controller.abort(new ProviderError("runaway", `a stream of more than ${MAX_STREAM_MB} MB`));
    }
  }
}
