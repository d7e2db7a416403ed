import { closeSync, existsSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { migrationsFor } from "@switchyard/migrations";
import { queryPostgres, scratchDatabase, scratchFolder } from "@switchyard/testkit";
import Sqlite from "better-sqlite3";
import { Migrator } from "kysely";
import { describe, expect, test } from "vitest";
import { kyselyOver } from "../postgres/connection.ts";
import { postgresDialect } from "../postgres/dialect.ts";
import { visit } from "../postgres/visit.ts";
import { CURRENT_FORMAT, formatOf, migrations } from "../sqlite/format.ts";
import { Store } from "../store.ts";
import { dumpPostgres, loadPostgres } from "./index.ts";
import { SqliteSide } from "./sqlite-side.ts";

const quiet = { signal: new AbortController().signal, report: () => {} };

async function setUp(statements: string, format = CURRENT_FORMAT) {
  const folder = scratchFolder();
  const database = await scratchDatabase();
  const file = folder.file("store.db");
  closeSync(openSync(file, "wx"));
  const side = new SqliteSide(file);
  await side.begin(format, file);
  side.commit();
  side.close();
  new Sqlite(file).exec(statements).close();
  let drafts = 0;
  return {
    file,
    folder,
    url: database.url,
    query: (text: string) => queryPostgres(database.url, text),
    load: (options = {}) =>
      loadPostgres({ file, draft: folder.file(`draft-${drafts++}`), url: database.url, ...quiet, ...options }),
    async [Symbol.asyncDispose]() {
      folder[Symbol.dispose]();
      await database[Symbol.asyncDispose]();
    },
  };
}

const EVENTS = `with recursive n(i) as (select 1 union all select i + 1 from n where i < 4500)
  insert into events (at, event, payload) select i, 'config.changed', '{"applied":true}' from n`;

describe.skipIf(!process.env.TEST_POSTGRES_URL)("a transfer", () => {
  test("takes an older store there and back, with its ids' high-water marks and without its search caches", async () => {
    await using world = await setUp(
      `${EVENTS}; delete from events where seq > 4400; update events set at = 1.5 where seq = 1;
      insert into marks values ('a', 'text', 'é😀\\"' || char(0) || 'end'), ('message-index', 'progress', '{}');
      insert into memory_files (scope, path, stamp) values ('main', 'MEMORY.md', '1')`,
      3,
    );
    const before = readFileSync(world.file);

    const loaded = await world.load();

    expect(readFileSync(world.file).equals(before)).toBe(true);
    expect(loaded.mendedRows).toBe(2);
    expect(loaded.tables.filter(({ rows }) => rows > 0)).toMatchObject([
      { table: "events", rows: 4400 },
      { table: "marks", rows: 1 },
    ]);
    expect(await world.query("select value from marks where scope <> 'store'")).toEqual([{ value: 'é😀\\"\uFFFDend' }]);
    expect(await world.query("select * from memory_files")).toEqual([]);

    const back = world.folder.file("back.db");
    expect(await dumpPostgres(world.url, back, quiet)).toBe(true);
    const insert = "insert into events (at, event, payload) values (0, 'a', '{}') returning seq";
    const sqlite = new Sqlite(back);
    expect([formatOf(sqlite), sqlite.prepare(insert).pluck().get()]).toEqual([CURRENT_FORMAT, 4501]);
    sqlite.close();
    expect(await world.query(insert)).toEqual([{ seq: "4501" }]);
    await expect(world.load()).rejects.toThrow(/already has data/);
  });

  test("leaves nothing behind when it is interrupted, a row is refused or the content differs", async () => {
    await using world = await setUp(`${EVENTS}; insert into marks values ('a', 'b', 'c')`);
    const interrupt = new AbortController();
    const report = (text: string) => text.startsWith("events") && interrupt.abort();
    await expect(world.load({ signal: interrupt.signal, report })).rejects.toThrow(/events could not be copied/);

    await world.query(`create function spoil() returns trigger language plpgsql as
      $$ begin new.value = 'd'; return new; end $$;
      create trigger spoil before insert on marks for each row execute function spoil()`);
    await expect(world.load()).rejects.toThrow(/table marks differs/);
    await world.query("drop trigger spoil on marks");

    const sound = readFileSync(world.file);
    new Sqlite(world.file).exec("update events set at = 'noon' where seq = 4000").close();
    await expect(world.load()).rejects.toThrow(/events could not be copied.*noon/);
    expect(await world.query("select from events")).toEqual([]);

    writeFileSync(world.file, sound);
    expect((await world.load()).tables).toContainEqual(expect.objectContaining({ table: "events", rows: 4500 }));
  });

  test("keeps a copy of a database before it is migrated, or does not migrate it", async () => {
    await using world = await setUp("");
    await visit(world.url, quiet.signal, (client) =>
      new Migrator({
        db: kyselyOver((query) => client.query(query)),
        provider: { getMigrations: () => Promise.resolve(migrationsFor(postgresDialect)) },
      }).migrateTo(Object.keys(migrations)[2]!),
    );
    await world.query("insert into marks values ('a', 'b', 'c')");
    const connect = (backupsFolder: string) =>
      Store.connect({ url: world.url, connections: 1, leaseMs: 10_000, backupsFolder });

    await expect(connect(`${world.file}/backups`)).rejects.toThrow(/could not be copied .* left as it was/);
    expect(await world.query("select from kysely_migration")).toHaveLength(3);

    const store = await connect(world.folder.file("backups"));
    const copy = await store.read.marks.get("store", "upgradeCopy").finally(() => store.close());
    expect(existsSync(copy!)).toBe(true);
    const sqlite = new Sqlite(copy);
    expect([formatOf(sqlite), sqlite.prepare("select value from marks").pluck().all()]).toEqual([3, ["c"]]);
    sqlite.close();
  });
});
