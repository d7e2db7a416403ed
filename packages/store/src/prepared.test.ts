import { DummyDriver, Kysely, SqliteAdapter, SqliteIntrospector, SqliteQueryCompiler } from "kysely";
import { expect, test, vi } from "vitest";
import { prepared } from "./prepared.ts";
import type { Schema } from "./schema.ts";

function recorder() {
  const db = new Kysely<Schema>({
    dialect: {
      createAdapter: () => new SqliteAdapter(),
      createDriver: () => new DummyDriver(),
      createIntrospector: (each) => new SqliteIntrospector(each),
      createQueryCompiler: () => new SqliteQueryCompiler(),
    },
  });
  return { db, executed: vi.spyOn(db, "executeQuery") };
}

test("a prepared query is the query that would be built, and is built once for each shape", async () => {
  const { db, executed } = recorder();
  type Given = { ids: number[]; pool?: string; isNewestFirst: boolean };
  const build = (each: Kysely<Schema>, { ids, pool, isNewestFirst }: Given) => {
    const query = each.selectFrom("jobs").select("id").where("state", "=", "ready").where("id", "in", ids);
    return (pool === undefined ? query : query.where("pool", "=", pool)).orderBy("id", isNewestFirst ? "desc" : "asc");
  };
  const counted = vi.fn(build);
  const run = prepared(counted);
  const cases: Given[] = [
    { ids: [1, 2], pool: "a", isNewestFirst: true },
    { ids: [3, 4], pool: "", isNewestFirst: true },
    { ids: [3, 4], pool: "b", isNewestFirst: false },
    { ids: [5], pool: "b", isNewestFirst: false },
    { ids: [5], isNewestFirst: false },
    { ids: [1, 2, 3, 4, 5, 6, 7, 8, 9], isNewestFirst: false },
  ];

  for (const given of cases) {
    await run(db, given);
    const { sql, parameters } = build(db, given).compile();
    expect(executed.mock.lastCall?.[0]).toMatchObject({ sql, parameters });
  }
  expect(counted).toHaveBeenCalledTimes(cases.length - 1);
});

test("computing with a parameter is refused, since the first call's result would be kept", async () => {
  const run = prepared((db, { id }: { id: number }) => db.deleteFrom("jobs").where("id", "=", id + 1));
  await expect(run(recorder().db, { id: 1 })).rejects.toThrow("Compute them beforehand");
});
