import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { eventually, startYard, type Yard } from "@switchyard/testkit";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { answer, never, said } from "./scripts.ts";

const alter = (yard: Yard, sql: string) => new Sqlite(join(yard.home, "switchyard.db")).exec(sql).close();
const notices = async (yard: Yard) =>
  (await yard.call("status", {})).notices.filter(({ subject }) => subject === "store");

test("an upgrade that meets unreadable rows keeps the rest running, and names them", async () => {
  await using yard = await startYard({
    store: "sqlite",
    script: (request) => (said(request) === "hang" ? never : answer(request)),
  });
  const [ada, bob, cy, di] = [yard.user(1), yard.user(2), yard.user(3), yard.user(4)];
  yard.configure((config) => (config.session = { dmScope: "per-peer" }));
  await yard.restart();
  for (const name of ["lost", "kept"]) {
    expect(await yard.cli("cron", "add", "--name", name, "--every", "1h", "check")).toMatchObject({ code: 0 });
  }
  yard.bot.refuses("sendMessage", { code: 429, description: "Too Many Requests", parameters: { retry_after: 600 } });
  ada.says("one");
  await eventually("a waiting delivery", async () => (await yard.call("deliveries.list", {}))[0]?.error);
  for (const user of [bob, cy, di]) user.says("hang");
  await eventually("three runs at work", () => yard.model.requests.length === 4);
  await yard.crash();
  alter(
    yard,
    `update schedules set body = '{"name": "lost' where id = 1;
     update outbox set address = 'null';
     update messages set body = x'fffe00' where id = 2;
     update sessions set choices = '' where key like '%:1';
     update runs set origin = '?' where session_key like '%:2';
     update runs set terms = '?' where session_key like '%:3';
     delete from marks where key = 'reviewedBy';
     insert into marks values ('store', 'upgradeCopy', 'the-copy.db')`,
  );

  yard.model.script = answer;
  await yard.start();
  for (const user of [ada, bob]) user.says("two");
  await yard.idle();

  expect([ada, bob, cy, di].map((user) => user.received())).toEqual([
    ["re: two"],
    ["re: two"],
    ["I could not finish: its record in the store could not be read."],
    ["re: hang"],
  ]);
  expect((await yard.cli("cron", "list")).stdout).toContain("kept");
  expect(await yard.call("runs.list", {})).toHaveLength(5);
  expect(yard.log()).toMatch(/The store was migrated.*the-copy\.db/);
  const file = join(yard.home, "unreadable-rows.jsonl");
  expect(readFileSync(file, "utf8")).toContain(JSON.stringify('{"name": "lost'));
  const [notice] = await notices(yard);
  expect(notice?.message).toMatch(/\(runs \S+, runs \S+, outbox 1, schedules 1, sessions \S+:1, messages 2\)/);
  rmSync(file);
  expect(await notices(yard)).toEqual([]);
});

test("newer state is refused with the whole home unchanged, and a lost store stays in the status", async () => {
  await using yard = await startYard({ store: "sqlite" });
  await yard.stop();
  alter(yard, "pragma user_version = 9999");
  // What a start would bring up to date.
  writeFileSync(join(yard.home, "switchyard.schema.json"), '{"title": "of a newer version"}');
  rmSync(join(yard.home, "gateway.token"), { force: true });
  yard.configure((config) => (config.session = { dmScope: "per-peer" }));
  const files = () =>
    readdirSync(yard.home, { recursive: true, encoding: "utf8" })
      .map((name) => join(yard.home, name))
      .map((path) => [path, statSync(path).isFile() && readFileSync(path, "base64")]);
  const before = files();

  expect(await yard.cli("start")).toMatchObject({ code: 1, stderr: expect.stringContaining("newer Switchyard") });
  expect(files()).toEqual(before);

  writeFileSync(join(yard.home, "switchyard.db"), "overwritten");
  const damaged = files();
  expect(await yard.cli("start")).toMatchObject({ code: 1, stderr: expect.stringContaining("not a database") });
  expect(files()).toEqual(damaged);

  rmSync(join(yard.home, "switchyard.db"));
  await yard.start();
  await yard.restart();
  expect(await notices(yard)).toMatchObject([
    { severity: "warning", message: expect.stringContaining("a new one began") },
  ]);
});
