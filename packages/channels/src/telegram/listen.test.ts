import { getEventListeners } from "node:events";
import type { Inbound } from "@switchyard/protocol";
import { eventually, gate, sendJson, serve, startTelegram } from "@switchyard/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { ChannelError } from "../channel.ts";
import { createTelegramChannel } from "./channel.ts";
import type { Timing } from "./client.ts";

const TOKEN = "4242:very-secret";

interface Options {
  token?: string;
  timing?: Partial<Timing>;
  store?: () => Promise<void>;
}

async function startBot() {
  const telegram = await startTelegram();
  onTestFinished(() => telegram.close());
  return { url: telegram.url, bot: telegram.bot(TOKEN) };
}

function listen(apiRoot: string, { token = TOKEN, timing, store }: Options = {}) {
  const channel = createTelegramChannel({ channel: "telegram", accountId: "work", botToken: token, apiRoot }, timing);
  const controller = new AbortController();
  const messages: Inbound[] = [];
  const receiving = vi.fn();
  const accept = async (batch: Inbound[]) => {
    messages.push(...batch);
    await store?.();
  };
  /** Undefined after a clean stop, else the error. */
  const ended = channel.listen({ accept, receiving }, controller.signal).catch((error: unknown) => error);
  onTestFinished(() => controller.abort());
  return { messages, receiving, ended, controller, texts: () => messages.map(({ text }) => text) };
}

test("what was written before the start arrives, and is then confirmed", async () => {
  const { url, bot } = await startBot();
  const updateId = bot.user(1001, "Ada").sends({ text: "hi", date: 1_700_000_000 });
  const { messages, receiving } = listen(url);
  await bot.polled();

  expect(messages).toEqual([
    {
      dedupeKey: `4242:${updateId}`,
      address: { channel: "telegram", accountId: "work", chatId: "1001" },
      route: { channel: "telegram", accountId: "work", peer: { kind: "direct", id: "1001" } },
      sender: { id: "1001", name: "Ada" },
      text: "hi",
      sentAt: 1_700_000_000_000,
    },
  ]);
  expect(receiving.mock.calls).toEqual([[`@${bot.username}`]]);
  expect(bot.calls("getUpdates")).toEqual([
    { timeout: 0, allowed_updates: ["message"] },
    { timeout: 25, offset: updateId + 1, allowed_updates: ["message"] },
  ]);
});

test("the first poll does not wait for the bot's name", async () => {
  const { url, bot } = await startBot();
  bot.hangs("getMe");
  listen(url);
  await eventually("a poll", () => bot.calls("getUpdates").length);
  expect(bot.calls("getUpdates")).toHaveLength(1);
});

test("a message is confirmed only after it is stored", async () => {
  const { url, bot } = await startBot();
  const stored = gate();
  const { messages } = listen(url, { store: () => stored.opened });
  await bot.polled();
  bot.user(1001).says("hi");
  await eventually("the message", () => messages.length);
  expect(bot.updates.unconfirmed).toHaveLength(1);

  stored.open();
  await bot.polled();
  expect(bot.updates.unconfirmed).toEqual([]);
});

test("a batch that could not be stored is served again", async () => {
  const { url, bot } = await startBot();
  bot.user(1001).says("hi");
  const diskFull = new Error("disk full");
  const first = listen(url, { store: () => Promise.reject(diskFull) });
  expect(await first.ended).toBe(diskFull);
  expect(first.receiving).not.toHaveBeenCalled();

  const second = listen(url);
  await bot.polled();
  expect(second.texts()).toEqual(["hi"]);
  expect(second.messages).toEqual(first.messages);
});

test("ids that start anew at a lower value are not lost", async () => {
  const { url, bot } = await startBot();
  bot.user(1001).says("before");
  const { texts } = listen(url, { timing: { pollSeconds: 0, emptyPollMs: 5 } });
  await eventually("a poll after an empty one", () => bot.calls("getUpdates").length >= 3);
  bot.updates.nextId = 7;
  bot.user(1001).says("after");
  await eventually("the confirmation", () => bot.updates.unconfirmed.length === 0);
  expect(texts()).toEqual(["before", "after"]);
});

test("malformed updates, notices, bots and groups block nothing", async () => {
  const { url, bot } = await startBot();
  const ada = bot.user(1001);
  for (const message of [null, "text", {}, { chat: null, from: 7 }]) bot.updates.push({ message });
  ada.sends({ pinned_message: {} });
  ada.sends({ text: "bot", from: { id: 5, is_bot: true } });
  ada.sends({ text: "group", chat: { id: -5, type: "supergroup" } });
  ada.sends({ text: "placeholder", sender_chat: { id: -5 } });
  ada.says("real");
  bot.updates.push({ edited_message: {} });

  const { texts } = listen(url);
  await bot.polled();
  expect(texts()).toEqual(["real"]);
  expect(bot.updates.unconfirmed).toEqual([]);
});

