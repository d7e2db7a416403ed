// Looks at a database without creating, migrating or changing anything. Gateways may be using it meanwhile.
import type pg from "pg";
import type { ClusterNode } from "../cluster.ts";
import { STORE_ID_MARK } from "../identity.ts";
import { CURRENT_FORMAT } from "../sqlite/format.ts";
import type { StoreSummary } from "../sqlite/inspect.ts";
import { applicationName, kyselyOver, placeOf } from "./connection.ts";
import { appliedMigrations, liveNodeIds } from "./migrate.ts";
import { explainOpening, visit } from "./visit.ts";

export interface PostgresServer {
  version: string;
  majorVersion: number;
  fsync: string;
  synchronousCommit: string;
  isReadOnly: boolean;
  /** Without those that are reserved. */
  maxConnections: number;
  /** By other programs, and to other databases. */
  otherConnections: number;
}

export interface PostgresFacts {
  server: PostgresServer;
  format: "none" | "older" | "current";
  storeId: string | undefined;
  nodes: Pick<ClusterNode, "id" | "report">[];
  /** Only of the current format. */
  summary: StoreSummary | undefined;
}

/** Throws a StoreError, which holds its remedy. */
export function inspectPostgres(url: string, timeoutMs: number): Promise<PostgresFacts> {
  return visit(url, AbortSignal.timeout(timeoutMs), async (client): Promise<PostgresFacts> => {
    const server = await readServer(client);
    const db = kyselyOver((query) => client.query(query));
    const applied = (await appliedMigrations(db, placeOf(url))).length;
    if (applied === 0) return { server, format: "none", storeId: undefined, nodes: [], summary: undefined };
    const { scope, key } = STORE_ID_MARK;
    const mark = await client.query("select value from marks where scope = $1 and key = $2", [scope, key]);
    const live = await liveNodeIds(client);
    const nodes = await client.query("select id, report from nodes where id = any($1) order by joined_at, id", [live]);
    const isCurrent = applied === CURRENT_FORMAT;
    return {
      server,
      format: isCurrent ? "current" : "older",
      storeId: mark.rows[0]?.value,
      nodes: nodes.rows.map(({ id, report }) => ({ id, report: JSON.parse(report) })),
      summary: isCurrent ? await summarise(client) : undefined,
    };
  }).catch((error: unknown) => Promise.reject(explainOpening(error, url)));
}

async function readServer(client: pg.Client): Promise<PostgresServer> {
  const { rows } = await client.query(
    `select split_part(current_setting('server_version'), ' ', 1) as version,
      current_setting('server_version_num')::int / 10000 as "majorVersion",
      current_setting('fsync') as fsync, current_setting('synchronous_commit') as "synchronousCommit",
      current_setting('transaction_read_only')::boolean as "isReadOnly",
      current_setting('max_connections')::int - current_setting('superuser_reserved_connections')::int
        as "maxConnections",
      (select count(*) from pg_stat_activity where datname is not null and usename is not null
        and not (datname = current_database() and starts_with(application_name, $1))) as "otherConnections"`,
    [applicationName("")],
  );
  return rows[0];
}

async function summarise(client: pg.Client): Promise<StoreSummary> {
  const counts = await client.query(`select (select count(*) from jobs where state = 'dead') as "setAsideJobs",
    (select count(*) from outbox where status in ('failed', 'in_doubt')) as undelivered`);
  const paired = await client.query(`select channel, account_id as "accountId", sender_id as "senderId",
    is_owner = 1 as "isOwner" from paired_senders`);
  return { ...counts.rows[0], paired: paired.rows };
}
