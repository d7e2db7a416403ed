// Each synced commit adds to every reply, so their number is pinned.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { eventually, scratchFolder, startYard } from "@switchyard/testkit";
import { expect, test } from "vitest";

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

  const steps = JSON.parse(readFileSync(folder.file("steps.json"), "utf8")).map(({ what }) => what);
  const commits = steps
    .slice(0, steps.indexOf("request sendMessage"))
    .join("\n")
    .split(/^commit$/m);
  const commitOf = (statement) => commits.findIndex((commit) => commit.includes(statement));
  expect(commitOf('insert into "runs"')).toBe(commitOf('insert into "inbox"'));
  expect(commitOf('insert into "reservations"')).toBe(commitOf('insert into "messages"'));
  expect(commitOf('insert into "outbox"')).toBe(commitOf('insert into "model_calls"'));
  expect(commitOf('update "outbox"')).toBe(commitOf('insert into "outbox"'));
  expect(commitOf('update "outbox"')).toBeGreaterThan(0);
});
