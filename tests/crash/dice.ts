import { seeded } from "../stress/random.ts";

/** The same seed gives the same series of draws. */
export class Dice {
  readonly #random: () => number;

  constructor(seed: string) {
    this.#random = seeded(seed);
  }

  /** A whole number, with both ends included. */
  between(least: number, most: number): number {
    return least + Math.floor(this.#random() * (most - least + 1));
  }

  oneIn(times: number): boolean {
    return this.between(1, times) === 1;
  }

  /** Deals every card once before any comes again, so that a short run has them all. */
  deck<Card>(cards: readonly Card[]): () => Card {
    const left: Card[] = [];
    return () => {
      if (left.length === 0) left.push(...cards);
      return left.splice(this.between(0, left.length - 1), 1)[0]!;
    };
  }
}
