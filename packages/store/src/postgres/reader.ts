// One node's connections for reading.
import type pg from "pg";
import { openPool } from "./connection.ts";

export class Reader {
  readonly #options: pg.ClientConfig;
  readonly #size: number;
  readonly #inUse = new Set<pg.PoolClient>();
  #pool: pg.Pool;

  constructor(options: pg.ClientConfig, size: number) {
    this.#options = { ...options, options: "-c default_transaction_read_only=on" };
    this.#size = size;
    this.#pool = this.#open();
  }

  query(query: string | pg.QueryConfig): Promise<pg.QueryResult> {
    return this.#pool.query(query);
  }

  /** Fails the reads under way. The next ones connect anew. */
  disconnect(): void {
    const old = this.#pool;
    this.#pool = this.#open();
    for (const client of this.#inUse) client.end().catch(() => {});
    old.end().catch(() => {});
  }

  close(): Promise<void> {
    return this.#pool.end();
  }

  #open(): pg.Pool {
    return openPool(this.#options, this.#size)
      .on("acquire", (client) => this.#inUse.add(client))
      .on("release", (_error, client) => this.#inUse.delete(client));
  }
}
