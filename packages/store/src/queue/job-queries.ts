// What every job goes through.
import type { Kysely, UpdateQueryBuilder, UpdateResult } from "kysely";
import { prepared } from "../prepared.ts";
import type { NewRow, Schema } from "../schema.ts";

export type JobUpdate = UpdateQueryBuilder<Schema, "jobs", "jobs", UpdateResult>;
export type Claim = { now: number; until: number; holder: string };

const JOB_COLUMNS = ["id", "kind", "subject", "pool", "attempts", "fence", "error"] as const;

export const enterLane = prepared((db, { lane }: { lane: string }) =>
  db
    .insertInto("lanes")
    .values({ lane, size: 1 })
    .onConflict((conflict) => conflict.column("lane").doUpdateSet((eb) => ({ size: eb("lanes.size", "+", 1) })))
    .returning("size"),
);

export const deleteLoneLane = prepared((db, { lane }: { lane: string }) =>
  db.deleteFrom("lanes").where("lane", "=", lane).where("size", "=", 1).returning("size"),
);

export const insertJob = prepared((db, row: NewRow<"jobs">) => db.insertInto("jobs").values(row).returning("id"));

export const claimDue = prepared((db, { pool, limit, ...claim }: Claim & { pool: string; limit: number }) => {
  const due = db
    .selectFrom("jobs")
    .select("id")
    .where("state", "=", "ready")
    .where("pool", "=", pool)
    .where("due_at", "<=", claim.now)
    .orderBy("priority", "desc")
    .orderBy("id")
    .limit(limit);
  return claiming(db, claim).where("id", "in", due).returning(JOB_COLUMNS);
});

export const claimById = prepared((db, { id, ...claim }: Claim & { id: number }) =>
  claiming(db, claim)
    .where("id", "=", id)
    .where("state", "=", "ready")
    .where("due_at", "<=", claim.now)
    .returning(JOB_COLUMNS),
);

export const selectHeld = prepared((db, { id, fence }: { id: number; fence: number }) =>
  db.selectFrom("jobs").select("id").where("id", "=", id).where("fence", "=", fence).where("state", "=", "running"),
);

export const deleteJob = prepared((db, { id }: { id: number }) =>
  db.deleteFrom("jobs").where("id", "=", id).where("state", "!=", "dead").returning(["id", "lane", "state", "holder"]),
);

function claiming(db: Kysely<Schema>, { until, holder }: Claim): JobUpdate {
  return db.updateTable("jobs").set((eb) => ({
    state: "running",
    attempts: eb("attempts", "+", 1),
    fence: eb("fence", "+", 1),
    lease_until: until,
    holder,
  }));
}
