// The harnesses that are running, one for each session. None of this survives a restart.
import type { HarnessProcess } from "@switchyard/tools/acp";
import type { Exchange } from "./exchange.ts";

const IDLE_MS = 10 * 60_000;
const MAX_IDLE = 4;

export interface Seat {
  process: HarnessProcess;
  /** What it was started with and for. When that changes, it is replaced. */
  identity: string;
  /** The last run that it worked for. */
  runId: string;
  /** A conversation's harness stays for the next turn. */
  outlastsRun: boolean;
  /** The end of its last prompt in the transcript. Another node may have sent later ones. */
  sentUpTo?: number;
  /** The prompt under way. */
  exchange?: Exchange | undefined;
}

export class Seats {
  readonly #seats = new Map<string, Seat>();
  /** The longest idle first. */
  readonly #idle = new Map<string, NodeJS.Timeout>();
  readonly #ending = new Set<Promise<void>>();

  find(sessionKey: string): Seat | undefined {
    return this.#seats.get(sessionKey);
  }

  occupy(sessionKey: string, seat: Seat): void {
    this.#stopIdling(sessionKey);
    this.#seats.set(sessionKey, seat);
  }

  /** Its prompt is over. */
  release(sessionKey: string): void {
    const seat = this.#seats.get(sessionKey);
    if (!seat) return;
    seat.exchange = undefined;
    this.#stopIdling(sessionKey);
    this.#idle.set(sessionKey, setTimeout(() => this.end(sessionKey), IDLE_MS).unref());
    const [longestIdle] = this.#idle.keys();
    if (longestIdle !== undefined && this.#idle.size > MAX_IDLE) this.end(longestIdle);
  }

  noteEnd(sessionKey: string, runId: string): void {
    const seat = this.#seats.get(sessionKey);
    if (seat?.runId === runId && !(seat.outlastsRun && this.#idle.has(sessionKey))) this.end(sessionKey);
  }

  end(sessionKey: string): void {
    const seat = this.#seats.get(sessionKey);
    if (!seat) return;
    this.#stopIdling(sessionKey);
    this.#seats.delete(sessionKey);
    const ending = seat.process.end().finally(() => this.#ending.delete(ending));
    this.#ending.add(ending);
  }

  async endAll(): Promise<void> {
    for (const sessionKey of this.#seats.keys()) this.end(sessionKey);
    await this.ended();
  }

  /** Resolves when the processes that are being ended have gone. */
  async ended(): Promise<void> {
    await Promise.all(this.#ending);
  }

  #stopIdling(sessionKey: string): void {
    clearTimeout(this.#idle.get(sessionKey));
    this.#idle.delete(sessionKey);
  }
}
