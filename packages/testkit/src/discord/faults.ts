// What a test can make go wrong with a REST call.
import type { Fault } from "../platform.ts";
import { eventually, gate } from "../support.ts";
import type { Answer, DiscordCall } from "./wire.ts";

/** An answer replaces the call. After `cut` and `withhold`, the call takes effect, and only its response is lost. */
export type DiscordEffect = Answer | "cut" | "withhold";

export class DiscordFault implements Fault {
  strikes = 0;
  readonly #effectOn: (call: DiscordCall) => DiscordEffect | undefined;
  readonly #times: number;
  readonly #lifted = gate();
  #isLifted = false;

  constructor(effectOn: (call: DiscordCall) => DiscordEffect | undefined, times: number) {
    this.#effectOn = effectOn;
    this.#times = times;
  }

  get lifted(): Promise<void> {
    return this.#lifted.opened;
  }

  async struck(): Promise<void> {
    await eventually("a call to Discord to meet its fault", () => this.strikes > 0);
  }

  lift(): void {
    this.#isLifted = true;
    this.#lifted.open();
  }

  strike(call: DiscordCall): DiscordEffect | undefined {
    const effect = this.#isLifted || this.strikes >= this.#times ? undefined : this.#effectOn(call);
    if (effect !== undefined) this.strikes += 1;
    return effect;
  }
}
