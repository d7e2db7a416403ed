const GAP_MS = 30;
const BURST = 15;

/** Lets a burst of requests through at once and spaces out the rest, well below the gateway's limit for a connection. */
export class Pacer {
  #nextAt = -Infinity;

  async turn(): Promise<void> {
    const now = performance.now();
    this.#nextAt = Math.max(this.#nextAt, now - BURST * GAP_MS) + GAP_MS;
    const waitMs = this.#nextAt - now;
    if (waitMs > 0) await new Promise((resolve) => setTimeout(resolve, waitMs));
  }
}
