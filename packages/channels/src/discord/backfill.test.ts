import { discordRateLimit, discordRefusal, eventually } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { startBench } from "./bench.fixture.ts";
import { idAt } from "./snowflake.ts";

const HISTORY = /^GET \/channels\/\d+\/messages$/;
const hoursAgo = (hours) => Date.now() - hours * 3_600_000;

/** The gateway has heard Ada in the group and in her direct chat, and is now down. */
async function afterFirstSession(timing) {
  const bench = await startBench(timing);
  const listening = await bench.connect();
  bench.discord.direct("ada").say("hello");
  bench.discord.group.say("hello all");
  await bench.heard("hello all");
  await listening.stop();
  bench.gateway.accepted.length = 0;
  return bench;
}

test("the first connection answers no history, and nor does the second", async () => {
  await using bench = await startBench();
  const { world } = bench.server;
  bench.connection.knownUserIds = [world.ada.id];
  for (const channel of [bench.discord.group.channel, world.direct(world.ada)]) {
    world.post(channel, world.ada, "old", { id: world.idAt(Date.now() - 1000) });
  }
  await (await bench.connect()).stop();
  await bench.connect();

  expect(bench.texts()).toEqual([]);
});

test("a gap is fetched from known chats, new ones and the direct chats of known people, and from no quiet one", async () => {
  await using bench = await afterFirstSession();
  const { discord, server } = bench;
  const { world } = server;
  const roleId = discord.giveRole("ada");
  bench.connection.knownUserIds = [world.bob.id];
  discord.direct("ada").say("known direct");
  discord.direct("bob").say("first direct");
  discord.group.say("known channel", { mention: true });
  world.post(discord.group.channel, world.bot, "the bot's own");
  discord.thread.say("first in thread");
  world.post(world.addChannel("thread", "New", world.addChannel("forum", "ideas")), world.ada, "new post");
  await bench.connect();

  expect(bench.texts().toSorted()).toEqual([
    "first direct",
    "first in thread",
    "known channel",
    "known direct",
    "new post",
  ]);
  expect(await bench.heard("known channel")).toMatchObject({
    isAddressed: true,
    route: { guildId: world.guildId, memberRoleIds: [roleId] },
  });
  expect(server.calls.filter(({ line }) => HISTORY.test(line))).toHaveLength(5);
  expect(bench.gateway.warnings).toEqual([]);
});

test("a long gap comes oldest first, before a live message, and once", async () => {
  await using bench = await afterFirstSession();
  const { group, thread } = bench.discord;
  const missed = Array.from({ length: 250 }, (_, index) => `missed ${index}`);
  for (const text of missed) group.say(text);
  const firstPage = bench.server.fail(HISTORY, "withhold");
  const listening = bench.listen();
  await firstPage.struck();
  thread.say("elsewhere");
  group.say("live");
  await bench.heard("elsewhere");
  firstPage.lift();
  await bench.heard("live");
  await listening.stop();
  await bench.connect();

  expect(bench.texts()).toEqual(["elsewhere", ...missed, "live"]);
});

test("a live message during a backfill that never ends moves no cursor past the gap", async () => {
  await using bench = await afterFirstSession();
  const { group, thread } = bench.discord;
  group.say("missed");
  const page = bench.server.fail(HISTORY, "withhold");
  const listening = bench.listen();
  await page.struck();
  thread.say("elsewhere");
  group.say("live");
  await bench.heard("elsewhere");
  await listening.stop();
  await bench.connect();

  expect(bench.texts()).toEqual(["elsewhere", "missed", "live"]);
});

test("a failed commit ends the session, and nothing is skipped", async () => {
  await using bench = await startBench();
  const listening = await bench.connect();
  bench.gateway.beforeCommit = async ([message]) => {
    if (message?.text === "first") throw new Error("disk full");
  };
  bench.discord.group.say("first");
  bench.discord.group.say("second");
  expect(await listening.ended).toMatchObject({ message: "disk full" });
  expect(await bench.listen().ended).toMatchObject({ message: "disk full" });
  bench.gateway.beforeCommit = async () => {};
  await bench.connect();

  expect(bench.texts()).toEqual(["first", "second"]);
});

test("a stranger's first direct message is not lost to a failed commit", async () => {
  await using bench = await startBench();
  const listening = await bench.connect();
  bench.gateway.beforeCommit = () => Promise.reject(new Error("disk full"));
  bench.discord.direct("bob").say("first");
  await listening.ended;
  bench.gateway.beforeCommit = async () => {};
  await bench.connect();

  expect(bench.texts()).toEqual(["first"]);
});

test("a known thread that was archived during the gap is still read", async () => {
  await using bench = await startBench();
  const { thread } = bench.discord;
  const listening = await bench.connect();
  thread.say("before");
  await bench.heard("before");
  await listening.stop();
  thread.say("during");
  thread.channel.thread_metadata = { archived: true };
  await bench.connect();

  expect(bench.texts()).toEqual(["before", "during"]);
});

