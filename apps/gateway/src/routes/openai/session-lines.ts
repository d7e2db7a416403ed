import { exclusively } from "@switchyard/runtime";
import type { Store } from "@switchyard/store";

/** Takes a session's requests one at a time. The gateway would join them into one turn, with one answer for all. */
export class SessionLines {
  readonly #lastOf = new Map<string, Promise<unknown>>();
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  async inTurn<Result>(session: string, hungUp: AbortSignal, work: () => Promise<Result>): Promise<Result> {
    const store = this.#store;
    // While Postgres is away the work is refused, which must not wait for a lock.
    const begin = (): Promise<Result> =>
      store.problem() ? work() : exclusively(store.cluster, `completion:${session}`, hungUp, work);
    const turn = (this.#lastOf.get(session) ?? Promise.resolve()).then(begin, begin);
    this.#lastOf.set(session, turn);
    try {
      return await turn;
    } finally {
      if (this.#lastOf.get(session) === turn) this.#lastOf.delete(session);
    }
  }
}
