import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { type ScratchFolder, scratchFolder } from "@switchyard/testkit";
import Sqlite from "better-sqlite3";
import { Migrator } from "kysely";
import { expect, test } from "vitest";
import { Store } from "../store.ts";
import { Connection } from "./connection.ts";
import { CURRENT_FORMAT, migrations } from "./format.ts";
import { checkSnapshot } from "./snapshot.ts";

/** As the version with six migrations left it. */
async function oldStore(folder: ScratchFolder, more = "") {
  const file = folder.file("store.db");
  const { db, sqlite } = new Connection(new Sqlite(file));
  sqlite.exec("pragma journal_mode = WAL; begin");
  await new Migrator({ db, provider: { getMigrations: async () => migrations } }).migrateTo("0006-schedules");
  sqlite.exec(`insert into marks values ('test', 'key', 'kept'); ${more}; commit`).close();
  return file;
}

const contents = (folder: ScratchFolder) =>
  readdirSync(folder.path).map((name) => [name, readFileSync(folder.file(name), "hex")]);

test("a store is copied before it is migrated, and only the three newest formats are kept", async () => {
  using folder = scratchFolder();
  const file = await oldStore(folder);
  mkdirSync(folder.file("backups"));
  for (const name of ["mine.db", "store.partial", ...[2, 3, 5].map((format) => `store-format-000${format}.db`)]) {
    writeFileSync(folder.file(`backups/${name}`), "earlier");
  }

  const store = await Store.open(file);
  const copy = folder.file("backups/store-format-0006.db");
  expect(await store.read.marks.get("store", "upgradeCopy")).toBe(copy);
  expect(await store.read.marks.get("test", "key")).toBe("kept");
  await store.close();

  expect([checkSnapshot(copy).format, checkSnapshot(file).format]).toEqual([6, CURRENT_FORMAT]);
  expect(statSync(copy).mode & 0o777).toBe(0o600);
  expect(readdirSync(folder.file("backups")).join()).toBe(
    "mine.db,store-format-0003.db,store-format-0005.db,store-format-0006.db",
  );
});

test("without a copy nothing is migrated, and a migration that fails changes nothing", async () => {
  using folder = scratchFolder();
  const file = await oldStore(folder, "create table goals (x)");
  const before = readFileSync(file);

  writeFileSync(folder.file("backups"), "a file in the folder's place");
  await expect(Store.open(file)).rejects.toThrow(/could not be copied.*left as it was/);
  rmSync(folder.file("backups"));
  await expect(Store.open(file)).rejects.toThrow(/could not be migrated.*goals/);

  expect(readFileSync(file).equals(before)).toBe(true);
});

test.each<[string, (file: string) => unknown, RegExp]>([
  ["of a newer format", (file) => new Sqlite(file).exec("pragma user_version = 9999").close(), /newer Switchyard/],
  ["cut to one byte", (file) => truncateSync(file, 1), /damaged: restore it/],
  ["overwritten", (file) => writeFileSync(file, Buffer.alloc(9000, "garbage")), /damaged: restore it/],
  ["gone from its log", (file) => [rmSync(file), writeFileSync(`${file}-wal`, "commits")], /holds its latest changes/],
])("a store %s is refused, and its folder stays the same byte for byte", async (_how, harm, message) => {
  using folder = scratchFolder();
  const file = await oldStore(folder);
  harm(file);
  const before = contents(folder);

  await expect(Store.open(file)).rejects.toThrow(message);
  expect(contents(folder)).toEqual(before);
});

test.each([100, 4096, 50_000, -4096, -100])("a store cut at byte %i is refused untouched", async (at) => {
  using folder = scratchFolder();
  const file = folder.file("store.db");
  await (await Store.open(file)).close();
  truncateSync(file, at < 0 ? statSync(file).size + at : at);
  const before = readFileSync(file);

  await expect(Store.open(file)).rejects.toThrow(/damaged: restore it/);
  expect(readFileSync(file).equals(before)).toBe(true);
});

test("unreadable rows are found on every page of a long table", async () => {
  using folder = scratchFolder();
  const store = await Store.open(folder.file("store.db"));
  const sqlite = new Sqlite(folder.file("store.db"));
  sqlite.exec(`with recursive n(i) as (select 1 union all select i + 1 from n where i < 450)
    insert into schedules select i, 'main', iif(i in (1, 200, 201, 450), '{"cut', '{}') from n`);
  sqlite.close();

  const found = await store.read.damage.find("all");
  await store.close();
  expect(found.map(({ key }) => key.id)).toEqual([1, 200, 201, 450]);
});
