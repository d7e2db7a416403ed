// Which trees of runs can go.
import { LIVE_STATUSES } from "@switchyard/protocol";
import type { Kysely } from "kysely";
import type { Schema } from "../schema.ts";
import type { Allowance } from "../tables/run-terms.ts";
import { OPEN_CARDS } from "./prune-projects.ts";
import { idsOf } from "./removals.ts";
import { selectIn } from "./remover.ts";
import { earliest, oldestKept, PAGE, type Step, surplusOf, UNFINISHED_JOBS } from "./step.ts";
import { isConversation, type Member, membersOf, removeTrees, scopesIn } from "./trees.ts";

type Db = Kysely<Schema>;
/** Gives those of the runs that something still needs. */
type Need = (db: Db, members: Member[]) => Promise<Member[]>;

export const UNDELIVERED = ["pending", "sending", "failed", "in_doubt"] as const;

export const pruneRuns: Step = async ({ remover, limits, now, after }) => {
  const { db } = remover;
  const before = earliest(limits.runs, now);
  const runs = db.selectFrom("runs").select(["id", "parent_id", "created_at as at", "ended_at"]);
  const edge = await oldestKept(db.selectFrom("runs").select(["id", "ended_at"]).orderBy("id", "desc"), limits.runs);
  const page = await runs.where("id", ">", after).orderBy("id").limit(PAGE).execute();
  const { rows, next } = surplusOf(page, { before, keptFrom: edge?.id });

  // A long piece of work has an old id when it ends, and its result must not go the moment that it is there.
  const endedBy = edge ? Math.max(before, edge.ended_at ?? now) : before;
  const isFresh: Need = async (_, members) => members.filter(({ endedAt }) => endedAt === null || endedAt > endedBy);

  let members = await membersOf(db, idsOf(rows.filter((run) => run.parent_id === null)));
  for (const need of [isFresh, isOfProject, isLastTurn, isUnderWay, sharesOpenBudget]) {
    if (members.length === 0) break;
    const kept = new Set((await need(db, members)).map(({ rootId }) => rootId));
    members = members.filter(({ rootId }) => !kept.has(rootId));
  }
  await removeTrees(remover, members);
  return next;
};

/** A card, a team and a round keep their runs for as long as they are kept themselves. */
const isOfProject: Need = async (db, members) => {
  const kept: Member[] = [];
  for (const kind of ["card", "team", "round"] as const) {
    const own = members.filter(({ origin }) => origin.source?.kind === kind);
    const idOf = ({ origin }: Member): number => Number(origin.source?.id);
    const projects = db.selectFrom(`${kind}s`).select("id");
    const found = new Set(idsOf(await selectIn(new Set(own.map(idOf)), (ids) => projects.where("id", "in", ids))));
    kept.push(...own.filter((member) => found.has(idOf(member))));
  }
  return kept;
};

/** Schedules and heartbeats learn from a conversation's last turn where it is, and with whom. */
const isLastTurn: Need = async (db, members) => {
  const lastTurns = db
    .selectFrom("runs")
    .innerJoin("sessions", "sessions.key", "runs.session_key")
    .select(["runs.id", "sessions.key", "sessions.parent_key"])
    .where("runs.kind", "=", "turn")
    .where((eb) => {
      const later = eb
        .selectFrom("runs as later")
        .select("later.id")
        .whereRef("later.session_key", "=", "runs.session_key")
        .whereRef("later.id", ">", "runs.id")
        .where("later.kind", "=", "turn");
      return eb.not(eb.exists(later));
    });
  const turns = await selectIn(idsOf(members), (ids) => lastTurns.where("runs.id", "in", ids));
  return among(members, idsOf(turns.filter(({ key, parent_key }) => isConversation(key, parent_key))));
};

/** It has ended, but its answer has not arrived, or a job such as closing its worktree is still to do. */
const isUnderWay: Need = async (db, members) => {
  const deliveries = db.selectFrom("outbox").select("run_id as id").where("status", "in", UNDELIVERED);
  const jobs = db.selectFrom("jobs").select("subject as id").where("state", "in", UNFINISHED_JOBS);
  return among(members, [
    ...idsOf(await selectIn(idsOf(members), (ids) => deliveries.where("run_id", "in", ids))),
    ...idsOf(await selectIn(idsOf(members), (ids) => jobs.where("subject", "in", ids))),
  ]);
};

/** A ledger goes with its runs, which would hand a project that is still open its budget anew. */
const sharesOpenBudget: Need = async (db, members) => {
  const bodies = [
    ...(await db.selectFrom("cards").select("body").where("status", "in", OPEN_CARDS).execute()),
    ...(await db.selectFrom("teams").select("body").where("is_live", "=", 1).execute()),
    ...(await db.selectFrom("rounds").select("source as body").where("phase", "!=", "closed").execute()),
  ];
  const live = await db
    .selectFrom("runs")
    .select("allowances")
    .where("status", "in", LIVE_STATUSES)
    .where("kind", "!=", "turn")
    .execute();
  const open = new Set([
    ...bodies.map(({ body }) => (JSON.parse(body) as { project?: Allowance }).project?.scope),
    ...live.flatMap(({ allowances }) => scopesIn(allowances)),
  ]);
  // The turn that began a project may yet be told its result.
  return members.filter(({ id, scopes }) => open.has(`project:${id}`) || scopes.some((scope) => open.has(scope)));
};

function among(members: Member[], ids: (string | null)[]): Member[] {
  const wanted = new Set(ids);
  return members.filter(({ id }) => wanted.has(id));
}
