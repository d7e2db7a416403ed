import { eventually, gate } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { addressOf, startBench } from "./bench.fixture.ts";

const { signal } = new AbortController();
const photo = { name: "cat.png", mediaType: "image/png", bytes: Buffer.from("meow") };

async function connected() {
  const bench = await startBench();
  await bench.connect();
  return bench;
}

test("a direct message is routed by its sender and answered in its chat", async () => {
  await using bench = await connected();
  const chat = bench.discord.direct("ada");
  const id = chat.say("hello");
  const ada = bench.discord.idOf("ada");

  expect(await bench.heard("hello")).toEqual({
    dedupeKey: id,
    messageId: id,
    address: addressOf(chat.channel.id),
    route: { channel: "discord", accountId: "default", peer: { kind: "direct", id: ada } },
    places: [],
    sender: { id: ada, name: "Ada" },
    text: "hello",
    isAddressed: false,
    attachments: [],
    sentAt: expect.closeTo(Date.now(), -6),
  });
  expect(bench.gateway.identity).toBe("yardbot");
});

test("a channel has its server and roles, and its category is no parent", async () => {
  await using bench = await connected();
  const { group, guildId } = bench.discord;
  const roleId = bench.discord.giveRole("ada");
  group.say("hello");

  const { route, places } = await bench.heard("hello");
  expect(route).toEqual({
    channel: "discord",
    accountId: "default",
    peer: group.peer,
    guildId,
    memberRoleIds: [roleId],
  });
  expect(places).toEqual([[guildId], [group.channel.id, "general"]]);
});

test.each(["text", "forum"] as const)("a new thread in a %s channel has that channel as its parent", async (kind) => {
  await using bench = await connected();
  const { world } = bench.server;
  const parent = world.addChannel(kind, "Help-Desk");
  const thread = world.addChannel("thread", "Printer", parent);
  world.post(thread, world.ada, "hello");

  expect(await bench.heard("hello")).toMatchObject({
    address: addressOf(thread.id),
    route: { peer: { kind: "channel", id: thread.id }, parentPeer: { kind: "channel", id: parent.id } },
    places: [[world.guildId], [parent.id, "help-desk"], [thread.id]],
  });
});

test("a private thread is marked as such, and a public one is not", async () => {
  await using bench = await connected();
  const { world } = bench.server;
  const thread = world.addChannel("thread", "Secret", bench.discord.group.channel);
  world.emit("THREAD_CREATE", Object.assign(thread, { type: 12 }));
  world.post(thread, world.ada, "hush");
  bench.discord.thread.say("aloud");

  expect(await bench.heard("hush")).toMatchObject({ isPrivateThread: true });
  expect(await bench.heard("aloud")).not.toHaveProperty("isPrivateThread");
});

test("a thread that has to be looked up does not fall behind later messages", async () => {
  await using bench = await connected();
  const { thread, group } = bench.discord;
  bench.server.world.emit("THREAD_UPDATE", thread.channel);
  const lookUp = bench.server.fail(/^GET \/channels\/\d+$/, "withhold");
  thread.say("first");
  group.say("second");
  await lookUp.struck();
  lookUp.lift();

  await bench.heard("second");
  expect(bench.texts()).toEqual(["first", "second"]);
  expect(bench.gateway.accepted[0]?.route.parentPeer).toEqual(group.peer);
});

test("the bot and its role address it, and other tokens become words", async () => {
  await using bench = await connected();
  const { bot, bob, botRoleId, opsRoleId } = bench.server.world;
  const { group } = bench.discord;
  group.say(`<@${bot.id}> /stop`);
  group.say(`hey <@&${botRoleId}> there`);
  group.say(`<@!${bob.id}> <@&${opsRoleId}> <#${group.channel.id}> <a:wave:12> </new:34> <t:0:R> \`<#5>\``);
  group.say("end");

  await bench.heard("end");
  expect(bench.gateway.accepted.map(({ text, isAddressed }) => [text, isAddressed])).toEqual([
    ["/stop", true],
    ["hey there", true],
    ["@Bob @ops #general :wave: /new 1970-01-01T00:00:00.000Z `<#5>`", false],
    ["end", false],
  ]);
});

test("a reply carries its quote, and one to the bot is addressed", async () => {
  await using bench = await connected();
  const { world } = bench.server;
  const { group } = bench.discord;
  group.say("to Bob", { replyTo: group.say("lunch?", { from: "bob" }) });
  group.say("to the bot", { replyTo: world.post(group.channel, world.bot, "Platform 4.").id });

  expect(await bench.heard("to Bob")).toMatchObject({
    isAddressed: false,
    quote: { senderName: "Bob", text: "lunch?" },
  });
  expect(await bench.heard("to the bot")).toMatchObject({ isAddressed: true, quote: { text: "Platform 4." } });
});

