import { hashKey, type QueryClient, type QueryKey } from "@tanstack/react-query";

const DELAY_MS = 200;

/** Turns a flood of events into few requests: each query has at most one refetch waiting, and one under way. */
export class Refresher {
  readonly #queries: QueryClient;
  readonly #waiting = new Set<string>();

  constructor(queries: QueryClient) {
    this.#queries = queries;
  }

  /** A query that takes many requests to refetch waits that much longer. */
  request(queryKey: QueryKey, requests = 1): void {
    const hash = hashKey(queryKey);
    if (this.#waiting.has(hash)) return;
    this.#waiting.add(hash);
    setTimeout(() => {
      this.#waiting.delete(hash);
      // A reply already on its way may be older than the event.
      if (this.#queries.isFetching({ queryKey, exact: true }) > 0) this.request(queryKey, requests);
      else void this.#queries.invalidateQueries({ queryKey, exact: true });
    }, DELAY_MS * requests);
  }
}
