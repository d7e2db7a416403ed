// Which finished cards, teams and rounds can go. Their runs follow by the rule for runs.
import { cardStatusSchema, LIVE_STATUSES } from "@switchyard/protocol";
import type { Kysely } from "kysely";
import type { Schema } from "../schema.ts";
import type { Card } from "../tables/cards.ts";
import type { Origin } from "../tables/run-terms.ts";
import type { Team } from "../tables/teams.ts";
import { idsOf, removeCards, removeRounds, removeTeams } from "./removals.ts";
import { selectIn } from "./remover.ts";
import { type Batch, earliest, oldestKept, type Step, surplusOf, UNFINISHED_JOBS } from "./step.ts";

interface Finished {
  id: number;
  /** When it began. */
  at: number;
  endedAt: number;
}

const FINISHED_CARDS = ["done", "archived"] as const;
export const OPEN_CARDS = cardStatusSchema.exclude(FINISHED_CARDS).options;

const CARDS_PER_BATCH = 50;
/** Each can have thousands of rows. */
const SPACES_PER_BATCH = 5;
/** What has only just ended is still being read, however old its id is. */
const SETTLE_MS = 60 * 60 * 1000;

export const pruneCards: Step = async (batch) => {
  const { db } = batch.remover;
  const cards = db.selectFrom("cards").select("id").where("status", "in", FINISHED_CARDS);
  const edge = await oldestKept(cards.orderBy("id", "desc"), batch.limits.projects);
  const rows = await cards
    .select(["board", "body"])
    .where("id", ">", Number(batch.after))
    .orderBy("id")
    .limit(CARDS_PER_BATCH)
    .execute();
  const page = rows.map(({ id, board, body }) => {
    const { createdAt, updatedAt } = JSON.parse(body) as Card;
    return { id, board, at: createdAt, endedAt: updatedAt };
  });
  const { expired, next } = await expiredOf(batch, "card", page, edge?.id);
  if (expired.length === 0) return next;

  const openLinks = db
    .selectFrom("card_links")
    .innerJoin("cards", "cards.id", "card_links.child_id")
    .select("parent_id as id")
    .where("cards.status", "in", OPEN_CARDS);
  const awaited = new Set(idsOf(await selectIn(idsOf(expired), (ids) => openLinks.where("parent_id", "in", ids))));
  const liveTeams = await db.selectFrom("teams").select("id").where("is_live", "=", 1).execute();
  const teamBoards = new Set(liveTeams.map(({ id }) => `team-${id}`));
  await removeCards(
    batch.remover,
    idsOf(expired.filter(({ id, board }) => !awaited.has(id) && !teamBoards.has(board))),
  );
  return next;
};

export const pruneTeams: Step = async (batch) => {
  const teams = batch.remover.db.selectFrom("teams").select("id").where("is_live", "=", 0);
  const edge = await oldestKept(teams.orderBy("id", "desc"), batch.limits.projects);
  const rest = teams.select("body").where("id", ">", Number(batch.after));
  const page = (await rest.orderBy("id").limit(SPACES_PER_BATCH).execute()).map(({ id, body }) => {
    const { createdAt, endedAt } = JSON.parse(body) as Team;
    return { id, at: createdAt, endedAt: endedAt ?? batch.now };
  });
  const { expired, next } = await expiredOf(batch, "team", page, edge?.id);
  await removeTeams(batch.remover, idsOf(expired));
  return next;
};

export const pruneRounds: Step = async (batch) => {
  const rounds = batch.remover.db.selectFrom("rounds").select("id").where("phase", "=", "closed");
  const edge = await oldestKept(rounds.orderBy("id", "desc"), batch.limits.projects);
  const rest = rounds.select(["created_at as at", "closed_at"]).where("id", ">", Number(batch.after));
  const rows = await rest.orderBy("id").limit(SPACES_PER_BATCH).execute();
  const page = rows.map(({ id, at, closed_at }) => ({ id, at, endedAt: closed_at ?? at }));
  const { expired, next } = await expiredOf(batch, "round", page, edge?.id);
  await removeRounds(batch.remover, idsOf(expired));
  return next;
};

async function expiredOf<Row extends Finished>(
  { remover, limits, now }: Batch,
  kind: "card" | "team" | "round",
  page: Row[],
  keptFrom: number | undefined,
): Promise<{ expired: Row[]; next: string | undefined }> {
  const before = earliest(limits.projects, now);
  const { rows, next } = surplusOf(page, { before, keptFrom });
  const ended = rows.filter(
    ({ id, endedAt }) => endedAt < before || (id < (keptFrom ?? 0) && endedAt < now - SETTLE_MS),
  );
  const busy = ended.length > 0 ? await busyIds(remover.db, kind) : new Set();
  return { expired: ended.filter(({ id }) => !busy.has(String(id))), next };
}

/** Those that a run or a job still works for. */
async function busyIds(db: Kysely<Schema>, kind: string): Promise<Set<string>> {
  const runs = db.selectFrom("runs").select("origin").where("status", "in", LIVE_STATUSES).where("kind", "!=", "turn");
  const sources = (await runs.execute()).flatMap(({ origin }) => (JSON.parse(origin) as Origin).source ?? []);
  const jobs = db.selectFrom("jobs").select("subject as id").where("state", "in", UNFINISHED_JOBS);
  const working = await jobs.where("kind", "like", `${kind}-%`).execute();
  return new Set(idsOf([...sources.filter((source) => source.kind === kind), ...working]));
}
