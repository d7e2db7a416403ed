import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { scratchFolder } from "@switchyard/testkit";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { Store } from "../store.ts";
import { inspectSqlite } from "./inspect.ts";

async function newStore(file: string, sql = "") {
  await (await Store.open(file)).close();
  new Sqlite(file).exec(sql).close();
  return file;
}

test("a store's leftovers and paired senders are told", async () => {
  using folder = scratchFolder();
  const file = await newStore(
    folder.file("store.db"),
    `insert into jobs (kind, subject, lane, pool, priority, state, due_at)
       values ('k', 'a', 'a', 'p', 0, 'dead', 0), ('k', 'b', 'b', 'p', 0, 'ready', 0);
     insert into paired_senders (channel, sender_id, account_id, sender_name, is_owner)
       values ('telegram', '1', 'default', 'Ada', 1)`,
  );
  const paired = [{ channel: "telegram", accountId: "default", senderId: "1", isOwner: true }];
  expect(inspectSqlite(file)).toEqual({ state: "current", summary: { setAsideJobs: 1, undelivered: 0, paired } });
});

test.each([
  ["older", "delete from kysely_migration where name = (select max(name) from kysely_migration)"],
  ["foreign", "pragma user_version = 9999"],
  ["foreign", "drop table kysely_migration"],
])("a store that is %s is left as it was", async (state, sql) => {
  using folder = scratchFolder();
  const file = await newStore(folder.file("store.db"), sql);
  const before = readFileSync(file);
  expect(inspectSqlite(file).state).toBe(state);
  expect(readFileSync(file).equals(before)).toBe(true);
});

test("damage is found in a page that opening does not read, and a missing file is not made", async () => {
  using folder = scratchFolder();
  const file = await newStore(folder.file("store.db"));
  const sqlite = new Sqlite(file);
  const page = Number(sqlite.prepare("select rootpage from sqlite_master where name = 'audit'").pluck().get());
  const pageBytes = Number(sqlite.pragma("page_size", { simple: true }));
  sqlite.close();
  writeFileSync(file, readFileSync(file).fill(0xff, (page - 1) * pageBytes, page * pageBytes));
  expect(inspectSqlite(file).state).toBe("damaged");

  writeFileSync(folder.file("text.db"), "Not a database. ".repeat(100));
  expect(inspectSqlite(folder.file("text.db")).state).toBe("damaged");
  expect(inspectSqlite(folder.file("missing.db")).state).toBe("unreadable");
  expect(existsSync(folder.file("missing.db"))).toBe(false);
});
