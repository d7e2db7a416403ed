import { expect, test } from "vitest";
import { ADA, openAdapter, startBot } from "./bot.fixture.ts";

const BOT = "@yard_4242_bot";
const BOT_USER = { id: 4242, is_bot: true, first_name: "Yard" };
const BOB = { id: 1002, first_name: "Bob" };
const inTopic = (id: number) => ({ message_thread_id: id, is_topic_message: true });

async function startGroup() {
  const started = await startBot();
  const receive = async () => {
    void started.listen();
    await started.bot.polled();
    return started.gateway.accepted;
  };
  return { ...started, group: started.bot.group(-100), from: started.ada.from, receive };
}

test.each([
  ["hello", "hello", false],
  [`${BOT} hello`, "hello", true],
  [`😀 ${BOT.toUpperCase()}, look`, "😀 look", true],
  [`thanks ${BOT}`, "thanks", true],
  [BOT, "", true],
  [`${BOT}2 hello`, `${BOT}2 hello`, false],
  [`/model${BOT} big`, "/model big", true],
  [`/unknown${BOT}`, "/unknown", true],
  [`${BOT} /stop`, "/stop", true],
  ["/stop", "/stop", true],
  ["/weather", "/weather", false],
  ["type /stop", "type /stop", false],
])("in a group, %j reads %j, addressed: %s", async (written, text, isAddressed) => {
  const { group, from, receive } = await startGroup();
  group.post({ from, text: written });
  expect(await receive()).toMatchObject([{ text, isAddressed }]);
});

test.each<[string, Record<string, unknown>, object]>([
  [
    "a mention by name",
    { text: "Yard hi", entities: [{ type: "text_mention", offset: 0, length: 4, user: BOT_USER }] },
    { text: "hi", isAddressed: true },
  ],
  [
    "someone else's mention by name",
    { text: "Bob hi", entities: [{ type: "text_mention", offset: 0, length: 3, user: BOB }] },
    { text: "Bob hi", isAddressed: false },
  ],
  [
    "a link behind words",
    { text: "see this", entities: [{ type: "text_link", offset: 4, length: 4, url: "https://example.com" }] },
    { text: "see this (https://example.com)" },
  ],
  [
    "a reply to the bot, which is no topic",
    { text: "why", message_thread_id: 9, reply_to_message: { from: BOT_USER, text: "No." } },
    { isAddressed: true, quote: { senderName: "Yard", text: "No." }, places: [["-100"]] },
  ],
  [
    "a reply to a chosen part",
    { text: "why", quote: { text: "two" }, reply_to_message: { from: BOB, text: "one two" } },
    { isAddressed: false, quote: { senderName: "Bob", text: "two" } },
  ],
  [
    "a quote from another chat",
    { text: "why", quote: { text: "news" }, external_reply: { origin: { chat: { title: "Daily" } } } },
    { quote: { senderName: "Daily", text: "news" } },
  ],
  ["a reply to a photo", { text: "?", reply_to_message: { from: BOB, photo: [] } }, { quote: { text: "[photo]" } }],
  [
    "a forwarded command",
    { text: "/stop", forward_origin: { type: "user", sender_user: BOB } },
    { forwardedFrom: "Bob", isAddressed: false },
  ],
  ["a forwarded command for another bot", { text: "/a@b_bot", forward_origin: {} }, { text: "/a@b_bot" }],
  [
    "a channel's post in its discussion group",
    { text: "news", sender_chat: { id: -200 }, is_automatic_forward: true },
    { sender: { id: "-200", isBot: true } },
  ],
  ["a hidden forward", { text: "a", forward_origin: { sender_user_name: "Eve" } }, { forwardedFrom: "Eve" }],
  ["another bot", { text: "beep", from: { id: 5, is_bot: true } }, { sender: { id: "5", isBot: true } }],
  [
    "a photo of an album, in its largest size",
    { caption: `${BOT} look`, media_group_id: "77", photo: [{ file_id: "s" }, { file_id: "l", file_size: 9 }] },
    {
      text: "look",
      isAddressed: true,
      albumId: "77",
      attachments: [{ kind: "image", name: "photo.jpg", mediaType: "image/jpeg", size: 9, ref: "l" }],
    },
  ],
  [
    "a document",
    { document: { file_id: "d", file_name: "a.pdf", mime_type: "application/pdf" } },
    { text: "", attachments: [{ kind: "file", name: "a.pdf", mediaType: "application/pdf" }] },
  ],
  ["an image as a file", { document: { file_id: "d", mime_type: "image/png" } }, { attachments: [{ kind: "image" }] }],
  ["a voice note", { voice: { file_id: "v" } }, { attachments: [{ kind: "voice", mediaType: "audio/ogg" }] }],
  ["music", { audio: { file_id: "a" } }, { attachments: [{ kind: "file", name: "audio.mp3" }] }],
  ["a video", { video: { file_id: "v" } }, { attachments: [{ kind: "file", mediaType: "video/mp4" }] }],
  ["a location", { location: { latitude: 59.9, longitude: 0 } }, { text: "[location: 59.9, 0]" }],
  [
    "a venue",
    { location: {}, venue: { title: "Cafe", address: "Main St", location: { latitude: 1, longitude: 2 } } },
    { text: "[venue: Cafe, Main St, 1, 2]" },
  ],
  ["a contact", { contact: { first_name: "Bob", phone_number: "+15550100" } }, { text: "[contact: Bob, +15550100]" }],
  ["a poll", { poll: { question: "Tea?", options: [{ text: "Y" }, { text: "N" }] } }, { text: "[poll: Tea?, Y / N]" }],
  ["a sticker", { sticker: { file_id: "s", emoji: "👍" } }, { text: "[sticker: 👍]", attachments: [] }],
  ["a game", { game: {} }, { text: "", unsupported: "game" }],
  ["half a character", { text: "half \ud83d" }, { text: "half \ufffd" }],
])("translates %s", async (_name, fields, expected) => {
  const { group, from, receive } = await startGroup();
  group.post({ from, ...fields });
  expect(await receive()).toMatchObject([expected]);
});

