// A map whose keys are known at once, and whose values are made when they are first asked for.

export class LazyMap<Seed, Value> implements ReadonlyMap<string, Value> {
  readonly #seeds: ReadonlyMap<string, Seed>;
  readonly #make: (seed: Seed) => Value;
  readonly #made = new Map<string, Value>();

  constructor(seeds: ReadonlyMap<string, Seed>, make: (seed: Seed) => Value) {
    this.#seeds = seeds;
    this.#make = make;
  }

  get size(): number {
    return this.#seeds.size;
  }

  has(key: string): boolean {
    return this.#seeds.has(key);
  }

  get(key: string): Value | undefined {
    const seed = this.#seeds.get(key);
    return seed === undefined ? undefined : this.#valueAt(key, seed);
  }

  keys(): MapIterator<string> {
    return this.#seeds.keys();
  }

  *values(): MapIterator<Value> {
    for (const [key, seed] of this.#seeds) yield this.#valueAt(key, seed);
  }

  *entries(): MapIterator<[string, Value]> {
    for (const [key, seed] of this.#seeds) yield [key, this.#valueAt(key, seed)];
  }

  [Symbol.iterator](): MapIterator<[string, Value]> {
    return this.entries();
  }

  forEach(visit: (value: Value, key: string, map: this) => void): void {
    for (const [key, value] of this) visit(value, key, this);
  }

  #valueAt(key: string, seed: Seed): Value {
    const value = this.#made.get(key) ?? this.#make(seed);
    this.#made.set(key, value);
    return value;
  }
}
