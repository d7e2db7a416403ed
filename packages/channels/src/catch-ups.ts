// Fetches what each chat missed, so that a chat whose history fails or hangs holds up no other, nor the connection.
import { setTimeout as sleep } from "node:timers/promises";
import { backoffMs, HOUR_MS } from "@switchyard/protocol";
import { ChannelError, type ChannelPorts } from "./channel.ts";

const MAX_TRIES = 10;
const MAX_PAUSE_MS = HOUR_MS;

export interface CatchUpTiming {
  /** How long anything else waits for one chat's history. */
  catchUpWaitMs: number;
  /** The first pause before a history that failed is tried again. */
  catchUpAgainMs: number;
}

export const CATCH_UP_TIMING: CatchUpTiming = { catchUpWaitMs: 5000, catchUpAgainMs: 5000 };

export interface CatchUpParts {
  ports: ChannelPorts;
  timing: CatchUpTiming;
  signal: AbortSignal;
  /** Ends receiving, and so aborts `signal`. For what is no chat's own trouble: a bad token or a failed commit. */
  fail: (error: unknown) => void;
}

export class CatchUps {
  readonly #parts: CatchUpParts;
  readonly #started = new Map<string, { waited: Promise<void>; ended: Promise<void> }>();
  readonly #behind = new Set<string>();

  constructor(parts: CatchUpParts) {
    this.#parts = parts;
  }

  /** Whether all that were started have succeeded. */
  get isComplete(): boolean {
    return this.#behind.size === 0;
  }

  /** While a chat is behind, no live message may move its cursor. */
  isBehind(key: string): boolean {
    return this.#behind.has(key);
  }

  /** Starts once for each key. Resolves when the first try has ended or has taken too long, and never rejects. */
  start(key: string, label: string, attempt: () => Promise<void>): Promise<void> {
    const known = this.#started.get(key);
    if (known) return known.waited;

    let stopWaiting = (): void => {};
    const waited = new Promise<void>((resolve) => {
      stopWaiting = resolve;
    });
    const timer = setTimeout(stopWaiting, this.#parts.timing.catchUpWaitMs);
    this.#behind.add(key);
    const ended = this.#keepTrying(label, attempt, stopWaiting)
      .then((hasSucceeded) => {
        if (hasSucceeded) this.#behind.delete(key);
      })
      .catch((error: unknown) => {
        if (!this.#parts.signal.aborted) this.#parts.fail(error);
      })
      .finally(() => {
        clearTimeout(timer);
        stopWaiting();
      });
    this.#started.set(key, { waited, ended });
    return waited;
  }

  /** Resolves once each has succeeded, been given up or been stopped, even those that start meanwhile. */
  async ended(): Promise<void> {
    for (const { ended } of this.#started.values()) await ended;
  }

  async #keepTrying(label: string, attempt: () => Promise<void>, onFailure: () => void): Promise<boolean> {
    const { ports, timing, signal } = this.#parts;
    for (let tries = 1; !signal.aborted; tries += 1) {
      try {
        await attempt();
        return true;
      } catch (error) {
        if (signal.aborted || !(error instanceof ChannelError) || error.isFinal) throw error;
        onFailure();
        if (tries === MAX_TRIES) {
          ports.warn(`Gave up on the missed messages in ${label}. Restart the gateway to try again. ${error.message}`);
          break;
        }
        if (tries === 1) {
          ports.warn(`Could not fetch the missed messages in ${label}, and will try again. ${error.message}`);
        }
        const pauseMs = backoffMs(tries, timing.catchUpAgainMs, MAX_PAUSE_MS);
        await sleep(Math.max(pauseMs, error.retryAfterMs ?? 0), undefined, { signal });
      }
    }
    return false;
  }
}
