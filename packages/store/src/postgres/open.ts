import { randomBytes } from "node:crypto";
import { hostname } from "node:os";
import type pg from "pg";
import type { Database } from "../database.ts";
import { keepCopy } from "../sqlite/migrate.ts";
import { DatabaseClock, NOW } from "./clock.ts";
import { clientOptions, kyselyOver, openPool, placeOf } from "./connection.ts";
import { postgresDialect } from "./dialect.ts";
import { Membership } from "./membership.ts";
import { migrate } from "./migrate.ts";
import { Reader } from "./reader.ts";
import { ticketStatements } from "./tickets.ts";
import { explainOpening } from "./visit.ts";
import { Writer } from "./writer.ts";

/** A query that has had no answer for this many leases never will. */
const LEASES_PER_QUERY = 6;

export interface PostgresOptions {
  url: string;
  connections: number;
  leaseMs: number;
  /** Gets a copy of data in an older format before that is migrated. If the copy fails, nothing is. */
  backupsFolder?: string;
}

export async function openPostgres(given: PostgresOptions): Promise<Database & { now: () => number }> {
  const { url, connections, leaseMs, backupsFolder } = given;
  const beforeUpgrade = async (format: number): Promise<string | undefined> =>
    backupsFolder === undefined ? undefined : await keepCopyOf(url, backupsFolder, format);
  const nodeId = newNodeId();
  const options = { ...clientOptions(url, nodeId), query_timeout: leaseMs * LEASES_PER_QUERY };
  const clock = new DatabaseClock();
  const setUp = openPool(clientOptions(url, nodeId), 2);
  const lastSeq = await migrate(setUp, placeOf(url), beforeUpgrade)
    .then(() => readStart(setUp, clock))
    .catch((error: unknown) => Promise.reject(explainOpening(error, url)))
    .finally(() => setUp.end());

  let membership: Membership | undefined;
  const reader = new Reader(options, connections);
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
      db: kyselyOver((query) => reader.query(query)),
      afterCommit() {
        throw new Error("Only a transaction can change the store.");
      },
    },
    clusterOf(store) {
      membership = new Membership({ nodeId, leaseMs, store, options, clock, lastSeq });
      // Their connections may be just as dead, without having noticed.
      membership.signals.on("lost", () => {
        writer.disconnect();
        reader.disconnect();
      });
      return membership;
    },
    transaction: (body) => writer.transaction(body),
    problem: () => membership?.problem ?? writer.problem,
    async close() {
      await membership?.leave();
      await writer.close();
      await reader.close();
    },
  };
}

/** Short enough for a connection's name, of which the server keeps 63 characters. */
function newNodeId(): string {
  const machine = /^[\w-]{1,40}/.exec(hostname())?.[0] ?? "node";
  return `${machine}-${randomBytes(3).toString("hex")}`;
}

/** Sets the clock, and gives the number of the last event. */
async function readStart(pool: pg.Pool, clock: DatabaseClock): Promise<number> {
  const askedAt = performance.now();
  const { rows } = await pool.query(`select ${NOW} as now, coalesce(max(seq), 0) as seq from events`);
  clock.note(rows[0].now, askedAt);
  return rows[0].seq;
}

async function keepCopyOf(url: string, folder: string, format: number): Promise<string> {
  const { dumpPostgres } = await import("../transfer/dump.ts");
  const progress = { signal: new AbortController().signal, report: () => {} };
  return keepCopy(folder, format, (draft) => dumpPostgres(url, draft, progress));
}
