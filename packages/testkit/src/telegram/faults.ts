// What a test can make go wrong with a call.
import type { Fault } from "../platform.ts";
import { eventually, gate } from "../support.ts";
import type { ApiError, Params } from "./wire.ts";

export type FaultEffect =
  /** The call has no effect, and gets this error. */
  | { kind: "refuse"; error: ApiError }
  /** The call has no effect and no answer, until the fault is lifted. */
  | { kind: "hang" }
  /** The call takes effect, and its answer waits until the fault is lifted. */
  | { kind: "withhold" }
  /** The call takes effect, and the connection is then cut. */
  | { kind: "drop" };

export interface FaultOptions {
  /** How many calls it strikes. Default 1; `Infinity` lasts until it is lifted. */
  times?: number;
  /** Narrows it to some calls of the method. */
  when?: (params: Params) => boolean;
}

export class TelegramFault {
  readonly effect: FaultEffect;
  readonly #method: string;
  readonly #options: FaultOptions;
  readonly #lifted = gate();
  #isLifted = false;
  #strikes = 0;

  constructor(method: string, effect: FaultEffect, options: FaultOptions) {
    this.#method = method;
    this.effect = effect;
    this.#options = options;
  }

  get lifted(): Promise<void> {
    return this.#lifted.opened;
  }

  get hasStruck(): boolean {
    return this.#strikes > 0;
  }

  /** Waits until a call has met the fault. */
  async struck(): Promise<void> {
    await eventually(`a call of ${this.#method} to ${this.effect.kind}`, () => this.hasStruck);
  }

  /** Ends the fault, and lets the calls that it holds go on. */
  lift(): void {
    this.#isLifted = true;
    this.#lifted.open();
  }

  /** Whether the fault applies to this call. If so, that counts as one of its times. */
  strikes(method: string, params: Params): boolean {
    const { times = 1, when } = this.#options;
    if (this.#isLifted || this.#strikes >= times || method !== this.#method || when?.(params) === false) return false;
    this.#strikes += 1;
    return true;
  }
}

/** Faults on several methods, as one. */
export function anyOf(faults: TelegramFault[]): Fault {
  return {
    async struck() {
      await eventually("a call to meet the fault", () => faults.some((fault) => fault.hasStruck));
    },
    lift() {
      for (const fault of faults) fault.lift();
    },
  };
}
