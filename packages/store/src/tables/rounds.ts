import type { RoundEvent, RoundMessage, RoundPhase, RoundState, ToolRules } from "@switchyard/protocol";
import type { Selectable, SelectQueryBuilder } from "kysely";
import { Table } from "../database.ts";
import type { Schema } from "../schema.ts";
import { boundedKey } from "./bounded-key.ts";
import type { Allowance, Origin } from "./run-terms.ts";

/** Who began a round, and with what rights. It never changes. */
export interface RoundSource {
  origin: Origin;
  toolRules?: ToolRules[];
  /** The budget of the project that it is part of. Absent: one of its own. */
  project?: Allowance;
}

/** How long a participant has owed something and sent nothing. */
export interface Silence {
  name: string;
  /** How many messages it had sent when the silence began. */
  sent: number;
  /** Since the last notice. */
  quietMs: number;
  /** Its reminders, and then the reports about it. */
  notices: number;
}

/** What the round's timer remembers. Nothing else writes it. */
export interface RoundWatch {
  jobId?: number;
  lookedAt: number;
  /** The time that counts towards the deadline. */
  elapsedMs: number;
  silences: Silence[];
}

export interface Round extends RoundSource {
  id: number;
  state: RoundState;
  watch: RoundWatch;
  result: string | null;
  createdAt: number;
  closedAt: number | null;
}

export interface LoggedRoundEvent {
  seq: number;
  at: number;
  event: RoundEvent;
}

type EventQuery = SelectQueryBuilder<Schema, "round_events", { id: number; at: number; body: string }>;

export class Rounds extends Table {
  async add(source: RoundSource, state: RoundState): Promise<Round> {
    const now = this.context.now();
    const watch: RoundWatch = { lookedAt: now, elapsedMs: 0, silences: [] };
    const row = await this.db
      .insertInto("rounds")
      .values({
        phase: state.phase,
        source: JSON.stringify(source),
        state: JSON.stringify(state),
        watch: JSON.stringify(watch),
        created_at: now,
      })
      .returningAll()
      .executeTakeFirstOrThrow();
    return toRound(row);
  }

  async find(id: number): Promise<Round | undefined> {
    const row = await this.db.selectFrom("rounds").selectAll().where("id", "=", id).executeTakeFirst();
    return row && toRound(row);
  }

  /** Holds the row until the transaction ends. */
  async lock(id: number): Promise<Round | undefined> {
    const query = this.db.updateTable("rounds").set((eb) => ({ phase: eb.ref("phase") }));
    const row = await query.where("id", "=", id).returningAll().executeTakeFirst();
    return row && toRound(row);
  }

  async phaseOf(id: number): Promise<RoundPhase | undefined> {
    return (await this.db.selectFrom("rounds").select("phase").where("id", "=", id).executeTakeFirst())?.phase;
  }

  /** Newest first. */
  async list({ limit, before, isOpen }: { limit: number; before?: number; isOpen?: boolean }): Promise<Round[]> {
    let query = this.db.selectFrom("rounds").selectAll();
    if (before !== undefined) query = query.where("id", "<", before);
    if (isOpen !== undefined) query = query.where("phase", isOpen ? "!=" : "=", "closed");
    return (await query.orderBy("id", "desc").limit(limit).execute()).map(toRound);
  }

  async saveState(id: number, state: RoundState): Promise<void> {
    const changes = { phase: state.phase, state: JSON.stringify(state) };
    await this.db.updateTable("rounds").set(changes).where("id", "=", id).execute();
  }

  async saveWatch(id: number, watch: RoundWatch): Promise<void> {
    await this.db
      .updateTable("rounds")
      .set({ watch: JSON.stringify(watch) })
      .where("id", "=", id)
      .execute();
  }

  async saveResult(id: number, result: string): Promise<void> {
    await this.db.updateTable("rounds").set({ result, closed_at: this.context.now() }).where("id", "=", id).execute();
  }

  async log(roundId: number, event: RoundEvent): Promise<LoggedRoundEvent> {
    const message = event.kind === "message" ? event.message : undefined;
    const at = this.context.now();
    const { id } = await this.db
      .insertInto("round_events")
      .values({
        round_id: roundId,
        kind: event.kind,
        message_id: message ? boundedKey(message.id) : null,
        sender: message && message.type !== "interjection" ? message.from : null,
        at,
        body: JSON.stringify(event),
      })
      .returning("id")
      .executeTakeFirstOrThrow();
    return { seq: id, at, event };
  }

  /** Oldest first. With `before`, the page ends there. */
  async events(roundId: number, page: { limit: number; after?: number; before?: number }): Promise<LoggedRoundEvent[]> {
    const query = this.#of(roundId)
      .where("id", ">", page.after ?? 0)
      .limit(page.limit);
    if (page.before === undefined) return read(query.orderBy("id"));
    return (await read(query.where("id", "<", page.before).orderBy("id", "desc"))).reverse();
  }

  /** Oldest first. */
  async eventsOfKind(roundId: number, kinds: readonly RoundEvent["kind"][]): Promise<RoundEvent[]> {
    return (await read(this.#of(roundId).where("kind", "in", kinds).orderBy("id"))).map(({ event }) => event);
  }

  /** Oldest first. */
  async messages(roundId: number, ids: readonly string[]): Promise<RoundMessage[]> {
    if (ids.length === 0) return [];
    // Sorted here, since ORDER BY tempts the planner to walk the whole log.
    const found = await read(this.#of(roundId).where("message_id", "in", ids.map(boundedKey)));
    return messagesIn(found.sort((a, b) => a.seq - b.seq));
  }

  /** Newest first. */
  async lastSentBy(roundId: number, sender: string, limit: number): Promise<RoundMessage[]> {
    return messagesIn(await read(this.#of(roundId).where("sender", "=", sender).orderBy("id", "desc").limit(limit)));
  }

  #of(roundId: number): EventQuery {
    return this.db.selectFrom("round_events").select(["id", "at", "body"]).where("round_id", "=", roundId);
  }
}

async function read(query: EventQuery): Promise<LoggedRoundEvent[]> {
  return (await query.execute()).map(({ id, at, body }) => ({ seq: id, at, event: JSON.parse(body) as RoundEvent }));
}

function messagesIn(logged: readonly LoggedRoundEvent[]): RoundMessage[] {
  return logged.flatMap(({ event }) => (event.kind === "message" ? event.message : []));
}

function toRound(row: Selectable<Schema["rounds"]>): Round {
  return {
    ...(JSON.parse(row.source) as RoundSource),
    id: row.id,
    state: JSON.parse(row.state) as RoundState,
    watch: JSON.parse(row.watch) as RoundWatch,
    result: row.result,
    createdAt: row.created_at,
    closedAt: row.closed_at,
  };
}
