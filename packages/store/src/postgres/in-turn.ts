import type pg from "pg";

export type Send = (query: string | pg.QueryConfig) => Promise<pg.QueryResult>;

/** A client takes one query at a time. */
export function inTurn(client: pg.Client): Send {
  let last: Promise<unknown> = Promise.resolve();
  return (query) => {
    const result = last.then(() => client.query(query));
    last = result.catch(() => {});
    return result;
  };
}
