// What every turn asks of its run.
import { LIVE_STATUSES } from "@switchyard/protocol";
import { prepared } from "../prepared.ts";
import type { NewRow } from "../schema.ts";

type Changes = { id: string } & Partial<NewRow<"runs">>;

export const insertRun = prepared((db, row: NewRow<"runs">) => db.insertInto("runs").values(row));

export const selectRun = prepared((db, { id }: { id: string }) =>
  db.selectFrom("runs").selectAll().where("id", "=", id),
);

export const selectControl = prepared((db, { id }: { id: string }) =>
  db.selectFrom("runs").select("control").where("id", "=", id),
);

export const selectLive = prepared((db, { sessionKey }: { sessionKey: string | undefined }) => {
  const live = db.selectFrom("runs").selectAll().where("status", "in", LIVE_STATUSES).orderBy("job_id").orderBy("id");
  return sessionKey === undefined ? live : live.where("session_key", "=", sessionKey);
});

export const selectAnyLive = prepared((db, { rootId }: { rootId: string }) =>
  db.selectFrom("runs").select("id").where("root_id", "=", rootId).where("ended_at", "is", null).limit(1),
);

export const saveCheckpoint = prepared((db, { id, now, ...changes }: Changes & { now: number }) =>
  db
    .updateTable("runs")
    .set((eb) => ({ ...changes, started_at: eb.fn.coalesce("started_at", eb.val(now)) }))
    .where("id", "=", id),
);

export const endRun = prepared((db, { id, ...ending }: Changes) =>
  db
    .updateTable("runs")
    .set({ ...ending, waits_for: null })
    .where("id", "=", id)
    .where("ended_at", "is", null)
    .returningAll(),
);
