import { randomBytes } from "node:crypto";
import { hostname } from "node:os";
import { errorCode, errorMessage } from "@switchyard/protocol";
import type { Kysely } from "kysely";
import type pg from "pg";
import { type Database, StoreError, StoreUnreachableError } from "../database.ts";
import type { Schema } from "../schema.ts";
import { DatabaseClock, NOW } from "./clock.ts";
import { clientOptions, kyselyOver, openPool, placeOf } from "./connection.ts";
import { postgresDialect } from "./dialect.ts";
import { Membership } from "./membership.ts";
import { migrate } from "./migrate.ts";
import { ticketStatements } from "./tickets.ts";
import { Writer } from "./writer.ts";

/** A query that has had no answer for this many leases never will. */
const LEASES_PER_QUERY = 6;

/** By SQLSTATE. Waiting mends none of these. */
const REMEDIES: Record<string, string> = {
  "28P01": "Check the user and password in store.url.",
  "28000": "Check the user in store.url, and that pg_hba.conf admits this machine.",
  "3D000": "Create it with `createdb`, or correct its name in store.url.",
  "42501": "Make the user in store.url the owner of the database.",
  "3F000": "Make the user in store.url the owner of the database.",
};

export interface PostgresOptions {
  url: string;
  connections: number;
  leaseMs: number;
  /** Runs before data in an older format is migrated. If it fails, nothing is. */
  beforeUpgrade?: (db: Kysely<Schema>, applied: string[]) => Promise<void>;
}

export async function openPostgres(given: PostgresOptions): Promise<Database & { now: () => number }> {
  const { url, connections, leaseMs, beforeUpgrade = () => Promise.resolve() } = given;
  // The server keeps 63 characters of a connection's name.
  const nodeId = `${
    hostname()
      .replace(/[^\w-].*/, "")
      .slice(0, 40) || "node"
  }-${randomBytes(3).toString("hex")}`;
  const options = { ...clientOptions(url, nodeId), query_timeout: leaseMs * LEASES_PER_QUERY };
  const clock = new DatabaseClock();
  const setUp = openPool(clientOptions(url, nodeId), 2);
  const lastSeq = await migrate(setUp, placeOf(url), beforeUpgrade)
    .then(() => readStart(setUp, clock))
    .catch((error: unknown) => Promise.reject(explain(error, url)))
    .finally(() => setUp.end());

  let membership: Membership | undefined;
  const pool = openPool({ ...options, options: "-c default_transaction_read_only=on" }, connections);
  const writer = new Writer({
    options,
    clock,
    silenceMs: Math.ceil(leaseMs / 2),
    member: () => (membership?.hasJoined ? nodeId : undefined),
    publish: (signals) => [
      ...ticketStatements(signals, clock.now()),
      ...(membership?.exchange.statementsFor(signals) ?? []),
    ],
  });
  return {
    dialect: postgresDialect,
    now: clock.now,
    reader: {
      db: kyselyOver((query) => pool.query(query)),
      afterCommit() {
        throw new Error("Only a transaction can change the store.");
      },
    },
    clusterOf(store) {
      membership = new Membership({ nodeId, leaseMs, store, options, clock, lastSeq });
      // Its connection may be just as dead, without having noticed.
      membership.signals.on("lost", () => writer.disconnect());
      return membership;
    },
    transaction: (body) => writer.transaction(body),
    problem: () => membership?.problem ?? writer.problem,
    async close() {
      await membership?.leave();
      await writer.close();
      await pool.end();
    },
  };
}

/** Sets the clock, and gives the number of the last event. */
async function readStart(pool: pg.Pool, clock: DatabaseClock): Promise<number> {
  const askedAt = performance.now();
  const { rows } = await pool.query(`select ${NOW} as now, coalesce(max(seq), 0) as seq from events`);
  clock.note(rows[0].now, askedAt);
  return rows[0].seq;
}

function explain(error: unknown, url: string): StoreError {
  if (error instanceof StoreError) return error;
  const cause = `${placeOf(url)} cannot be opened: ${errorMessage(error) || errorCode(error)}.`;
  const remedy = /password|sasl/i.test(cause) ? REMEDIES["28P01"] : REMEDIES[errorCode(error) ?? ""];
  if (remedy) return new StoreError(`${cause} ${remedy}`);
  if (/ssl|certificate/i.test(cause)) return new StoreError(`${cause} Check sslmode and sslrootcert in store.url.`);
  return new StoreUnreachableError(`${cause} Check that Postgres runs, and the host and port in store.url.`);
}
