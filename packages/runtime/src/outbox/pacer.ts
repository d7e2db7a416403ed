import type { Rate } from "@switchyard/channels";

const MIN_SWEEP_SIZE = 1000;

/** Keeps sends within a platform's rates. It is only a cache: after a restart the platform's refusals pace us. */
export class Pacer {
  /** For each key, when its last sends stop counting, in order. */
  readonly #expiries = new Map<string, number[]>();
  #sweepSize = MIN_SWEEP_SIZE;

  /** The earliest time from `now` at which another send fits. */
  nextSlot(key: string, rate: Rate, now: number): number {
    return Math.max(now, this.#expiries.get(key)?.at(-rate.count) ?? 0);
  }

  /** Books the next slot, and returns its time. */
  book(key: string, rate: Rate, now: number): number {
    const slot = this.nextSlot(key, rate, now);
    this.#expiries.set(key, [...(this.#expiries.get(key) ?? []), slot + rate.perMs].slice(-rate.count));
    if (this.#expiries.size > this.#sweepSize) this.#sweep(now);
    return slot;
  }

  /** Lets nothing through before `until`. */
  hold(key: string, rate: Rate, until: number): void {
    const booked = this.#expiries.get(key) ?? [];
    this.#expiries.set(
      key,
      [...Array<number>(rate.count).fill(until), ...booked].sort((a, b) => a - b).slice(-rate.count),
    );
  }

  #sweep(now: number): void {
    for (const [key, expiries] of this.#expiries) {
      if ((expiries.at(-1) ?? 0) <= now) this.#expiries.delete(key);
    }
    this.#sweepSize = Math.max(MIN_SWEEP_SIZE, this.#expiries.size * 2);
  }
}
