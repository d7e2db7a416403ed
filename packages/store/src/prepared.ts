// Building a query costs several times what SQLite takes to run it. Those that every turn makes are built once.
import type { CompiledQuery, Kysely } from "kysely";
import type { Schema } from "./schema.ts";

/** A query with a longer list is built anew each time. */
const MAX_LIST = 8;

type Value = string | number | null;
type Params = Record<string, Value | readonly Value[] | boolean | undefined>;

interface Query<Row> {
  compile(): CompiledQuery<Row>;
}

/** Stands for a parameter while a query is built. */
export class Slot {
  /** The value at that time, for a dialect that spells fractions differently. */
  readonly sample: Value;
  readonly read: (params: Params) => unknown;

  constructor(sample: Value, read: Slot["read"]) {
    this.sample = sample;
    this.read = read;
  }

  [Symbol.toPrimitive](): never {
    throw new Error("A prepared query can only pass its parameters on. Compute them beforehand.");
  }
}

/**
 * Gives a function that runs the query and returns its rows. `build` gets stand-ins for texts, numbers and nulls, so it
 * must not look at those. It may depend on a flag, on a list's length, and on whether a parameter is undefined.
 */
export function prepared<Given extends Params, Row>(
  build: (db: Kysely<Schema>, params: Given) => Query<Row>,
): (db: Kysely<Schema>, params: Given) => Promise<Row[]> {
  const byDatabase = new WeakMap<Kysely<Schema>, Map<string, CompiledQuery<Row>>>();

  function compile(db: Kysely<Schema>, params: Given): CompiledQuery<Row> {
    const shape = shapeOf(params);
    if (shape === undefined) return build(db, params).compile();
    const byShape = byDatabase.get(db) ?? new Map<string, CompiledQuery<Row>>();
    let query = byShape.get(shape);
    if (!query) {
      query = build(db, slotsFor(params) as Given).compile();
      byDatabase.set(db, byShape.set(shape, query));
    }
    return { ...query, parameters: query.parameters.map((each) => (each instanceof Slot ? each.read(params) : each)) };
  }

  return async (db, params) => (await db.executeQuery(compile(db, params))).rows;
}

/** The row of a statement that always gives one. */
export function only<Row>([row]: Row[]): Row {
  if (!row) throw new Error("A row is missing from the store.");
  return row;
}

export function isFraction(value: unknown): boolean {
  return Number.isFinite(value) && !Number.isInteger(value);
}

/** All that the SQL may depend on. */
function shapeOf(params: Params): string | undefined {
  let shape = "";
  for (const name in params) {
    const value = params[name];
    if (Array.isArray(value) && (value.length > MAX_LIST || value.some(isFraction))) return undefined;
    if (Array.isArray(value)) shape += `${name}[${value.length}]`;
    else if (typeof value === "boolean") shape += `${name}=${value},`;
    else if (value !== undefined) shape += isFraction(value) ? `${name}.,` : `${name},`;
  }
  return shape;
}

function slotsFor(params: Params): Record<string, unknown> {
  const slotsOf = (name: string, value: Params[string]): unknown => {
    if (value === undefined || typeof value === "boolean") return value;
    if (typeof value !== "object" || value === null) return new Slot(value, (given) => given[name]);
    return value.map((item, index) => new Slot(item, (given) => (given[name] as Value[])[index]));
  };
  return Object.fromEntries(Object.entries(params).map(([name, value]) => [name, slotsOf(name, value)]));
}