test("messages over 48 hours old are left, with one warning", async () => {
  await using bench = await startBench();
  const { world } = bench.server;
  bench.gateway.stored.set("began", String(idAt(hoursAgo(100))));
  for (const hours of [49, 47]) {
    world.post(bench.discord.group.channel, world.ada, `${hours} hours ago`, { id: world.idAt(hoursAgo(hours)) });
  }
  await (await bench.connect()).stop();
  await bench.connect();

  expect(bench.texts()).toEqual(["47 hours ago"]);
  expect(bench.gateway.warnings).toEqual([expect.stringMatching(/#general.*48 hours/)]);
});

test("what a server wrote before the bot joined it is not answered", async () => {
  await using bench = await startBench();
  const { world } = bench.server;
  bench.gateway.stored.set("began", String(idAt(hoursAgo(3))));
  world.post(bench.discord.group.channel, world.ada, "before", { id: world.idAt(hoursAgo(2)) });
  world.joinedAt = new Date(hoursAgo(1)).toISOString();
  bench.discord.group.say("after");
  await bench.connect();

  expect(bench.texts()).toEqual(["after"]);
});

test("a hidden channel is passed over, and a known one without history is reported", async () => {
  await using bench = await afterFirstSession();
  const { group, unlistedGroup } = bench.discord;
  group.say("unreadable");
  unlistedGroup.say("hidden");
  bench.server.world.withoutHistory.add(group.channel.id);
  bench.server.fail(new RegExp(`/channels/${unlistedGroup.peer.id}`), discordRefusal(403, 50001, "Missing Access"));
  await bench.connect();

  expect(bench.gateway.warnings).toEqual([expect.stringMatching(/#general.*Read Message History/)]);
});

test("brief trouble with history is outlasted in silence", async () => {
  await using bench = await afterFirstSession();
  bench.discord.group.say("missed");
  bench.server.fail(HISTORY, discordRateLimit(0.01));
  bench.server.fail(HISTORY, "cut");
  await bench.connect();

  expect([bench.texts(), bench.gateway.warnings]).toEqual([["missed"], []]);
});

const historyOf = ({ channel }) => new RegExp(`^GET /channels/${channel.id}/messages$`);

test.each([
  ["fails", { status: 500 }, { catchUpAgainMs: 600_000 }],
  ["hangs", "withhold", { catchUpWaitMs: 20 }],
])("a channel whose history %s holds up nothing, and keeps its cursor", async (_name, effect, timing) => {
  await using bench = await afterFirstSession(timing);
  const { group, thread } = bench.discord;
  group.say("missed");
  thread.say("missed elsewhere");
  const outage = bench.server.fail(historyOf(group), effect, Infinity);
  const listening = bench.listen();
  await outage.struck();
  group.say("live");
  bench.discord.direct("ada").say("direct");
  await Promise.all(["missed elsewhere", "live", "direct"].map((text) => bench.heard(text)));
  expect(await listening.stop()).toBeUndefined();

  outage.lift();
  await bench.connect();
  expect(bench.texts()).toContain("missed");
});

test("a history that failed is tried again alone, with one warning", async () => {
  await using bench = await afterFirstSession();
  bench.discord.group.say("missed");
  bench.server.fail(HISTORY, { status: 502 }, 9);
  await bench.connect();

  expect(bench.texts()).toEqual(["missed"]);
  expect(bench.gateway.warnings).toEqual([expect.stringMatching(/#general.*try again.*502/)]);
});

test("a history that never recovers is given up, and the next session finds its gap", async () => {
  await using bench = await afterFirstSession();
  bench.discord.group.say("missed");
  const outage = bench.server.fail(HISTORY, { status: 500 }, Infinity);
  const listening = bench.listen();
  await eventually("the last try", () => bench.gateway.warnings.some((warning) => warning.startsWith("Gave up")));
  bench.discord.group.say("live");
  await bench.heard("live");
  await listening.stop();
  expect(outage.strikes).toBe(40);

  outage.lift();
  await bench.connect();
  expect(bench.texts()).toContain("missed");
});

test("a direct chat that cannot be opened holds up no other", async () => {
  await using bench = await afterFirstSession({ catchUpAgainMs: 600_000 });
  const { world } = bench.server;
  bench.connection.knownUserIds = [world.ada.id, world.bob.id];
  bench.discord.direct("bob").say("missed");
  bench.server.fail(/^POST .*\/channels$/, { status: 500 }, 4);
  bench.listen();
  await bench.heard("missed");

  expect(bench.gateway.warnings).toEqual([expect.stringContaining(`the direct chat with ${world.ada.id}`)]);
});
