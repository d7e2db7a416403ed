/** How often each thing has happened. */
export class Tally {
  readonly #counts = new Map<string, number>();

  add(name: string, count = 1): void {
    this.#counts.set(name, this.of(name) + count);
  }

  of(name: string): number {
    return this.#counts.get(name) ?? 0;
  }

  get names(): string[] {
    return [...this.#counts.keys()].sort();
  }

  get total(): number {
    return [...this.#counts.values()].reduce((sum, count) => sum + count, 0);
  }

  toString(): string {
    return `${this.total} (${this.names.map((name) => `${name} ${this.of(name)}`).join(", ")})`;
  }
}
