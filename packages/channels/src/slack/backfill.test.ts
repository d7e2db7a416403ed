import { eventually, SLACK } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { Bench, MENTION } from "./slack.fixture.ts";
import { tsAt } from "./wire.ts";

const { general, adaDirect } = SLACK;
const hoursAgo = (hours: number) => tsAt(Date.now() - hours * 3_600_000);

test("the first connection answers no old history", async () => {
  await using bench = await Bench.start();
  bench.slack.workspace.say(adaDirect, "old", { ts: hoursAgo(0.01) });
  await bench.catchUp();
  await bench.stop();
  await bench.catchUp();
  expect([bench.texts(), bench.gateway.warnings]).toEqual([[], []]);
});

test("chats, known and new threads and new conversations are caught up, oldest first and once", async () => {
  await using bench = await Bench.start();
  const { workspace } = bench.slack;
  const oldRoot = workspace.say(general, "old root", { ts: hoursAgo(500) });
  await bench.catchUp();
  workspace.say(general, "live reply", { thread_ts: oldRoot });
  const recentRoot = workspace.say(general, "recent root");
  await bench.heard("recent root");
  await bench.stop();
  bench.slack.sockets.unacknowledged.clear();

  workspace.say(general, "1", { thread_ts: recentRoot });
  const newRoot = workspace.say(general, `${MENTION} 2`);
  workspace.say(general, "3", { thread_ts: oldRoot });
  workspace.say(general, "ours", { user: SLACK.botUser });
  workspace.say(general, "4", { thread_ts: newRoot });
  workspace.conversations.set("D0NEW", { type: "im", user: SLACK.bob });
  workspace.say("D0NEW", "5");
  await bench.catchUp();
  await bench.stop();
  await bench.catchUp();

  expect(bench.texts()).toEqual(["live reply", "recent root", "1", "2", "3", "4", "5"]);
  expect(await bench.heard("2")).toMatchObject({ isAddressed: true, sessionThread: undefined });
  expect(await bench.heard("3")).toMatchObject({ sessionThread: oldRoot });
});

test("a fetched message equals its live copy", async () => {
  await using bench = await Bench.listening();
  const marks = new Map(bench.gateway.stored);
  bench.slack.workspace.say(SLACK.groupDirect, "hello");
  const live = await bench.heard("hello");
  await bench.stop();
  bench.slack.sockets.unacknowledged.clear();
  bench.gateway.stored.clear();
  await bench.gateway.marks.set(Object.fromEntries(marks));
  await bench.catchUp();
  expect(bench.gateway.accepted).toEqual([live, live]);
});

test("a long backlog is paged, through rate limits and passing faults", async () => {
  await using bench = await Bench.listening();
  await bench.stop();
  const texts = Array.from({ length: 450 }, (_, n) => String(n));
  for (const text of texts) bench.slack.workspace.say(adaDirect, text);
  bench.slack.fail("conversations.history", { status: 429, retryAfter: 0 }, 2);
  bench.slack.fail("conversations.history", { status: 500 }, 1);
  await bench.catchUp();
  expect(bench.texts()).toEqual(texts);
});

test("a live message during the wait for a rate limit does not carry the cursor over the gap", async () => {
  await using bench = await Bench.listening({ lookUpMs: 20 });
  const { slack } = bench;
  await bench.stop();
  slack.workspace.say(adaDirect, "missed");
  const limit = slack.fail("conversations.history", { status: 429, retryAfter: 600 });
  void bench.listen();
  await limit.struck();
  slack.workspace.say(adaDirect, "live");
  await bench.heard("live");
  await bench.stop();
  expect(limit.strikes()).toBe(1);

  limit.lift();
  await bench.catchUp();
  expect(bench.texts()).toContain("missed");
});

test("a live message gives way to missed ones", async () => {
  await using bench = await Bench.listening();
  const { slack } = bench;
  await bench.stop();
  slack.workspace.say(adaDirect, "missed");
  const slow = slack.fail("conversations.history", { lose: "withhold" }, 1);
  void bench.listen();
  await slow.struck();
  slack.workspace.say(adaDirect, "live");
  await eventually("its look-up", () => slack.calls.some(({ method }) => method === "users.info"));
  slow.lift();
  await bench.heard("live");
  expect(bench.texts()).toEqual(["missed", "live"]);
});

