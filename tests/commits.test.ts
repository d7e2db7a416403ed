// Each synced commit adds to every reply, so their number is pinned.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { eventually, scratchFolder, startYard } from "@switchyard/testkit";
import { expect, test } from "vitest";

const WRITES = [
  'insert into "inbox"',
  'insert into "runs"',
  'update "runs"',
  'insert into "messages"',
  'insert into "reservations"',
  'insert into "model_calls"',
  'insert into "outbox"',
  'update "outbox"',
];

test("a plain reply takes three commits: the message, the step with its cost, and the answer with its intent", async () => {
  using folder = scratchFolder();
  const preload = join(import.meta.dirname, "bench/profile.preload.cjs");
  await using yard = await startYard({
    store: "sqlite",
    script: () => "ok",
    env: { NODE_OPTIONS: `--require ${JSON.stringify(preload)}`, PROFILE_FILE: folder.file("steps.json") },
  });
  await eventually("the bot", async () => (await yard.call("status", {})).ready);
  yard.user(1).says("hello");
  await yard.user(1).sees("ok");
  await yard.stop();

  const steps: { what: string }[] = JSON.parse(readFileSync(folder.file("steps.json"), "utf8"));
  const trace = steps.map(({ what }) => what).join("\n");
  const commits = trace.slice(0, trace.indexOf("request sendMessage")).split(/^commit$/m);
  // The start and housekeeping have commits too, with none of these writes.
  const ofTheReply = commits
    .map((commit) => WRITES.filter((write) => commit.includes(write)))
    .filter((writes) => writes.length > 0);

  expect(ofTheReply).toEqual([
    ['insert into "inbox"', 'insert into "runs"'],
    ['update "runs"', 'insert into "messages"', 'insert into "reservations"'],
    ['update "runs"', 'insert into "messages"', 'insert into "model_calls"', 'insert into "outbox"', 'update "outbox"'],
  ]);
});
