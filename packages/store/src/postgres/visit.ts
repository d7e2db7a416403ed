// One connection, for a command that is no node.
import { errorCode, errorMessage } from "@switchyard/protocol";
import pg from "pg";
import { StoreError, StoreUnreachableError } from "../database.ts";
import { clientOptions, placeOf } from "./connection.ts";

/** By SQLSTATE. Waiting mends none of these. */
const REMEDIES: Record<string, string> = {
  "28P01": "Check the user and password in store.url.",
  "28000": "Check the user in store.url, and that pg_hba.conf admits this machine.",
  "3D000": "Create it with `createdb`, or correct its name in store.url.",
  "42501": "Make the user in store.url the owner of the database.",
  "3F000": "Make the user in store.url the owner of the database.",
};

/** What `work` has not committed is rolled back. An abort fails the query under way. */
export async function visit<Result>(
  url: string,
  signal: AbortSignal,
  work: (client: pg.Client) => Promise<Result>,
): Promise<Result> {
  const client = new pg.Client(clientOptions(url, "command"));
  // Whoever uses the connection next gets the error.
  client.on("error", () => {});
  await client.connect().catch((error: unknown) => Promise.reject(explainOpening(error, url)));
  const end = (): void => void client.end().catch(() => {});
  signal.addEventListener("abort", end);
  try {
    signal.throwIfAborted();
    return await work(client);
  } finally {
    signal.removeEventListener("abort", end);
    end();
  }
}

export function explainOpening(error: unknown, url: string): StoreError {
  if (error instanceof StoreError) return error;
  const cause = `${placeOf(url)} cannot be opened: ${errorMessage(error) || errorCode(error)}.`;
  const remedy = /password|sasl/i.test(cause) ? REMEDIES["28P01"] : REMEDIES[errorCode(error) ?? ""];
  if (remedy) return new StoreError(`${cause} ${remedy}`);
  if (/ssl|certificate/i.test(cause)) return new StoreError(`${cause} Check sslmode and sslrootcert in store.url.`);
  return new StoreUnreachableError(`${cause} Check that Postgres runs, and the host and port in store.url.`);
}