test("nothing older than 48 hours is fetched, and the cut is reported", async () => {
  await using bench = await Bench.start();
  bench.gateway.stored.set("read-everywhere", hoursAgo(100));
  bench.slack.workspace.say(adaDirect, "too old", { ts: hoursAgo(49) });
  bench.slack.workspace.say(adaDirect, "in time", { ts: hoursAgo(47) });
  await bench.catchUp();
  expect(bench.texts()).toEqual(["in time"]);
  expect(bench.gateway.warnings).toEqual([expect.stringMatching(/48 hours/)]);
});

test("followed threads are bounded in number and age", async () => {
  await using bench = await Bench.start();
  const { stored } = bench.gateway;
  const threads = () => [...stored.keys()].filter((key) => key.startsWith(`read:${general}:`));
  stored.set(`read:${general}:1.000001`, hoursAgo(8 * 24));
  await bench.catchUp();
  expect(threads()).toEqual([]);

  const { workspace } = bench.slack;
  const roots = Array.from({ length: 101 }, () => workspace.say(general, "root"));
  for (const root of roots) workspace.say(general, root, { thread_ts: root });
  await bench.heard(roots.at(-1)!);
  expect(threads()).toEqual(roots.slice(1).map((root) => `read:${general}:${root}`));
});

test("a refusal names the scope once, and the rest is still fetched", async () => {
  await using bench = await Bench.listening();
  await bench.stop();
  const { workspace } = bench.slack;
  for (const text of ["a", "b"]) workspace.say(general, "reply", { thread_ts: workspace.say(general, text) });
  bench.slack.fail("conversations.replies", { refuse: { error: "missing_scope", needed: "channels:history" } });
  await bench.catchUp();
  expect(bench.texts()).toEqual(["a", "b"]);
  expect(bench.gateway.warnings).toEqual([expect.stringMatching(/threads.*channels:history/)]);
});

const BROKEN = { refuse: { error: "internal_error" } };

test.each([
  ["fails", BROKEN, { catchUpAgainMs: 600_000 }],
  ["hangs", { lose: "withhold" }, { catchUpWaitMs: 20 }],
] as const)("a conversation whose history %s holds up nothing, and keeps its cursor", async (_name, effect, timing) => {
  await using bench = await Bench.listening(timing);
  const { slack, gateway } = bench;
  slack.workspace.say(general, "before");
  await bench.heard("before");
  await bench.stop();
  slack.workspace.say(general, "missed");
  const elsewhere = slack.workspace.say(adaDirect, "missed elsewhere");
  const fault = slack.intercept(({ method, args }) =>
    method === "conversations.history" && args.channel === general ? effect : undefined,
  );
  void bench.listen();
  await eventually("the other cursor to move", () => gateway.stored.get(`read:${adaDirect}`) === elsewhere);
  slack.workspace.say(general, "live");
  await bench.heard("live");
  await bench.stop();
  expect(await bench.ended).toBeUndefined();

  fault.lift();
  await bench.catchUp();
  expect(bench.texts()).toEqual(expect.arrayContaining(["missed elsewhere", "missed"]));
});

test.each(["users.conversations", "conversations.history", "conversations.replies"])(
  "%s is tried again after it has failed, with one warning",
  async (method) => {
    await using bench = await Bench.listening();
    await bench.stop();
    const { workspace } = bench.slack;
    workspace.say(general, "reply", { thread_ts: workspace.say(general, "root") });
    bench.slack.fail(method, BROKEN, 6);
    await bench.catchUp();
    expect(new Set(bench.texts())).toEqual(new Set(["root", "reply"]));
    expect(bench.gateway.warnings).toEqual([expect.stringMatching(/try again.*internal_error/)]);
  },
);

test("a thread that cannot be read does not keep back its conversation", async () => {
  await using bench = await Bench.listening({ catchUpAgainMs: 600_000 });
  await bench.stop();
  const { workspace } = bench.slack;
  workspace.say(general, "reply", { thread_ts: workspace.say(general, "root") });
  bench.slack.fail("conversations.replies", BROKEN);
  void bench.listen();
  await bench.heard("root");
  expect(bench.texts()).toEqual(["root"]);
});