test.each([
  [{ photo: [], caption: "look" }, "look", "photo", undefined],
  [{ document: {}, animation: {} }, "", "animation", undefined],
  [{ hologram: {} }, "", "message without text", undefined],
  [{ text: 7 }, "", "message without text", undefined],
  [{ text: "half \ud83d" }, "half \ufffd", undefined, undefined],
  [{ text: "reply", message_thread_id: 9 }, "reply", undefined, undefined],
  [{ text: "topic", message_thread_id: 9, is_topic_message: true }, "topic", undefined, "9"],
])("translates %j", async (fields, text, unsupported, threadId) => {
  const { url, bot } = await startBot();
  bot.user(1001).sends(fields);
  const { messages } = listen(url);
  await bot.polled();
  const seen = messages.map((message) => [message.text, message.unsupported, message.address.threadId]);
  expect(seen).toEqual([[text, unsupported, threadId]]);
});

test.each([
  ["nothing", []],
  ["an update without an id", [null]],
  ["the same update", [{ update_id: 1 }]],
])("a server that answers %s at once is not polled in a tight loop", async (_name, updates) => {
  let polls = 0;
  const server = await serve((request, _body, response) => {
    const isPoll = request.url!.endsWith("getUpdates");
    if (isPoll) polls += 1;
    sendJson(response, 200, { ok: true, result: isPoll ? updates : { id: 4242, username: "b" } });
  });
  onTestFinished(() => server.close());
  const { controller, ended } = listen(server.url, { timing: { emptyPollMs: 3_600_000 } });
  await eventually("two polls", () => polls >= 2);
  // A loop without a pause would fit many polls between these round trips.
  for (let trip = 0; trip < 10; trip++) await (await fetch(server.url)).text();
  expect(polls).toBe(2);

  controller.abort();
  expect(await ended).toBeUndefined();
});

test("a poll that hangs is given up", async () => {
  const { url, bot } = await startBot();
  bot.hangs("getUpdates", { when: (params) => params.timeout !== 0 });
  const { ended } = listen(url, { timing: { pollSeconds: 0.1, answerSeconds: 0.5 } });
  expect(await ended).toMatchObject({ isFinal: false, message: expect.stringContaining("did not answer in time") });
});

test.each(["4242:wrong-secret", "no-colon-secret"])("the token %s stops the account", async (token) => {
  const { url } = await startBot();
  const error = await listen(url, { token }).ended;
  expect(error).toBeInstanceOf(ChannelError);
  expect(error).toMatchObject({ isFinal: true, message: expect.stringContaining("BotFather") });
  expect(String(error)).not.toContain("secret");
});

test("a second poller is named as the cause", async () => {
  const { url, bot } = await startBot();
  const first = listen(url);
  await bot.polled();
  listen(url);
  expect(await first.ended).toMatchObject({ isFinal: false, message: expect.stringContaining("Another program") });
});

test("a webhook is reported, and it and the updates are left alone", async () => {
  const { url, bot } = await startBot();
  bot.webhookUrl = "https://example.com/hook";
  bot.user(1001).says("hi");
  expect(await listen(url).ended).toMatchObject({ isFinal: false, message: expect.stringContaining("Remove it") });
  expect(bot.calls("deleteWebhook")).toEqual([]);
  expect(bot.updates.unconfirmed).toHaveLength(1);
});

test("a refusal passes on its wait, and never the token", async () => {
  const { url, bot } = await startBot();
  const { ended } = listen(url);
  await bot.polled();
  bot.refuses("getUpdates", { code: 429, description: `Slow down, ${TOKEN}`, parameters: { retry_after: 7 } });
  expect(await ended).toMatchObject({ retryAfterMs: 7000, message: expect.stringContaining("Slow down, <token>") });
});

test("stopping ends the held poll and leaves no listener on the signal", async () => {
  const { url, bot } = await startBot();
  const { controller, ended, messages } = listen(url);
  for (let count = 1; count <= 15; count++) {
    bot.user(1001).says("hi");
    await eventually("the message", () => messages.length === count);
  }
  await bot.polled();
  expect(getEventListeners(controller.signal, "abort")).toHaveLength(1);

  controller.abort();
  expect(await ended).toBeUndefined();
  await eventually("the poll to end", () => !bot.updates.isPollHeld);
  expect(getEventListeners(controller.signal, "abort")).toEqual([]);
});
