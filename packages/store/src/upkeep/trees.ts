// A tree of runs goes as a whole, with all that hangs on it. What it cost and what it said in a conversation stay.
import type { Kysely, Selectable } from "kysely";
import { sql } from "kysely";
import type { Schema } from "../schema.ts";
import type { Allowance, Origin } from "../tables/run-terms.ts";
import { idsOf, removeSessions } from "./removals.ts";
import { chunksOf, type Remover, selectIn } from "./remover.ts";

export interface Member {
  id: string;
  rootId: string;
  sessionKey: string;
  endedAt: number | null;
  origin: Origin;
  /** The ledgers that it draws on. */
  scopes: string[];
}

/** Every time zone's day begins on one. */
const QUARTER_HOUR_MS = 15 * 60 * 1000;
const SUMMED = ["calls", "input_tokens", "output_tokens", "cache_read_tokens", "cache_write_tokens"] as const;
const SUMS = {
  ...Object.fromEntries(SUMMED.map((name) => [name, sql.raw<number>(`usage_totals.${name} + excluded.${name}`)])),
  usd: sql<number | null>`coalesce(usage_totals.usd + excluded.usd, usage_totals.usd, excluded.usd)`,
};

const TASK_SESSION = /^agent:[^:]+:(subagent|recall|relay|step|cron|hook|card|workflow|goal|round|team):/;
/** A request to the HTTP API that names no user. */
const ONE_OFF_SESSION = /^agent:[^:]+:admin:direct:api-[\da-f-]{36}$/;

/** False of a session that was made for one piece of work, and that nobody can write to again. */
export function isConversation(key: string, parentKey: string | null): boolean {
  return parentKey === null && !TASK_SESSION.test(key) && !ONE_OFF_SESSION.test(key);
}

export function scopesIn(allowances: string): string[] {
  return (JSON.parse(allowances) as Allowance[]).map(({ scope }) => scope);
}

export async function membersOf(db: Kysely<Schema>, rootIds: readonly string[]): Promise<Member[]> {
  const runs = db
    .selectFrom("runs")
    .select(["id", "root_id as rootId", "session_key as sessionKey", "ended_at as endedAt", "origin", "allowances"]);
  const rows = await selectIn(rootIds, (chunk) => runs.where("root_id", "in", chunk));
  return rows.map(({ origin, allowances, ...run }) => ({
    ...run,
    origin: JSON.parse(origin) as Origin,
    scopes: scopesIn(allowances),
  }));
}

/** `members` are all the runs of some trees. */
export async function removeTrees(remover: Remover, members: readonly Member[]): Promise<void> {
  const ids = idsOf(members);
  const rootIds = [...new Set(members.map(({ rootId }) => rootId))];
  await remover.remove("runs", "id", ids);
  for (const table of ["approvals", "begun_calls", "deferred_calls", "run_inputs", "reservations"] as const) {
    await remover.remove(table, "run_id", ids);
  }
  for (const table of ["goals", "workflows", "workflow_units"] as const) await remover.remove(table, "run_id", ids);
  await remover.removeMarks("retries", ids);
  const scopes = new Set(members.flatMap((member) => member.scopes));
  await remover.remove("spending", "scope", scopes);
  await remover.removeMarks("budget-refusals", scopes);
  await foldModelCalls(remover, rootIds);
  await removeSpentSessions(remover, new Set(members.map(({ sessionKey }) => sessionKey)));
  await signMessages(remover, members);
}

async function removeSpentSessions(remover: Remover, keys: Set<string>): Promise<void> {
  const withoutRuns = remover.db
    .selectFrom("sessions")
    .select(["key", "parent_key"])
    .where((eb) => eb.not(eb.exists(eb.selectFrom("runs").select("id").whereRef("session_key", "=", "sessions.key"))));
  const sessions = await selectIn(keys, (chunk) => withoutRuns.where("key", "in", chunk));
  const spent = sessions.filter(({ key, parent_key }) => !isConversation(key, parent_key));
  await removeSessions(
    remover,
    spent.map(({ key }) => key),
  );
}

/** Searching and erasing ask a message's run whose it is. From now on the message itself must say. */
async function signMessages({ db }: Remover, members: readonly Member[]): Promise<void> {
  const voices = new Map<string, { audience: string; sender: string; runIds: string[] }>();
  for (const { id, origin } of members) {
    const audience = JSON.stringify(origin.audience);
    const sender = `${origin.address.channel}:${origin.sender.id}`;
    const voice = voices.get(sender + audience) ?? { audience, sender, runIds: [] };
    voice.runIds.push(id);
    voices.set(sender + audience, voice);
  }
  for (const { runIds, ...signature } of voices.values()) {
    await selectIn(runIds, (chunk) => db.updateTable("messages").set(signature).where("run_id", "in", chunk));
  }
}

async function foldModelCalls(remover: Remover, rootIds: readonly string[]): Promise<void> {
  const { db } = remover;
  const calls = await selectIn(rootIds, (chunk) =>
    db.deleteFrom("model_calls").where("root_id", "in", chunk).returningAll(),
  );
  remover.count("model_calls", calls.length);

  const totals = new Map<string, Selectable<Schema["usage_totals"]>>();
  for (const { id: _id, run_id: _run, root_id: _root, origin_key: _origin, ...call } of calls) {
    const row = { ...call, at: call.at - (call.at % QUARTER_HOUR_MS), calls: 1 };
    const key = JSON.stringify([row.at, row.agent_id, row.model]);
    const earlier = totals.get(key);
    for (const name of SUMMED) row[name] += earlier?.[name] ?? 0;
    if (earlier && earlier.usd !== null) row.usd = (row.usd ?? 0) + earlier.usd;
    totals.set(key, row);
  }
  for (const rows of chunksOf(totals.values())) {
    await db
      .insertInto("usage_totals")
      .values(rows)
      .onConflict((conflict) => conflict.columns(["at", "agent_id", "model"]).doUpdateSet(SUMS))
      .execute();
  }
}
