import { HOUR_MS } from "@switchyard/protocol";
import { waitAtMost } from "../deadline.ts";

const MAX_ENTRIES = 1000;
const FRESH_MS = HOUR_MS;
const RETRY_MS = 60_000;

interface Entry<Value> {
  value: Value | undefined;
  freshUntil: number;
  loading?: Promise<void>;
}

/** A bounded cache of facts that are good to know, and never worth failing or a long wait. */
export class LookUps<Value> {
  readonly #entries = new Map<string, Entry<Value>>();
  readonly #patienceMs: number;
  readonly #onFailure: (error: unknown) => void;

  constructor(patienceMs: number, onFailure: (error: unknown) => void) {
    this.#patienceMs = patienceMs;
    this.#onFailure = onFailure;
  }

  /** An old value is given at once, and renewed for the next time. */
  async get(key: string, signal: AbortSignal, load: () => Promise<Value | undefined>): Promise<Value | undefined> {
    const entry = this.#touch(key);
    if (!entry.loading && entry.freshUntil <= Date.now()) entry.loading = this.#renew(entry, signal, load);
    if (entry.value === undefined && entry.loading) await waitAtMost(this.#patienceMs, entry.loading);
    return entry.value;
  }

  set(key: string, value: Value): void {
    Object.assign(this.#touch(key), { value, freshUntil: Date.now() + FRESH_MS });
  }

  async #renew(entry: Entry<Value>, signal: AbortSignal, load: () => Promise<Value | undefined>): Promise<void> {
    try {
      entry.value = (await load()) ?? entry.value;
      entry.freshUntil = Date.now() + FRESH_MS;
    } catch (error) {
      if (signal.aborted) return;
      entry.freshUntil = Date.now() + RETRY_MS;
      this.#onFailure(error);
    } finally {
      entry.loading = undefined;
    }
  }

  /** A map keeps the order of insertion, so its first key is the one that was used longest ago. */
  #touch(key: string): Entry<Value> {
    const entry = this.#entries.get(key) ?? { value: undefined, freshUntil: 0 };
    this.#entries.delete(key);
    this.#entries.set(key, entry);
    const [oldest] = this.#entries.keys();
    if (oldest !== undefined && this.#entries.size > MAX_ENTRIES) this.#entries.delete(oldest);
    return entry;
  }
}
