// Decides which calls go wrong, and how.
import type { ScriptedReply } from "@switchyard/testkit";
import { Dice } from "./dice.ts";
import type { Tally } from "./tally.ts";
import { CHANNELS, type Channel, dropConnection, SEND_FAULTS, type SendFault } from "./taps.ts";
import type { World } from "./world.ts";

const SENDS_PER_FAULT = 7;
const MODEL_CALLS_PER_FAULT = 15;
const DROP = "dropped connection";
const PLATFORM_FAULTS = [...SEND_FAULTS, DROP] as const;

const MODEL_FAULTS = {
  "server error": { error: { status: 500 } },
  "rate limit": { error: { status: 429, headers: { "retry-after": "1" } } },
  "cut stream": { interrupt: "cut" },
  "reset stream": { interrupt: "reset" },
  stall: { interrupt: "stall" },
} satisfies Record<string, ScriptedReply>;

type ModelFault = keyof typeof MODEL_FAULTS;

export const FAULTS = [
  ...CHANNELS.flatMap((channel) => PLATFORM_FAULTS.map((fault) => `${channel} ${fault}`)),
  ...Object.keys(MODEL_FAULTS).map((fault) => `model ${fault}`),
];

export class Faults {
  readonly #world: World;
  readonly #tally: Tally;
  readonly #dice: Dice;
  readonly #platformDecks: Map<Channel, () => (typeof PLATFORM_FAULTS)[number]>;
  readonly #modelDeck: () => ModelFault;

  constructor(world: World, seed: string, tally: Tally) {
    this.#world = world;
    this.#tally = tally;
    this.#dice = new Dice(`${seed} faults`);
    this.#platformDecks = new Map(CHANNELS.map((channel) => [channel, this.#dice.deck(PLATFORM_FAULTS)]));
    this.#modelDeck = this.#dice.deck(Object.keys(MODEL_FAULTS) as ModelFault[]);
  }

  forSend(channel: Channel): SendFault | undefined {
    if (!this.#dice.oneIn(SENDS_PER_FAULT)) return undefined;
    const fault = this.#platformDecks.get(channel)!();
    this.#tally.add(`${channel} ${fault}`);
    if (fault !== DROP) return fault;
    dropConnection(this.#world, channel);
    return undefined;
  }

  /** To lay over the reply. */
  forModelCall(): ScriptedReply | undefined {
    if (!this.#dice.oneIn(MODEL_CALLS_PER_FAULT)) return undefined;
    const fault = this.#modelDeck();
    this.#tally.add(`model ${fault}`);
    return MODEL_FAULTS[fault];
  }
}