test("a command for another bot is not passed on", async () => {
  const { group, from, receive } = await startGroup();
  group.post({ from, text: "/stop@other_bot now" });
  group.post({ from, text: `${BOT} /stop@other_bot` });
  group.post({ from, text: "/stop@other_bot", reply_to_message: { from: BOT_USER, text: "No." } });
  group.post({ from, text: "try /stop@other_bot" });
  expect(await receive()).toMatchObject([{ text: "try /stop@other_bot" }]);
});

test("only a fresh edit of a recent message is passed on", async () => {
  const { bot, group, from, receive } = await startGroup();
  const hoursAgo = (hours: number) => Math.floor(Date.now() / 1000) - hours * 3600;
  const original = group.message(group.post({ from, text: "original" }).messageId);
  for (const fields of [
    { text: "stale edit", date: hoursAgo(30), edit_date: hoursAgo(25) },
    { text: "old message", date: hoursAgo(49), edit_date: hoursAgo(0) },
    { text: "never edited", date: hoursAgo(1) },
    { text: "edited during an outage", date: hoursAgo(47), edit_date: hoursAgo(23) },
  ]) {
    bot.updates.push({ edited_message: { ...original, ...fields } });
  }
  expect((await receive()).map(({ text }) => text)).toEqual(["original", "edited during an outage"]);
});

test("a threadId cannot lead a send out of its chat", async () => {
  const { bot, send } = await startGroup();
  await send("hello", { address: { ...ADA, threadId: "-100" } });
  expect(bot.calls("sendMessage")).toMatchObject([{ chat_id: ADA.chatId }]);
});

test("an unknown kind of direct message is not passed over in silence", async () => {
  const { ada, receive } = await startGroup();
  ada.sends({ hologram: {} });
  expect(await receive()).toMatchObject([{ unsupported: "message without text" }]);
});

test("a topic is a peer within its chat, and its opening notice is no reply", async () => {
  const { bot, group, from, receive } = await startGroup();
  group.post({ from, text: "general" });
  group.post({ from, text: "topic", ...inTopic(group.openTopic(bot.from, "Plans")) });
  const [general, topic] = await receive();

  const peer = { kind: "group", id: "-100" };
  expect(general?.route).toEqual({ channel: "telegram", accountId: "work", peer });
  expect(topic).toMatchObject({
    address: { chatId: "-100", threadId: "2" },
    route: { peer: { kind: "group", id: "-100:topic:2" }, parentPeer: peer },
    places: [["-100"], ["2"]],
    isAddressed: false,
    quote: undefined,
  });
});

test("a topic in a direct chat has a session of its own", async () => {
  const { ada, receive } = await startGroup();
  ada.sends({ text: "hi", ...inTopic(9) });
  expect(await receive()).toMatchObject([
    {
      address: { threadId: "9" },
      route: { peer: { kind: "direct", id: "1001" } },
      sessionThread: "1001:9",
      places: [],
    },
  ]);
});

test("a chat that writes is the sender, and never the placeholder", async () => {
  const { bot, group, receive } = await startGroup();
  group.post({ text: "admin", from: { id: 1087968824, is_bot: true }, sender_chat: { id: -100, title: "Team" } });
  bot.group(-200, "channel").post({ text: "news" });
  expect((await receive()).map(({ sender, route }) => [sender, route.peer])).toEqual([
    [
      { id: "-100", name: "Team" },
      { kind: "group", id: "-100" },
    ],
    [
      { id: "-200", name: "Chat -200", isBot: true },
      { kind: "channel", id: "-200" },
    ],
  ]);
});

test("an edit has its message's id, and a moving location is no edit", async () => {
  const { bot, group, from, receive } = await startGroup();
  const { messageId } = group.post({ from, text: "helo" });
  group.edit(messageId, `${BOT} hello`);
  bot.updates.push({ edited_message: { ...group.message(messageId), text: undefined, entities: [], location: {} } });
  const accepted = await receive();
  expect(accepted).toMatchObject([
    { messageId: "1", isEdit: undefined },
    { messageId: "1", isEdit: true, text: "hello", isAddressed: true },
  ]);
  expect(accepted[0]?.dedupeKey).not.toBe(accepted[1]?.dedupeKey);
});

test("a group that becomes a supergroup is known by both ids, also after a restart", async () => {
  const { telegram, bot, from, gateway, controller, receive } = await startGroup();
  const supergroup = bot.migrate(bot.group(-7, "group"), -1007, from);
  supergroup.post({ from, text: "first" });
  await receive();
  controller.abort();

  const restarted = openAdapter(telegram.url, { gateway });
  await restarted.send("hello", { address: { ...ADA, chatId: "-7" } });
  expect(bot.calls("sendMessage")).toMatchObject([{ chat_id: "-1007" }]);
  supergroup.post({ from, text: "second" });
  void restarted.listen();
  await expect.poll(restarted.texts, { timeout: 30_000 }).toEqual(["first", "second"]);
  const migrated = { address: { chatId: "-1007" }, formerChatId: "-7", places: [["-1007", "-7"]] };
  expect(gateway.accepted).toMatchObject([migrated, migrated]);
});
