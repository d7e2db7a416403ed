// What can go of conversations: by default only what no model sees any more.
import { type ContextState, LIVE_STATUSES } from "@switchyard/protocol";
import type { Origin } from "../tables/run-terms.ts";
import { idsOf, removeMessages, removeSessions } from "./removals.ts";
import { earliest, oldestKept, PAGE, type Step } from "./step.ts";
import { isConversation } from "./trees.ts";

const SESSIONS_PER_BATCH = 20;

export const pruneHistory: Step = async ({ remover, limits, now, after }) => {
  const { db } = remover;
  const before = earliest(limits.history, now);
  const messages = db.selectFrom("messages").select("id");
  const keptFrom = (await oldestKept(messages.orderBy("id", "desc"), limits.history))?.id ?? 0;
  const sessions = await db
    .selectFrom("sessions")
    .select(["key", "context_from", "context"])
    .where("key", ">", after)
    .where("context_from", ">", 0)
    .where((eb) => {
      const first = eb.selectFrom("messages").whereRef("session_key", "=", "sessions.key").orderBy("id").limit(1);
      return eb.or([eb(first.select("id"), "<", keptFrom), eb(first.select("at"), "<", before)]);
    })
    .orderBy("key")
    .limit(PAGE)
    .execute();

  let room = PAGE;
  let through = after;
  for (const { key, context_from, context } of sessions) {
    const { keptIds = [] } = JSON.parse(context) as ContextState;
    const liveRuns = db
      .selectFrom("runs")
      .select("id")
      .where("session_key", "=", key)
      .where("status", "in", LIVE_STATUSES);
    const unseen = await messages
      .select("at")
      .where("session_key", "=", key)
      .where("id", "<", context_from)
      .where("run_id", "not in", liveRuns)
      .$if(keptIds.length > 0, (query) => query.where("id", "not in", keptIds))
      .orderBy("id")
      .limit(room)
      .execute();
    const expired = unseen.filter(({ id, at }) => id < keptFrom || at < before);
    await removeMessages(remover, idsOf(expired));
    room -= expired.length;
    // The next batch goes on with this session.
    if (room === 0) return through;
    through = key;
  }
  return sessions.length < PAGE ? undefined : through;
};

export const pruneConversations: Step = async ({ remover, limits, now }) => {
  const { db } = remover;
  const { days, max } = limits.sessions;
  if (days === Infinity && max === Infinity) return undefined;

  const live = db.selectFrom("runs").select(["session_key", "origin"]).where("status", "in", LIVE_STATUSES);
  const busy = new Set(
    (await live.execute()).flatMap((run) => [run.session_key, (JSON.parse(run.origin) as Origin).sessionKey]),
  );
  const sessions = db.selectFrom("sessions").select(["key", "active_at"]).where("parent_key", "is", null);
  const idle = (await sessions.orderBy("active_at", "desc").orderBy("key").execute())
    .filter(({ key }) => isConversation(key, null))
    .filter(({ key, active_at }, rank) => (rank >= max || active_at < earliest({ days }, now)) && !busy.has(key));
  await removeSessions(
    remover,
    idle.slice(-SESSIONS_PER_BATCH).map(({ key }) => key),
  );
  return idle.length > SESSIONS_PER_BATCH ? "" : undefined;
};
