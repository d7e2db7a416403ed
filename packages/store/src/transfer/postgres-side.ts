// A Postgres database as one side of a transfer, within one transaction of its client.
import pg from "pg";
import { quoted, type Row, selectAll, type TablePlan, toJson } from "./plan.ts";

/** A server's limits are meant for short queries, and its default may round floats. */
export const FOR_TRANSFER = `set local statement_timeout = 0; set local idle_in_transaction_session_timeout = 0;
  set local extra_float_digits = 3`;

interface Identity {
  table: string;
  column: string;
  sequence: string;
}

export class PostgresSide {
  readonly #client: pg.Client;

  constructor(client: pg.Client) {
    this.#client = client;
  }

  /** No row is kept, and the server is read no faster than `take` works. */
  each(table: TablePlan, take: (row: Row) => void): Promise<void> {
    return new Promise((resolve, reject) => {
      const query = this.#client.query(new pg.Query<Row>(selectAll(table)));
      let hasFailed = false;
      query.on("row", (row) => {
        try {
          if (!hasFailed) take(row);
        } catch (error) {
          hasFailed = true;
          reject(error);
        }
      });
      query.on("error", reject).on("end", () => resolve());
    });
  }

  async insert({ name, columns }: TablePlan, rows: Row[]): Promise<void> {
    const names = columns.map((column) => quoted(column.name)).join(", ");
    await this.#client.query(
      `insert into ${quoted(name)} (${names}) select ${names} from json_populate_recordset(null::${quoted(name)}, $1)`,
      [toJson(rows)],
    );
  }

  async hasRows({ name }: TablePlan): Promise<boolean> {
    return (await this.#client.query(`select from ${quoted(name)} limit 1`)).rowCount === 1;
  }

  /** By table, the highest id ever given out, even if its row is gone. */
  async lastIds(): Promise<Map<string, number>> {
    const lastIds = new Map<string, number>();
    for (const { table, sequence } of await this.#identities()) {
      const { rows } = await this.#client.query(`select last_value - (not is_called)::int as id from ${sequence}`);
      lastIds.set(table, rows[0].id);
    }
    return lastIds;
  }

  /** Unlike setval, this is undone by a rollback. */
  async setLastIds(lastIds: ReadonlyMap<string, number>): Promise<void> {
    for (const { table, column } of await this.#identities()) {
      const next = (lastIds.get(table) ?? 0) + 1;
      await this.#client.query(`alter table ${quoted(table)} alter ${quoted(column)} restart with ${next}`);
    }
  }

  async #identities(): Promise<Identity[]> {
    const { rows } = await this.#client.query<Identity>(`select table_name as "table", column_name as "column",
        pg_get_serial_sequence(format('%I.%I', table_schema, table_name), column_name) as sequence
      from information_schema.columns where table_schema = current_schema() and is_identity = 'YES'`);
    return rows;
  }
}
