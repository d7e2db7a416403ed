import type { Occurrence, ScheduleDraft, ScheduleState, ScheduleTarget, ToolRules } from "@switchyard/protocol";
import { Table } from "../database.ts";
import type { Origin } from "./run-terms.ts";

/** How many occurrences of one schedule are kept. */
const HISTORY = 200;
const RECENT_CONVERSATIONS = 1000;

/** Without a `tz`, the host's clock counts. */
export type Timing =
  | { kind: "at"; at: number; tz?: string }
  | { kind: "every"; everyMs: number }
  | { kind: "cron"; expr: string; tz?: string };

export interface Schedule extends Pick<ScheduleDraft, "prompt" | "catchUp" | "isSilent" | "deleteAfterRun"> {
  id: number;
  agentId: string;
  name: string;
  timing: Timing;
  target: ScheduleTarget;
  /** Who wrote what it does. A heartbeat comes from the configuration. */
  author: "agent" | "operator" | "configuration";
  /** Whose rights it has, and where its results go. */
  origin: Origin;
  toolRules?: ToolRules[];
  state: ScheduleState;
  reason: string | null;
  nextAt: number | null;
  /** In place of `nextAt`, until its job has worked that out. */
  goesOnAfter?: number;
  /** Its one job on the queue. */
  jobId: number | null;
  failures: number;
  lastCardId: number | null;
}

type NewOccurrence = Omit<Occurrence, "id" | "delivery">;

export class Schedules extends Table {
  async add(schedule: Omit<Schedule, "id">): Promise<Schedule> {
    const insert = this.db
      .insertInto("schedules")
      .values({ agent_id: schedule.agentId, body: JSON.stringify(schedule) });
    return { ...schedule, ...(await insert.returning("id").executeTakeFirstOrThrow()) };
  }

  async save({ id, ...schedule }: Schedule): Promise<void> {
    await this.db
      .updateTable("schedules")
      .set({ body: JSON.stringify(schedule) })
      .where("id", "=", id)
      .execute();
  }

  async find(id: number): Promise<Schedule | undefined> {
    const row = await this.db.selectFrom("schedules").selectAll().where("id", "=", id).executeTakeFirst();
    return row && toSchedule(row);
  }

  /** Oldest first. */
  async list(agentId?: string): Promise<Schedule[]> {
    const all = this.db.selectFrom("schedules").selectAll().orderBy("id");
    return (await (agentId === undefined ? all : all.where("agent_id", "=", agentId)).execute()).map(toSchedule);
  }

  async remove(id: number): Promise<void> {
    await this.db.deleteFrom("schedules").where("id", "=", id).execute();
    await this.db.deleteFrom("schedule_occurrences").where("schedule_id", "=", id).execute();
  }

  /** Forgets the oldest that have ended. */
  async addOccurrence(occurrence: NewOccurrence): Promise<Occurrence> {
    const { scheduleId, status } = occurrence;
    const { id } = await this.db
      .insertInto("schedule_occurrences")
      .values({ schedule_id: scheduleId, status, body: JSON.stringify(occurrence) })
      .returning("id")
      .executeTakeFirstOrThrow();
    const newest = this.db
      .selectFrom("schedule_occurrences")
      .select("id")
      .where("schedule_id", "=", scheduleId)
      .orderBy("id", "desc")
      .limit(HISTORY);
    await this.db
      .deleteFrom("schedule_occurrences")
      .where("schedule_id", "=", scheduleId)
      .where("status", "!=", "running")
      .where("id", "not in", newest)
      .execute();
    return { ...occurrence, id, delivery: null };
  }

  async saveOccurrence({ id, delivery: _delivery, ...occurrence }: Occurrence, deliveryId?: number): Promise<void> {
    await this.db
      .updateTable("schedule_occurrences")
      .set({ status: occurrence.status, delivery_id: deliveryId ?? null, body: JSON.stringify(occurrence) })
      .where("id", "=", id)
      .execute();
  }

  /** Newest first, each with its delivery's status as the outbox has it now. */
  async occurrences(
    scheduleId: number,
    { status, limit }: { status?: Occurrence["status"]; limit: number },
  ): Promise<Occurrence[]> {
    const all = this.db
      .selectFrom("schedule_occurrences as each")
      .leftJoin("outbox", "outbox.id", "each.delivery_id")
      .select(["each.id", "each.body", "outbox.status as delivery"])
      .where("each.schedule_id", "=", scheduleId);
    const query = status === undefined ? all : all.where("each.status", "=", status);
    const rows = await query.orderBy("each.id", "desc").limit(limit).execute();
    return rows.map(({ body, ...row }) => ({ ...(JSON.parse(body) as NewOccurrence), ...row }));
  }

  /** Where a schedule can be run: the last turn's origin in each of an agent's conversations, newest first. */
  async conversationsOf(agentId: string): Promise<Origin[]> {
    const lastTurns = this.db
      .selectFrom("runs")
      .select((eb) => eb.fn.max("id").as("id"))
      .where("agent_id", "=", agentId)
      .where("kind", "=", "turn")
      .groupBy("session_key");
    const query = this.db.selectFrom("runs").select("origin").where("id", "in", lastTurns);
    const rows = await query.orderBy("id", "desc").limit(RECENT_CONVERSATIONS).execute();
    return rows.map((row) => JSON.parse(row.origin) as Origin);
  }
}

function toSchedule({ id, body }: { id: number; body: string }): Schedule {
  return { ...(JSON.parse(body) as Schedule), id };
}
