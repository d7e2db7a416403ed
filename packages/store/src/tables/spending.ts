import { type Selectable, sql } from "kysely";
import { Table } from "../database.ts";
import { prepared } from "../prepared.ts";
import type { Schema, NewRow } from "../schema.ts";

/** What has been spent under one budget. */
export interface Ledger {
  scope: string;
  steps: number;
  tokens: number;
  /** Of `tokens`, those of models without a price. */
  unpricedTokens: number;
  usd: number;
  ms: number;
  /** The calls under way, and the most that they may come to. */
  holds: number;
  heldTokens: number;
  heldUsd: number;
  /** The latest call. */
  lastTokens: number;
  lastUsd: number;
  /** How often a person has granted the budget again. */
  extensions: number;
  /** 1 while the owners know that it is nearly spent. */
  warnings: number;
}

export type LedgerChange = Partial<Omit<Ledger, "scope" | "lastTokens" | "lastUsd">>;

/** What a run holds while its model call is under way. */
export interface Reservation {
  scopes: string[];
  heldTokens: number;
  heldUsd: number;
  /** What is charged if the call's end is never learnt. */
  presumed: LedgerChange;
}

const SUMMED = [
  "steps",
  "tokens",
  "unpriced_tokens",
  "usd",
  "ms",
  "holds",
  "held_tokens",
  "held_usd",
  "extensions",
  "warnings",
] as const;

const SUMS = Object.fromEntries(SUMMED.map((name) => [name, sql.raw<number>(`spending.${name} + excluded.${name}`)]));
const LAST_CALL = { last_tokens: sql<number>`excluded.last_tokens`, last_usd: sql<number>`excluded.last_usd` };

type Addition = { scopes: string[]; isCall: boolean } & Omit<NewRow<"spending">, "scope">;

const addToLedgers = prepared((db, { scopes, isCall, ...values }: Addition) =>
  db
    .insertInto("spending")
    .values(scopes.map((scope) => ({ scope, ...values })))
    .onConflict((conflict) => conflict.column("scope").doUpdateSet(isCall ? { ...SUMS, ...LAST_CALL } : SUMS))
    .returningAll(),
);
const insertReservation = prepared((db, row: NewRow<"reservations">) => db.insertInto("reservations").values(row));
const deleteReservation = prepared((db, { runId }: { runId: string }) =>
  db.deleteFrom("reservations").where("run_id", "=", runId).returning("body"),
);

export class Spending extends Table {
  /** Adds once to each scope. Tokens are taken as one call's. */
  async add(scopes: readonly string[], change: LedgerChange): Promise<Ledger[]> {
    if (scopes.length === 0) return [];
    const values = {
      steps: change.steps ?? 0,
      tokens: change.tokens ?? 0,
      unpriced_tokens: change.unpricedTokens ?? 0,
      usd: change.usd ?? 0,
      ms: change.ms ?? 0,
      holds: change.holds ?? 0,
      held_tokens: change.heldTokens ?? 0,
      held_usd: change.heldUsd ?? 0,
      last_tokens: change.tokens ?? 0,
      last_usd: change.usd ?? 0,
      extensions: change.extensions ?? 0,
      warnings: change.warnings ?? 0,
    };
    const rows = await addToLedgers(this.db, {
      scopes: [...new Set(scopes)].sort(),
      isCall: Boolean(change.tokens),
      ...values,
    });
    return rows.map(toLedger);
  }

  /** Leaves out the scopes that have spent nothing. */
  async read(scopes: readonly string[]): Promise<Ledger[]> {
    if (scopes.length === 0) return [];
    const query = this.db.selectFrom("spending").selectAll().where("scope", "in", scopes);
    return (await query.orderBy("scope").execute()).map(toLedger);
  }

  async keepReservation(runId: string, reservation: Reservation): Promise<void> {
    await insertReservation(this.db, { run_id: runId, body: JSON.stringify(reservation) });
  }

  async takeReservation(runId: string): Promise<Reservation | undefined> {
    const [row] = await deleteReservation(this.db, { runId });
    return row && (JSON.parse(row.body) as Reservation);
  }
}

function toLedger(row: Selectable<Schema["spending"]>): Ledger {
  return {
    scope: row.scope,
    steps: row.steps,
    tokens: row.tokens,
    unpricedTokens: row.unpriced_tokens,
    usd: row.usd,
    ms: row.ms,
    holds: row.holds,
    heldTokens: row.held_tokens,
    heldUsd: row.held_usd,
    lastTokens: row.last_tokens,
    lastUsd: row.last_usd,
    extensions: row.extensions,
    warnings: row.warnings,
  };
}
