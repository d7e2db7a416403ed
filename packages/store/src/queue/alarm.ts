import { MAX_TIMER_MS } from "@switchyard/protocol";

/** One timer, set to the earliest of the times that it is given. */
export class Alarm {
  readonly #now: () => number;
  readonly #ring: () => void;
  #next: { at: number; timer: NodeJS.Timeout } | undefined;

  constructor(now: () => number, ring: () => void) {
    this.#now = now;
    this.#ring = ring;
  }

  set(at: number): void {
    if (this.#next && this.#next.at <= at) return;
    this.clear();
    const ring = (): void => {
      this.#next = undefined;
      this.#ring();
    };
    this.#next = { at, timer: setTimeout(ring, Math.max(0, Math.min(at - this.#now(), MAX_TIMER_MS))) };
  }

  clear(): void {
    clearTimeout(this.#next?.timer);
    this.#next = undefined;
  }
}
