// Kysely over one better-sqlite3 connection, with prepared statements kept for reuse.
import type Sqlite from "better-sqlite3";
import {
  type CompiledQuery,
  type DatabaseConnection,
  Kysely,
  type QueryResult,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
} from "kysely";
import { driverOf } from "../driver.ts";
import type { Schema } from "../schema.ts";

const MAX_STATEMENTS = 300;

export class Connection implements DatabaseConnection {
  readonly sqlite: Sqlite.Database;
  readonly db: Kysely<Schema>;
  readonly #statements = new Map<string, Sqlite.Statement>();

  constructor(sqlite: Sqlite.Database) {
    this.sqlite = sqlite;
    this.db = new Kysely({
      dialect: {
        createAdapter: () => new SqliteAdapter(),
        createDriver: () => driverOf(this),
        createIntrospector: (db) => new SqliteIntrospector(db),
        createQueryCompiler: () => new SqliteQueryCompiler(),
      },
    });
  }

  run(sql: string): void {
    this.#prepare(sql).run();
  }

  async executeQuery<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
    const statement = this.#prepare(sql);
    const values = parameters.map(storable);
    if (statement.reader) return { rows: statement.all(values) as Row[] };
    return { rows: [], numAffectedRows: BigInt(statement.run(values).changes) };
  }

  streamQuery(): never {
    throw new Error("The store does not stream queries: page them instead.");
  }

  #prepare(sql: string): Sqlite.Statement {
    let statement = this.#statements.get(sql);
    if (!statement) {
      // Lists of varying length make new SQL without end.
      if (this.#statements.size >= MAX_STATEMENTS) this.#statements.clear();
      statement = this.sqlite.prepare(sql);
      this.#statements.set(sql, statement);
    }
    return statement;
  }
}

/** Half a character would be stored as bytes that read back as another text, so a key that was read would miss its row. */
function storable(value: unknown): unknown {
  return typeof value === "string" ? value.toWellFormed() : value;
}
