// The table of members, as a node's session keeps it.
import type { NodeReport } from "@switchyard/protocol";
import type { ClusterNode } from "../cluster.ts";
import { NOW } from "./clock.ts";
import { applicationName } from "./connection.ts";
import { lockKeyOfColumn } from "./lock-keys.ts";
import type { Session } from "./session.ts";

const STARTED = "extract(epoch from pg_postmaster_start_time()) * 1000";

export interface Roll {
  /** The database's. */
  now: number;
  lastSeq: number;
  members: ClusterNode[];
  gone: ClusterNode[];
}

export async function enrol(session: Session, nodeId: string, report: NodeReport): Promise<void> {
  await session.query({
    text: `insert into nodes (id, joined_at, seen_at, report) values ($1, ${NOW}, ${NOW}, $2)
      on conflict (id) do update set seen_at = excluded.seen_at, report = excluded.report`,
    values: [nodeId, JSON.stringify(report)],
  });
}

/**
 * Shows that this node lives, and looks at the others. One is gone when it has let go of its lock, or has been silent
 * for a lease. A restart of the server frees every lock, so after one all have a lease's time to come back.
 */
export async function callRoll(session: Session, nodeId: string, report: NodeReport, leaseMs: number): Promise<Roll> {
  const { rowCount } = await session.query({
    name: "beat",
    text: `update nodes set seen_at = ${NOW}, report = $2 where id = $1`,
    values: [nodeId, JSON.stringify(report)],
  });
  if (rowCount === 0) throw new Error("the other gateways have given this one up");
  const { rows } = await session.query({
    name: "roll",
    text: `select id, joined_at, seen_at, report, ${NOW} as now, (select coalesce(max(seq), 0) from events) as last_seq,
      case when id = $1 then false
        when greatest(seen_at, ${STARTED}) + $2 < ${NOW} then true
        when seen_at > ${STARTED} then pg_try_advisory_xact_lock_shared(${lockKeyOfColumn("id")})
        else false end as is_gone
      from nodes order by joined_at, id`,
    values: [nodeId, leaseMs],
  });
  const roll: Roll = { now: rows[0].now, lastSeq: rows[0].last_seq, members: [], gone: [] };
  for (const row of rows) {
    const node = { id: row.id, joinedAt: row.joined_at, seenAt: row.seen_at, report: JSON.parse(row.report) };
    (row.is_gone ? roll.gone : roll.members).push(node);
  }
  return roll;
}

/** A node that is paused or cut off still has connections, and they hold its locks. */
export async function cutOff(session: Session, nodeId: string): Promise<void> {
  await session.query({
    text: `select pg_terminate_backend(pid) from pg_stat_activity
      where application_name = $1 and usename = current_user and datname = current_database()`,
    values: [applicationName(nodeId)],
  });
}
