// What every turn asks of its session.
import { prepared } from "../prepared.ts";
import type { NewRow } from "../schema.ts";

export const ENTRY_COLUMNS = ["id", "run_id", "withheld", "body"] as const;
/** In place of the one audience that a conversation is private to. */
const SEVERAL = "*";

type SessionName = { agentId: string; key: string };

export const upsertSession = prepared((db, row: NewRow<"sessions"> & { private_to: string }) =>
  db
    .insertInto("sessions")
    .values(row)
    .onConflict((conflict) =>
      conflict.column("key").doUpdateSet((eb) => ({
        active_at: row.active_at,
        private_to: eb
          .case()
          .when("sessions.private_to", "!=", row.private_to)
          .then(SEVERAL)
          .else(row.private_to)
          .end(),
      })),
    ),
);

export const selectSession = prepared((db, { agentId, key }: SessionName) =>
  db.selectFrom("sessions").selectAll().where("agent_id", "=", agentId).where("key", "=", key),
);

export const insertMessage = prepared((db, row: NewRow<"messages">) =>
  db.insertInto("messages").values(row).returning("id"),
);

/** Those with the `ids`, or else all from where the session's context begins. */
export const selectEntries = prepared((db, { agentId, key, ids }: SessionName & { ids?: readonly number[] }) => {
  const start = db.selectFrom("sessions").select("context_from").where("key", "=", key);
  const entries = db
    .selectFrom("messages")
    .select(ENTRY_COLUMNS)
    .where("agent_id", "=", agentId)
    .where("session_key", "=", key)
    .orderBy("id");
  return ids ? entries.where("id", "in", ids) : entries.where("id", ">=", start);
});
