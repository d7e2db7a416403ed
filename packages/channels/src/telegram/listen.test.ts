import { getEventListeners } from "node:events";
import { eventually, gate, sendJson, serve } from "@switchyard/testkit";
import { expect, onTestFinished, test } from "vitest";
import { ChannelError } from "../channel.ts";
import { ADA, openAdapter, startBot, TOKEN } from "./bot.fixture.ts";

test("what was written before the start arrives, and is then confirmed", async () => {
  const { bot, ada, gateway, listen } = await startBot();
  const updateId = ada.sends({ text: "hi", date: 1_700_000_000 });
  void listen();
  await bot.polled();

  expect(gateway.accepted).toEqual([
    {
      dedupeKey: `4242:${updateId}`,
      address: ADA,
      route: { channel: "telegram", accountId: "work", peer: { kind: "direct", id: "1001" } },
      places: [],
      sender: { id: "1001", name: "Ada" },
      messageId: "1",
      text: "hi",
      isAddressed: false,
      attachments: [],
      sentAt: 1_700_000_000_000,
    },
  ]);
  expect(gateway.identity).toBe(`@${bot.username}`);
  const allowed_updates = ["message", "edited_message", "channel_post", "edited_channel_post", "callback_query"];
  expect(bot.calls("getUpdates")).toEqual([
    { timeout: 0, allowed_updates },
    { timeout: 25, offset: updateId + 1, allowed_updates },
  ]);
});

test("the first poll does not wait for the bot's name", async () => {
  const { bot, listen } = await startBot();
  bot.hangs("getMe");
  void listen();
  await eventually("a poll", () => bot.calls("getUpdates").length);
  expect(bot.calls("getUpdates")).toHaveLength(1);
});

test("the menu is filled, and polling does not wait for it", async () => {
  const { bot, listen } = await startBot({ timing: { answerSeconds: 3600 } });
  const menu = bot.hangs("setMyCommands");
  void listen();
  await menu.struck();
  await bot.polled();
  menu.lift();
  await eventually("the menu", () => bot.commands.length);
  expect(bot.commands).toEqual(["stop", "model"]);
});

test("a refused menu is only a warning", async () => {
  const { bot, gateway, listen } = await startBot();
  bot.refuses("setMyCommands", { code: 429, description: "Too Many Requests" });
  void listen();
  await eventually("the warning", () => gateway.warnings.length);
  await bot.polled();
  expect(gateway.warnings).toEqual([expect.stringMatching(/menu.*Too Many Requests/)]);
});

test("a message is confirmed only after it is stored", async () => {
  const { bot, ada, gateway, listen } = await startBot();
  const [reached, stored] = [gate(), gate()];
  gateway.beforeCommit = () => (reached.open(), stored.opened);
  void listen();
  await bot.polled();
  ada.says("hi");
  await reached.opened;
  expect(bot.updates.unconfirmed).toHaveLength(1);

  stored.open();
  await bot.polled();
  expect(bot.updates.unconfirmed).toEqual([]);
});

test("a batch that could not be stored is served again", async () => {
  const { bot, ada, gateway, listen, texts } = await startBot();
  ada.says("hi");
  const diskFull = new Error("disk full");
  gateway.beforeCommit = () => Promise.reject(diskFull);
  expect(await listen()).toBe(diskFull);
  expect(gateway.identity).toBeUndefined();

  gateway.beforeCommit = async () => {};
  void listen();
  await bot.polled();
  expect(texts()).toEqual(["hi"]);
});

test("ids that start anew at a lower value are not lost", async () => {
  const { bot, ada, listen, texts } = await startBot({ timing: { pollSeconds: 0, emptyPollMs: 5 } });
  ada.says("before");
  void listen();
  await eventually("a poll after an empty one", () => bot.calls("getUpdates").length >= 3);
  bot.updates.nextId = 7;
  ada.says("after");
  await eventually("the confirmation", () => bot.updates.unconfirmed.length === 0);
  expect(texts()).toEqual(["before", "after"]);
});

test("malformed updates and notices block nothing", async () => {
  const { bot, ada, listen, texts } = await startBot();
  for (const message of [null, "text", {}, { chat: null, from: 7 }]) bot.updates.push({ message });
  bot.updates.push({ edited_message: {} });
  bot.updates.push({ callback_query: null });
  ada.sends({ pinned_message: {} });
  bot.group(-5).post({ from: ada.from, new_chat_title: "New" });
  ada.sends({ text: "real", entities: [null, { type: "mention", offset: -1, length: 99 }], reply_to_message: 7 });

  void listen();
  await bot.polled();
  expect(texts()).toEqual(["real"]);
  expect(bot.updates.unconfirmed).toEqual([]);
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
  const { controller, listen } = openAdapter(server.url, { timing: { emptyPollMs: 3_600_000 } });
  const ended = listen();
  await eventually("two polls", () => polls >= 2);
  // A loop without a pause would fit many polls between these round trips.
  for (let trip = 0; trip < 10; trip++) await (await fetch(server.url)).text();
  expect(polls).toBe(2);

  controller.abort();
  expect(await ended).toBeUndefined();
});