test("only a fresh change of the text is an edit", async () => {
  await using bench = await connected();
  const { world } = bench.server;
  const { group } = bench.discord;
  const id = group.say("tpyo");
  world.announce("MESSAGE_UPDATE", group.message(id));
  world.announce("MESSAGE_UPDATE", { ...group.message(id), edited_timestamp: "2024-01-01T00:00:00Z" });
  group.edit(id, "typo");

  const edit = await bench.heard("typo");
  expect(bench.texts()).toEqual(["tpyo", "typo"]);
  expect(edit).toMatchObject({ isEdit: true, messageId: id });
  expect(edit.dedupeKey).not.toBe(id);
});

test("bots and webhooks are marked, and notices and the bot's own messages are skipped", async () => {
  await using bench = await connected();
  const { world } = bench.server;
  const { group } = bench.discord;
  world.edit(world.post(group.channel, world.bot, "mine"), "still mine");
  world.post(group.channel, world.ada, "pinned", { type: 6 });
  group.say("beep", { from: "robot" });
  const embeds = [
    { type: "rich", title: "Build failed" },
    { type: "link", title: "A preview" },
  ];
  world.post(group.channel, { id: "77", username: "CI", global_name: null }, "", { webhook_id: "77", embeds });

  await bench.heard("Build failed");
  expect(bench.gateway.accepted.map(({ sender }) => [sender.name, sender.isBot])).toEqual([
    ["Robot", true],
    ["CI", true],
  ]);
});

test("a forward is someone else's words, with their files, and a sticker is named", async () => {
  await using bench = await connected();
  const { world } = bench.server;
  const { group } = bench.discord;
  group.say("/reset", { forwarded: true, files: [photo] });
  world.post(group.channel, world.ada, "look", { sticker_items: [{ name: "Wave" }] });

  expect(await bench.heard("/reset")).toMatchObject({ forwardedFrom: "someone", attachments: [{ name: "cat.png" }] });
  expect(await bench.heard("look")).toMatchObject({ unsupported: "sticker" });
});

test("attachments are fetched within the limit, also after their address has expired", async () => {
  await using bench = await connected();
  const voice = { name: "voice-message.ogg", mediaType: "audio/ogg", bytes: Buffer.from("hum"), isVoice: true };
  const expired = { name: "a.txt", mediaType: "text/plain; charset=utf-8", bytes: Buffer.from("old"), expired: true };
  bench.discord.group.say("files", { files: [photo, voice, expired, { ...photo, broken: true }] });
  const { attachments } = await bench.heard("files");
  const fetchOne = async (index, maxBytes = 100) =>
    String(await bench.channel.download(attachments[index], maxBytes, signal));

  expect(attachments.map(({ kind }) => kind)).toEqual(["image", "voice", "file", "image"]);
  expect([await fetchOne(0), await fetchOne(1), await fetchOne(2)]).toEqual(["meow", "hum", "old"]);
  await expect(fetchOne(0, 3)).rejects.toMatchObject({ isFinal: true });
  await expect(fetchOne(3)).rejects.toMatchObject({ isFinal: false, message: "the platform answered 500" });
});

test("a slash command is stored, and only then acknowledged", async () => {
  await using bench = await connected();
  const { interactions, world } = bench.server;
  let stateAtCommit;
  bench.gateway.beforeCommit = async () => {
    stateAtCommit = seen.state;
  };
  const seen = interactions.command(bench.discord.thread.channel, world.ada, "/model big_one");

  expect(await bench.heard("/model big_one")).toMatchObject({
    isAddressed: true,
    route: { parentPeer: bench.discord.group.peer },
  });
  await eventually("the acknowledgement", () => seen.state === "answered");
  expect([stateAtCommit, seen.isEphemeral]).toEqual(["unanswered", true]);
  expect(bench.discord.registeredCommands()).toEqual(["stop", "model"]);
});

test("a command whose commit is slow and fails neither times out nor stays thinking", async () => {
  await using bench = await startBench({ acknowledgeMs: 1 });
  const listening = await bench.connect();
  const commit = gate();
  bench.gateway.beforeCommit = () => commit.opened.then(() => Promise.reject(new Error("disk full")));
  const seen = bench.server.interactions.command(bench.discord.group.channel, bench.server.world.ada, "/stop");

  await eventually("the deferral", () => seen.state === "thinking");
  commit.open();
  expect(await listening.ended).toMatchObject({ message: "disk full" });
  expect(seen).toEqual({ state: "answered", text: expect.stringContaining("try again"), isEphemeral: true });
});

test("a press names who pressed, and only they see its answer", async () => {
  await using bench = await connected();
  const { group } = bench.discord;
  const content = { text: "Go on?", format: "plain", buttons: [{ id: "yes1", label: "Yes" }] };
  const { messageId } = await bench.channel.send({ address: addressOf(group.channel.id), key: "k", content }, signal);

  expect(await group.press(messageId, "Yes", "bob")).toBe("pressed yes1");
  expect(bench.gateway.presses).toMatchObject([
    { buttonId: "yes1", sender: { name: "Bob" }, route: { peer: group.peer } },
  ]);
});
