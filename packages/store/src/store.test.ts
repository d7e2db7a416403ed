// What only SQLite does. The rest is in conformance/.
import { createHash } from "node:crypto";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { scratchFolder } from "@switchyard/testkit";
import Sqlite from "better-sqlite3";
import { describe, expect, test } from "vitest";
import { openFile } from "./conformance/engines.fixture.ts";
import { tryLock } from "./sqlite/lock.ts";
import { Store } from "./store.ts";

const job = (subject: string) => ({ kind: "test", subject, lane: subject, pool: "test" });

describe("transactions", () => {
  test("effects run only when another connection can see the whole batch", async () => {
    await using opened = await openFile();
    const other = new Sqlite(opened.place, { readonly: true });
    const seen: unknown[] = [];
    const enqueue = (subject: string) =>
      opened.store.transaction(async (tx) => {
        await tx.jobs.enqueue(job(subject));
        tx.afterCommit(() => seen.push(other.prepare("select count(*) from jobs").pluck().get()));
      });

    await Promise.all(["a", "b"].map(enqueue));
    other.close();

    expect(seen).toEqual([2, 2]);
  });

  test("the outer handle throws inside a transaction", async () => {
    await using opened = await openFile();
    const { store } = opened;
    await expect(store.transaction(() => store.read.jobs.count("ready"))).rejects.toThrow("use its own handle");
    await expect(store.transaction(() => store.transaction(async () => {}))).rejects.toThrow("use its own handle");
  });

  test("a body that awaits anything else is rolled back, and cannot write when it wakes", async () => {
    await using opened = await openFile();
    const { store } = opened;
    let body: Promise<unknown> | undefined;
    const stalled = store.transaction((tx) => {
      body = tx.jobs
        .enqueue(job("before"))
        .then(() => sleep(1))
        .then(() => tx.jobs.enqueue(job("after")));
      return body;
    });
    const neighbour = store.transaction((tx) => tx.jobs.enqueue(job("neighbour")));

    await expect(stalled).rejects.toThrow("may await only the store");
    await expect(body).rejects.toThrow("has ended");
    await neighbour;
    expect(await store.read.jobs.count("ready")).toBe(1);
  });
});

describe("opening", () => {
  const digest = (file: string) => createHash("sha256").update(readFileSync(file)).digest("hex");

  test("a new store is private, and keeps its rows when opened again", async () => {
    using folder = scratchFolder();
    const first = await Store.open(folder.file("store.db"));
    await first.transaction((tx) => tx.jobs.enqueue(job("a")));
    await first.close();

    const second = await Store.open(folder.file("store.db"));
    expect(await second.read.jobs.count("ready")).toBe(1);
    await second.close();
    expect(statSync(folder.file("store.db")).mode & 0o777).toBe(0o600);
  });

  test.each([
    ["insert into kysely_migration values ('9999-future', 'later')", "newer Switchyard"],
    ["pragma user_version = 9999", "newer Switchyard"],
    ["drop table kysely_migration", "some other program"],
  ])("after `%s` the store is refused untouched", async (sql, reason) => {
    using folder = scratchFolder();
    const file = folder.file("store.db");
    await (await Store.open(file)).close();
    new Sqlite(file).exec(sql).close();
    const before = digest(file);

    await expect(Store.open(file)).rejects.toThrow(reason);
    expect(digest(file)).toBe(before);
  });

  test("a file that is no database is refused, and not replaced by an empty store", async () => {
    using folder = scratchFolder();
    const file = folder.file("store.db");
    writeFileSync(file, "not a database, though long enough to be read as one");

    await expect(Store.open(file)).rejects.toThrow(/cannot be opened.*restore it from a backup/);
    expect(readFileSync(file, "utf8")).toContain("not a database");
  });
});

test("a lock has one holder at a time, whatever its file holds", () => {
  using folder = scratchFolder();
  const file = folder.file("lock");
  writeFileSync(file, `${process.pid}\n`.repeat(50));

  const first = tryLock(file);
  expect(first).toBeDefined();
  expect(tryLock(file)).toBeUndefined();
  first?.release();
  const second = tryLock(file);
  expect(second).toBeDefined();
  second?.release();
});
