// Remembers which models failed lately. An entry lapses by the clock, so recovery needs no timer and no probe.
import { backoffMs, type ModelSpec } from "@switchyard/protocol";
import type { ModelFailure, Models } from "./call.ts";

const FIRST_MS = 3000;
const LONGEST_MS = 120_000;
const LONGEST_RETRY_AFTER_MS = 600_000;
/** A failure this long after the last cool-down starts a new count. */
const FORGET_AFTER_MS = 600_000;

interface Cooldown {
  model: string;
  problem: string;
  retryAt: number;
  streak: number;
}

/** Agents can reach one model with different keys, and one key's trouble says nothing of another's. */
function keyOf({ ref, provider }: ModelSpec): string {
  return JSON.stringify([ref, provider.baseUrl, provider.apiKey, provider.headers]);
}

export class Cooldowns {
  readonly #entries = new Map<string, Cooldown>();
  readonly #now: () => number;

  constructor(now: () => number) {
    this.#now = now;
  }

  /** The same models, with those that are cooling down last. */
  order(models: readonly ModelSpec[]): ModelSpec[] {
    const cooling = models.filter((model) => (this.#entries.get(keyOf(model))?.retryAt ?? 0) > this.#now());
    return [...models.filter((model) => !cooling.includes(model)), ...cooling];
  }

  failed({ model, message }: ModelFailure, retryAfterMs: number | undefined): void {
    const now = this.#now();
    for (const [key, entry] of this.#entries) {
      if (entry.retryAt + FORGET_AFTER_MS < now) this.#entries.delete(key);
    }
    const previous = this.#entries.get(keyOf(model));
    // Retries and parallel calls that fail during a cool-down are one outage, and count once.
    const streak = previous && previous.retryAt > now ? previous.streak : (previous?.streak ?? 0) + 1;
    const waitMs = Math.min(retryAfterMs ?? backoffMs(streak, FIRST_MS, LONGEST_MS), LONGEST_RETRY_AFTER_MS);
    this.#entries.set(keyOf(model), { model: model.ref, problem: message, retryAt: now + waitMs, streak });
  }

  succeeded(model: ModelSpec): void {
    this.#entries.delete(keyOf(model));
  }

  current(): ReturnType<Models["troubled"]> {
    return [...this.#entries.values()]
      .filter((entry) => entry.retryAt > this.#now())
      .map(({ model, problem, retryAt }) => ({ model, problem, retryAt }));
  }
}
