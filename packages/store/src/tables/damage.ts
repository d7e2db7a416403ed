// Finds rows whose JSON cannot be read. One such row would fail every query that lists it among sound ones.
import { type RawBuilder, sql } from "kysely";
import { Table } from "../database.ts";
import type { Schema } from "../schema.ts";

const PAGE_ROWS = 200;

type Row = Record<string, unknown>;

interface Shape {
  key: string[];
  json: string[];
  /** The rows that work in hand depends on, which are few. Absent: the table is history. */
  inUse?: RawBuilder<unknown>;
}

export interface DamagedRow {
  table: keyof Schema;
  key: Row;
  /** Those that cannot be read. */
  columns: string[];
  row: Row;
}

const ALL = sql`1 = 1`;
const BODY: Shape = { key: ["id"], json: ["body"] };

const SHAPES = new Map<keyof Schema, Shape>([
  [
    "runs",
    {
      key: ["id"],
      json: ["origin", "allowances", "control", "artifacts", "terms"],
      inUse: sql`status in ('queued', 'running', 'waiting')`,
    },
  ],
  [
    "outbox",
    {
      key: ["id"],
      json: ["address", "buttons", "message_ids"],
      inUse: sql`status in ('pending', 'sending', 'failed', 'in_doubt')`,
    },
  ],
  [
    "approvals",
    { key: ["id"], json: ["choices", "stages", "decisions", "delivery_ids"], inUse: sql`status = 'pending'` },
  ],
  ["schedules", { ...BODY, inUse: ALL }],
  ["run_inputs", { ...BODY, inUse: ALL }],
  ["deferred_calls", { ...BODY, inUse: ALL }],
  ["reservations", { key: ["run_id"], json: ["body"], inUse: ALL }],
  ["held_messages", { key: ["inbox_id"], json: ["body"], inUse: ALL }],
  ["pairing_requests", { key: ["code"], json: ["address"], inUse: ALL }],
  ["sessions", { key: ["key"], json: ["choices", "context"] }],
  ["messages", BODY],
  ["notes", BODY],
  ["buttons", { key: ["id"], json: ["pressers"] }],
  ["schedule_occurrences", BODY],
  ["hook_calls", { key: ["id"], json: ["target"] }],
  ["cards", BODY],
  ["card_attempts", BODY],
  ["workflows", { key: ["run_id"], json: ["source", "state"] }],
  ["workflow_units", { key: ["run_id", "key"], json: ["body"] }],
  ["goals", { key: ["run_id"], json: ["body"] }],
  ["teams", BODY],
  ["team_messages", BODY],
  ["letters", BODY],
  ["delivery_events", BODY],
  ["rounds", { key: ["id"], json: ["source", "state", "watch"] }],
  ["round_events", BODY],
  ["forecast_moves", BODY],
  ["events", { key: ["seq"], json: ["payload"] }],
]);

/** What a mended run has in place of what was lost. It is about to fail, and a retry must not gain rights. */
const BLANK_RUN = { allowances: "[]", control: "{}", artifacts: "{}", terms: '{"toolRules":[{"deny":["*"]}]}' };
const BLANK_SESSION = { choices: "{}", context: "{}" };

export class Damage extends Table {
  /** `all` reads the whole store. */
  async find(reach: "in-use" | "all"): Promise<DamagedRow[]> {
    const found: DamagedRow[] = [];
    for (const [table, shape] of SHAPES) {
      if (reach === "all") found.push(...(await this.#scanAll(table, shape)));
      else if (shape.inUse) found.push(...damagedAmong(await this.#select(table, shape.inUse), table, shape));
    }
    return found;
  }

  /** Gives a row that others refer to blanks in place of what was lost. False if it cannot do without that. */
  async mend({ table, key, columns, row }: DamagedRow): Promise<boolean> {
    let blanks: Row = {};
    if (table === "sessions") blanks = BLANK_SESSION;
    if (table === "runs") blanks = { ...BLANK_RUN, origin: await this.#originInTree(String(row.root_id)) };
    if (!columns.every((column) => blanks[column])) return false;
    await sql`update ${sql.table(table)} set ${sql.join(pairs(pick(blanks, columns)))} where ${isRow(key)}`.execute(
      this.db,
    );
    return true;
  }

  async remove({ table, key }: DamagedRow): Promise<void> {
    await sql`delete from ${sql.table(table)} where ${isRow(key)}`.execute(this.db);
  }

  async jobsOf(kind: string, subject: string): Promise<number[]> {
    const query = this.db.selectFrom("jobs").select("id").where("kind", "=", kind).where("subject", "=", subject);
    return (await query.orderBy("id").execute()).map(({ id }) => id);
  }

  async #originInTree(rootId: string): Promise<string | undefined> {
    const tree = this.db.selectFrom("runs").select("origin").where("root_id", "=", rootId);
    const rows = await tree.orderBy("id").execute();
    return rows.map(({ origin }) => origin).find(isReadable);
  }

  async #scanAll(table: keyof Schema, shape: Shape): Promise<DamagedRow[]> {
    const key = sql.join(shape.key.map((column) => sql.ref(column)));
    const found: DamagedRow[] = [];
    let unseen = ALL;
    for (;;) {
      const rows = await this.#select(table, sql`${unseen} order by ${key} limit ${PAGE_ROWS}`);
      found.push(...damagedAmong(rows, table, shape));
      const last = rows[PAGE_ROWS - 1];
      if (!last) return found;
      unseen = sql`(${key}) > (${sql.join(shape.key.map((column) => last[column]))})`;
    }
  }

  async #select(table: keyof Schema, condition: RawBuilder<unknown>): Promise<Row[]> {
    return (await sql<Row>`select * from ${sql.table(table)} where ${condition}`.execute(this.db)).rows;
  }
}

function damagedAmong(rows: Row[], table: keyof Schema, { key, json }: Shape): DamagedRow[] {
  return rows.flatMap((row) => {
    const columns = json.filter((column) => !isReadable(row[column]));
    return columns.length > 0 ? { table, key: pick(row, key), columns, row } : [];
  });
}

function isReadable(text: unknown): boolean {
  try {
    return JSON.parse(String(text)) instanceof Object;
  } catch {
    return false;
  }
}

function pick(row: Row, columns: string[]): Row {
  return Object.fromEntries(columns.map((column) => [column, row[column]]));
}

function pairs(values: Row): RawBuilder<unknown>[] {
  return Object.entries(values).map(([column, value]) => sql`${sql.ref(column)} = ${value}`);
}

function isRow(key: Row): RawBuilder<unknown> {
  return sql.join(pairs(key), sql` and `);
}
