import type { Store } from "@switchyard/store";

/** Does the work of one name one piece at a time, in this process and across the cluster. */
export class Lines {
  readonly #store: Store;
  readonly #lastOf = new Map<string, Promise<unknown>>();

  constructor(store: Store) {
    this.#store = store;
  }

  /** `signal` ends the wait for another node. */
  async inTurn<Result>(name: string, signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
    const begin = (): Promise<Result> => this.#amongNodes(name, signal, work);
    const turn = (this.#lastOf.get(name) ?? Promise.resolve()).then(begin, begin);
    this.#lastOf.set(name, turn);
    try {
      return await turn;
    } finally {
      if (this.#lastOf.get(name) === turn) this.#lastOf.delete(name);
    }
  }

  async #amongNodes<Result>(name: string, signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
    const { cluster } = this.#store;
    // While Postgres is away, work is to be refused and not kept waiting for a lock.
    if (!cluster || this.#store.problem()) return work();
    const done = new AbortController();
    let outcome: { result: Result } | undefined;
    await cluster.holding(name, AbortSignal.any([signal, done.signal]), async () => {
      outcome = { result: await work() };
      done.abort();
    });
    if (!outcome) throw signal.reason;
    return outcome.result;
  }
}
