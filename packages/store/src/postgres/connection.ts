// Kysely over a pool or one client of pg, giving and taking values as the SQLite driver does.
import {
  type BinaryOperationNode,
  type ColumnDefinitionNode,
  type CompiledQuery,
  type DatabaseConnection,
  DataTypeNode,
  Kysely,
  OperatorNode,
  PostgresIntrospector,
  PostgresQueryCompiler,
  PrimitiveValueListNode,
  type QueryResult,
  RawNode,
  SqliteAdapter,
} from "kysely";
import pg from "pg";
import { driverOf } from "../driver.ts";
import { isFraction, Slot } from "../prepared.ts";
import type { Schema } from "../schema.ts";
import type { Send } from "./in-turn.ts";

/** Lists of varying length make new SQL without end. What comes after these is planned each time. */
const MAX_STATEMENTS = 500;
const CONNECT_MS = 5000;
/** Sooner than a router forgets an idle connection. */
const KEEP_ALIVE_MS = 10_000;

/** The planner does better with a list whose length it knows. Any other is bound as one array. */
const MAX_SPELT_LIST = 8;
const ARRAY_OPERATORS: Record<string, string> = { in: "= any", "not in": "<> all" };

/** Integers have 64 bits, and text is ordered by its bytes whatever the server's locale. */
const COLUMN_TYPES: Record<string, string> = { integer: "bigint", text: 'text collate "C"' };

export function applicationName(nodeId: string): string {
  return `switchyard:${nodeId}`;
}

/** For messages: the database without the login. */
export function placeOf(url: string): string {
  const { database, host, port } = new pg.Client({ connectionString: url });
  return `The Postgres database ${database} at ${host}:${port}`;
}

export function clientOptions(url: string, nodeId: string): pg.ClientConfig {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);
  return {
    // Other nodes find this one's connections by their name, so the URL may not give them another.
    connectionString: url.replace(/(?<=[?&])application_name=[^&]*/, ""),
    application_name: applicationName(nodeId),
    types,
    keepAlive: true,
    keepAliveInitialDelayMillis: KEEP_ALIVE_MS,
    connectionTimeoutMillis: CONNECT_MS,
  };
}

export function openPool(options: pg.ClientConfig, max: number): pg.Pool {
  // A connection that breaks is dropped by the pool, and whoever was using it gets the error.
  const ignore = (): void => {};
  return new pg.Pool({ ...options, max }).on("error", ignore).on("connect", (client) => client.on("error", ignore));
}

export function kyselyOver(send: Send): Kysely<Schema> {
  const names = new Map<string, string>();
  const connection: DatabaseConnection = {
    async executeQuery<Row>({ sql: text, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
      if (!names.has(text) && names.size < MAX_STATEMENTS) names.set(text, `yard${names.size}`);
      const { rows, rowCount } = await send({ text, name: names.get(text), values: parameters.map(storable) });
      return { rows: rows as Row[], numAffectedRows: BigInt(rowCount ?? 0) };
    },
    streamQuery() {
      throw new Error("The store does not stream queries: page them instead.");
    },
  };
  return new Kysely({
    dialect: {
      // This one leaves the transaction and the lock around a migration to us.
      createAdapter: () => new SqliteAdapter(),
      createDriver: () => driverOf(connection),
      createIntrospector: (db) => new PostgresIntrospector(db),
      createQueryCompiler: () => new Compiler(),
    },
  });
}

/** Postgres refuses a null character in a text, and a number beyond an integer's range. SQLite takes NaN for null. */
function storable(value: unknown): unknown {
  if (typeof value === "string") return value.replaceAll("\0", "\uFFFD");
  if (Array.isArray(value)) return value.map(storable);
  if (typeof value !== "number") return value;
  return Number.isNaN(value) ? null : Math.max(Number.MIN_SAFE_INTEGER, Math.min(value, Number.MAX_SAFE_INTEGER));
}

class Compiler extends PostgresQueryCompiler {
  /** Where an integer is expected, a fraction is refused unless it says what it is. It is then rounded when stored. */
  protected override appendValue(value: unknown): void {
    super.appendValue(value);
    if (isFraction(value instanceof Slot ? value.sample : value)) this.append("::float8");
    else if (Array.isArray(value) && value.some(isFraction)) this.append("::float8[]");
  }

  /** So a list may be empty, and lists of varying length share one statement. */
  protected override visitBinaryOperation(node: BinaryOperationNode): void {
    const { leftOperand, operator, rightOperand: list } = node;
    const spelling = OperatorNode.is(operator) ? ARRAY_OPERATORS[operator.operator] : undefined;
    const isArray =
      PrimitiveValueListNode.is(list) && (list.values.length === 0 || list.values.length > MAX_SPELT_LIST);
    if (!spelling || !isArray) return super.visitBinaryOperation(node);
    this.visitNode(leftOperand);
    this.append(` ${spelling}(`);
    this.appendValue(list.values);
    this.append(")");
  }

  protected override visitColumnDefinition(node: ColumnDefinitionNode): void {
    const spelling = DataTypeNode.is(node.dataType) ? COLUMN_TYPES[node.dataType.dataType] : undefined;
    super.visitColumnDefinition(spelling ? { ...node, dataType: RawNode.createWithSql(spelling) } : node);
  }
}
