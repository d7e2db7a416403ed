import type { Store } from "@switchyard/store";
import { LocalLines } from "./local-lines.ts";

/** Does the work of one name one piece at a time, in this process and across the cluster. */
export class Lines {
  readonly #store: Store;
  readonly #local = new LocalLines();

  constructor(store: Store) {
    this.#store = store;
  }

  /** `signal` ends the wait for another node. */
  inTurn<Result>(name: string, signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
    return this.#local.inTurn(name, () => this.#amongNodes(name, signal, work));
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
