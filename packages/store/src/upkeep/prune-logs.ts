// The tables that are only ever appended to, and the small leftovers of others.
import { type Address, DAY_MS, LIVE_STATUSES } from "@switchyard/protocol";
import type { Kysely } from "kysely";
import type { Schema } from "../schema.ts";
import type { RoundSource } from "../tables/rounds.ts";
import { UNDELIVERED } from "./prune-runs.ts";
import { idsOf, removeDeliveries } from "./removals.ts";
import { selectIn } from "./remover.ts";
import { earliest, oldestKept, PAGE, type Step, surplusOf } from "./step.ts";

const LOG_PAGE = 500;
const KEPT_DEAD_JOBS = { days: Infinity, max: 100 };
/** How long an idempotency key holds. */
const HOOK_KEYS = { days: 30 };
const DAY_LEDGERS = { days: 7 };
/** More than a report can ask for. */
const USAGE_TOTALS = { days: 400 };

/** Only from the oldest on, so a client can tell that it has missed some. The newest stays, as the store's clock. */
export const pruneEvents: Step = async ({ remover, limits, now }) => {
  const events = remover.db.selectFrom("events").select("seq as id");
  const newest = await events.orderBy("seq", "desc").limit(1).executeTakeFirst();
  const edge = await oldestKept(events.orderBy("seq", "desc"), limits.events);
  const older = events.select("at").where("seq", "<", newest?.id ?? 0);
  const page = await older.orderBy("seq").limit(LOG_PAGE).execute();
  const { rows, next } = surplusOf(page, { before: earliest(limits.events, now), keptFrom: edge?.id });
  await remover.remove("events", "seq", idsOf(rows));
  return next;
};

export const pruneAudit: Step = async ({ remover, limits, now }) => {
  const entries = remover.db.selectFrom("audit").select("id");
  const edge = await oldestKept(entries.orderBy("id", "desc"), limits.audit);
  const page = await entries.select("at").orderBy("id").limit(LOG_PAGE).execute();
  const { rows, next } = surplusOf(page, { before: earliest(limits.audit, now), keptFrom: edge?.id });
  await remover.remove("audit", "id", idsOf(rows));
  return next;
};

export const pruneInbox: Step = async ({ remover, limits, now, after }) => {
  const arrivals = remover.db.selectFrom("inbox").select("id");
  const edge = await oldestKept(arrivals.orderBy("id", "desc"), limits.inbox);
  const page = await arrivals
    .select(["received_at as at", "setting", "run_id"])
    .where("id", ">", Number(after))
    .orderBy("id")
    .limit(LOG_PAGE)
    .execute();
  const { rows, next } = surplusOf(page, { before: earliest(limits.inbox, now), keptFrom: edge?.id });
  const heldFrom = earliest({ days: limits.inbox.heldDays }, now);
  // A setting that turned a message away does the same to its copy.
  const spent = rows.filter(({ at, setting, run_id }) => at <= heldFrom || (setting !== null && run_id === null));
  await remover.remove("inbox", "id", idsOf(spent));
  return next;
};

/** They are counted by themselves, so that messages which did arrive cannot push them out of sight. */
export const pruneUndelivered: Step = async ({ remover, limits, now }) => {
  const givenUp = remover.db.selectFrom("outbox").select("id").where("status", "in", ["failed", "in_doubt"]);
  const edge = await oldestKept(givenUp.orderBy("id", "desc"), limits.undelivered);
  const page = await givenUp.select("created_at as at").orderBy("id").limit(PAGE).execute();
  const { rows, next } = surplusOf(page, { before: earliest(limits.undelivered, now), keptFrom: edge?.id });
  await remover.remove("outbox_files", "delivery_id", idsOf(rows));
  // As if dismissed, they then go by the rule for deliveries, which knows what still needs one.
  await selectIn(idsOf(rows), (ids) =>
    remover.db.updateTable("outbox").set({ status: "dismissed" }).where("id", "in", ids),
  );
  return next;
};

export const pruneDeliveries: Step = async ({ remover, limits, now, after }) => {
  const deliveries = remover.db.selectFrom("outbox").select("id");
  const edge = await oldestKept(deliveries.orderBy("id", "desc"), limits.deliveries);
  const page = await deliveries
    .select(["created_at as at", "status", "run_id", "address"])
    .where("id", ">", Number(after))
    .orderBy("id")
    .limit(PAGE)
    .execute();
  const { rows, next } = surplusOf(page, { before: earliest(limits.deliveries, now), keptFrom: edge?.id });
  const settled = rows.filter(({ status }) => status === "sent" || status === "dismissed");
  const needed = settled.length > 0 ? await neededOf(remover.db, settled) : new Set();
  await removeDeliveries(
    remover,
    idsOf(settled).filter((id) => !needed.has(id)),
  );
  return next;
};

