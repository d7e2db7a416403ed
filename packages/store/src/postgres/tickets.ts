// A ready lane's job in Graphile Worker. It only says where to look: our own row decides, so a ticket that is stale or
// comes twice does no harm.
import pg from "pg";
import type { Signal } from "../database.ts";
import type { ReadyJob } from "../queue/jobs.ts";

/** A claim takes milliseconds, so a ticket that is held for this long has been lost. */
const STUCK = "interval '2 seconds'";

const MAX_PRIORITY = 32_767;
const LAST_DATE = Date.UTC(9999, 0);

export const TICKET_SCHEMA = "graphile_worker";
export const TICKET_TASK = "lane";

const TASKS = `${TICKET_SCHEMA}._private_tasks`;
/**
 * Each `add_jobs` draws a 32-bit id for its task, and throws it away since the task exists. At the sequence's end every
 * commit that makes a job ready would fail, so the unused ids are given back.
 */
const REWIND_TASK_IDS = `select setval(pg_get_serial_sequence('${TASKS}', 'id'), max(id)) from ${TASKS}`;

export interface Ticket {
  jobId: number;
  pool: string;
  /** When the job became ready. */
  since: number;
}

/** Statements that give each lane the ticket that these signals leave it with. */
export function ticketStatements(signals: Signal[], now: number): string[] {
  const lanes = new Map<string, ReadyJob | undefined>();
  for (const [name, job] of signals) {
    if (name === "jobReady") lanes.set(job.lane, job);
    if (name === "jobRemoved" && job.state === "ready") lanes.set(job.lane, undefined);
  }
  const statements: string[] = [];
  const specs: object[] = [];
  for (const [lane, job] of lanes) {
    if (job) specs.push(specOf(job, now, specs.length));
    else statements.push(`select from ${TICKET_SCHEMA}.remove_job(${pg.escapeLiteral(keyOf(lane))})`);
  }
  if (specs.length === 0) return statements;
  const records = `json_populate_recordset(null::${TICKET_SCHEMA}.job_spec, ${pg.escapeLiteral(JSON.stringify(specs))})`;
  return [...statements, `select from ${TICKET_SCHEMA}.add_jobs(array(select spec from ${records} spec))`];
}

/** Frees unused task ids and the tickets that a dead node had taken, and gives the ready jobs that have no ticket. */
export async function repairTickets(pool: pg.Pool): Promise<number[]> {
  await pool.query(`
    ${REWIND_TASK_IDS};
    select from ${TICKET_SCHEMA}.force_unlock_workers(
      array(select distinct locked_by from ${TICKET_SCHEMA}.jobs where locked_at < now() - ${STUCK}));
    select from ${TICKET_SCHEMA}.complete_jobs(
      array(select id from ${TICKET_SCHEMA}.jobs where attempts >= max_attempts and locked_at is null))`);
  const { rows } = await pool.query<{ id: number }>(`select id from jobs where state = 'ready'
    and not exists (select from ${TICKET_SCHEMA}.jobs ticket where ticket.key = jobs.lane collate "default")
    order by id limit 1000`);
  return rows.map(({ id }) => id);
}

function specOf({ id, lane, pool, priority, dueAt, since }: ReadyJob, now: number, place: number): object {
  const ticket: Ticket = { jobId: id, pool, since: since ?? now };
  // The microseconds keep the order of jobs that became ready together.
  const microseconds = String(Math.min(place, 999)).padStart(3, "0");
  const runAt = new Date(Math.min(Math.max(dueAt, ticket.since - 1), LAST_DATE))
    .toISOString()
    .replace("Z", `${microseconds}Z`);
  return {
    identifier: TICKET_TASK,
    payload: ticket,
    job_key: keyOf(lane),
    run_at: runAt,
    priority: Math.max(-MAX_PRIORITY, Math.min(MAX_PRIORITY, -priority)),
    flags: [pool],
  };
}

/** As the lane's own row spells it. */
function keyOf(lane: string): string {
  return Buffer.from(lane).toString().replaceAll("\0", "\uFFFD");
}