test("a poll that hangs is given up", async () => {
  const { telegram, bot } = await startBot();
  bot.hangs("getUpdates", { when: (params) => params.timeout !== 0 });
  const ended = openAdapter(telegram.url, { timing: { pollSeconds: 0.1, answerSeconds: 0.5 } }).listen();
  expect(await ended).toMatchObject({ isFinal: false, message: expect.stringContaining("did not answer in time") });
});

test("after a failed poll, messages flow but the account is not receiving until a poll has been held", async () => {
  const { bot, ada, gateway, listen, texts } = await startBot({
    timing: { trialSeconds: 0.1, trialAnswerSeconds: 0.4 },
  });
  const ended = listen();
  await bot.polled();
  bot.refuses("getUpdates", { code: 504, description: "Gateway Timeout" });
  await ended;
  gateway.identity = undefined;

  const hang = bot.hangs("getUpdates", { times: Infinity, when: (params) => params.timeout !== 0 });
  void listen();
  await hang.struck();
  ada.says("hi");
  await eventually("the confirmation", () => bot.updates.unconfirmed.length === 0);
  expect([texts(), gateway.identity]).toEqual([["hi"], undefined]);

  hang.lift();
  await eventually("the recovery", () => gateway.identity);
  await eventually("a long poll", () => bot.calls("getUpdates").at(-1)?.timeout === 25);
});

test.each(["4242:wrong-secret", "no-colon-secret"])("the token %s stops the account", async (botToken) => {
  const error = await (await startBot({ botToken })).listen();
  expect(error).toBeInstanceOf(ChannelError);
  expect(error).toMatchObject({ isFinal: true, message: expect.stringContaining("BotFather") });
  expect(String(error)).not.toContain("secret");
});

test("a second poller is named as the cause", async () => {
  const { telegram, bot, listen } = await startBot();
  const first = listen();
  await bot.polled();
  void openAdapter(telegram.url).listen();
  expect(await first).toMatchObject({ isFinal: false, message: expect.stringContaining("Another program") });
});

test("another service's webhook is reported, and it and the updates are left alone", async () => {
  const { bot, ada, listen } = await startBot();
  bot.webhookUrl = "https://example.com/hook";
  ada.says("hi");
  expect(await listen()).toMatchObject({ isFinal: false, message: expect.stringContaining("Remove it") });
  expect(bot.calls("deleteWebhook")).toEqual([]);
  expect(bot.updates.unconfirmed).toHaveLength(1);
});

test("a refusal passes on its wait, and never the token", async () => {
  const { bot, listen } = await startBot();
  const ended = listen();
  await bot.polled();
  bot.refuses("getUpdates", { code: 429, description: `Slow down, ${TOKEN}`, parameters: { retry_after: 7 } });
  expect(await ended).toMatchObject({ retryAfterMs: 7000, message: expect.stringContaining("Slow down, <token>") });
});

test("stopping ends the held poll and leaves no listener on the signal", async () => {
  const { bot, ada, controller, listen, texts } = await startBot();
  const ended = listen();
  for (let count = 1; count <= 15; count++) {
    ada.says("hi");
    await eventually("the message", () => texts().length === count);
  }
  await bot.polled();
  expect(getEventListeners(controller.signal, "abort")).toHaveLength(1);

  controller.abort();
  expect(await ended).toBeUndefined();
  await eventually("the poll to end", () => !bot.updates.isPollHeld);
  expect(getEventListeners(controller.signal, "abort")).toEqual([]);
});

test("a press keeps its place among messages, and is answered once it is stored", async () => {
  const { bot, ada, gateway, listen, send } = await startBot();
  const group = bot.group(-100);
  group.post({ from: ada.from, new_chat_members: [bot.from] });
  const address = { ...ADA, chatId: "-100", threadId: String(group.openTopic(ada.from, "Plans")) };
  await send({ text: "Deploy?", format: "plain", buttons: [{ id: "yes1", label: "Yes" }] }, { address });
  ada.says("before");
  const queryId = group.press(ada.from, group.sent[0]!.id, "Yes");
  ada.says("after");
  const commits: unknown[] = [];
  gateway.beforeCommit = async ([message]) => void commits.push(message?.text ?? bot.calls("answerCallbackQuery"));

  void listen();
  expect(await eventually("the answer", () => bot.pressAnswers.get(queryId))).toBe("pressed yes1");
  await bot.polled();
  expect(commits).toEqual(["before", [], "after"]);
  expect(gateway.presses).toMatchObject([
    { buttonId: "yes1", address, sender: { id: "1001", name: "Ada" }, places: [["-100"], ["2"]] },
  ]);
});