/** A message that has arrived may yet be edited, have its button pressed, or be asked after by its round. */
async function neededOf(
  db: Kysely<Schema>,
  deliveries: { id: number; at: number; run_id: string | null; address: string }[],
): Promise<Set<number | null>> {
  const ids = idsOf(deliveries);
  const pressable = db.selectFrom("buttons").select("delivery_id as id").where("delivery_id", "in", ids);
  const replacing = db.selectFrom("outbox").select("replaces_id as id").where("status", "in", UNDELIVERED);
  const asking = await db.selectFrom("approvals").select("delivery_ids").where("status", "=", "pending").execute();

  const runs = db.selectFrom("runs").select("id").where("status", "in", LIVE_STATUSES);
  const runIds = deliveries.flatMap(({ run_id }) => run_id ?? []);
  const live = new Set(idsOf(await selectIn(runIds, (chunk) => runs.where("id", "in", chunk))));
  const rounds = await db
    .selectFrom("rounds")
    .select(["source", "created_at"])
    .where("phase", "!=", "closed")
    .execute();
  const mirrors = rounds.map((round) => ({ ...(JSON.parse(round.source) as RoundSource), since: round.created_at }));
  const inUse = deliveries.filter(({ at, run_id, address }) => {
    const { chatId } = JSON.parse(address) as Address;
    return (
      live.has(run_id ?? "") || mirrors.some(({ origin, since }) => origin.address.chatId === chatId && at >= since)
    );
  });

  return new Set([
    ...idsOf([
      ...(await pressable.execute()),
      ...(await replacing.where("replaces_id", "in", ids).execute()),
      ...inUse,
    ]),
    ...asking.flatMap(({ delivery_ids }) => JSON.parse(delivery_ids) as number[]),
  ]);
}

export const pruneHookCalls: Step = async ({ remover, limits, now, after }) => {
  const calls = remover.db.selectFrom("hook_calls").select("id").where("body_digest", "is", null);
  const edge = await oldestKept(calls.orderBy("id", "desc"), limits.runs);
  const page = await calls
    .select(["received_at as at", "status", "key_digest"])
    .where("id", ">", Number(after))
    .orderBy("id")
    .limit(LOG_PAGE)
    .execute();
  const keysFrom = earliest(HOOK_KEYS, now);
  const { rows, next } = surplusOf(page, {
    before: Math.max(keysFrom, earliest(limits.runs, now)),
    keptFrom: edge?.id,
  });
  const spent = rows.filter((call) => call.status !== "pending" && (call.key_digest === null || call.at < keysFrom));
  await remover.remove("hook_calls", "id", idsOf(spent));
  return next;
};

/** A signature never expires, so these have a limit of their own, which no unsigned call counts against. */
export const pruneSignedCalls: Step = async ({ remover, limits, now, after }) => {
  const calls = remover.db.selectFrom("hook_calls").select("id").where("body_digest", "is not", null);
  const edge = await oldestKept(calls.orderBy("id", "desc"), limits.signedCalls);
  const rest = calls.select(["received_at as at", "status"]).where("id", ">", Number(after));
  const page = await rest.orderBy("id").limit(LOG_PAGE).execute();
  const { rows, next } = surplusOf(page, { before: earliest(limits.signedCalls, now), keptFrom: edge?.id });
  const keysFrom = earliest(HOOK_KEYS, now);
  await remover.remove(
    "hook_calls",
    "id",
    idsOf(rows.filter(({ status, at }) => status !== "pending" && at < keysFrom)),
  );
  return next;
};

export const pruneDeadJobs: Step = async ({ remover }) => {
  const dead = remover.db.selectFrom("jobs").select("id").where("state", "=", "dead");
  const edge = await oldestKept(dead.orderBy("id", "desc"), KEPT_DEAD_JOBS);
  const surplus = edge ? await dead.where("id", "<", edge.id).limit(LOG_PAGE).execute() : [];
  await remover.remove("jobs", "id", idsOf(surplus));
  return surplus.length < LOG_PAGE ? undefined : "";
};

/** Each of these gains only a few rows a day. */
export const pruneExpired: Step = async ({ remover, now }) => {
  const { db } = remover;
  for (const table of ["buttons", "pairing_requests"] as const) {
    const { numDeletedRows } = await db.deleteFrom(table).where("expires_at", "<=", now).executeTakeFirstOrThrow();
    remover.count(table, Number(numDeletedRows));
  }
  const totals = db.deleteFrom("usage_totals").where("at", "<", earliest(USAGE_TOTALS, now));
  remover.count("usage_totals", Number((await totals.executeTakeFirstOrThrow()).numDeletedRows));

  const ledgers = db.selectFrom("spending").select("scope").where("scope", ">", "day:0").where("scope", "<", "day:a");
  const past = (await ledgers.execute())
    .map(({ scope }) => scope)
    .filter((scope) => Number(scope.split(":")[1]) * DAY_MS < earliest(DAY_LEDGERS, now));
  await remover.remove("spending", "scope", past);
  await remover.removeMarks("budget-refusals", past);
  return undefined;
};
