import type { Fault } from "../platform.ts";
import { eventually, gate } from "../support.ts";
import type { Args } from "./web-api.ts";
import type { Fields } from "./workspace.ts";

export interface Call {
  method: string;
  args: Args;
}

export type Effect =
  /** HTTP 200 with `ok: false`. */
  | { refuse: Fields }
  | { status: number; retryAfter?: number }
  /** The call takes effect. Its response is cut off, or withheld until the fault is lifted. */
  | { lose: "cut" | "withhold" };

/** Says what becomes of a call, or nothing to let it pass. `strikes` counts the calls that it has met before. */
export type Rule = (call: Call, strikes: number) => Effect | undefined;

export type CountedFault = Fault & { strikes(): number };

export class Faults {
  readonly #active = new Set<{ rule: Rule; strikes: number; lifted: Promise<void> }>();

  add(rule: Rule): CountedFault {
    const { opened, open } = gate();
    const fault = { rule, strikes: 0, lifted: opened };
    this.#active.add(fault);
    return {
      strikes: () => fault.strikes,
      async struck() {
        await eventually("a call to Slack to meet the fault", () => fault.strikes);
      },
      lift: () => {
        this.#active.delete(fault);
        open();
      },
    };
  }

  meet(call: Call): { effect: Effect; lifted: Promise<void> } | undefined {
    for (const fault of this.#active) {
      const effect = fault.rule(call, fault.strikes);
      if (!effect) continue;
      fault.strikes++;
      return { effect, lifted: fault.lifted };
    }
    return undefined;
  }
}
