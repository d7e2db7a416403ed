import { eventually, sendJson, serve } from "@switchyard/testkit";
import { expect, onTestFinished, test } from "vitest";
import { type AdapterOptions, openAdapter, startBot } from "./bot.fixture.ts";

const webhook = { url: "https://yard.example/hook", secret: "s3cret", path: "/hook" };
const QUICK_CHECKS = { timing: { webhookCheckMs: 5 } };

async function startHooked(options: AdapterOptions = {}) {
  const started = await startBot({ webhook, ...options });
  const server = await serve(async (request, body, response) => {
    const handle = started.gateway.webhooks.get(request.url!)!;
    const { status } = await handle({ headers: request.headers, body }).catch(() => ({ status: 503 }));
    sendJson(response, status, {});
  });
  onTestFinished(() => server.close());
  started.bot.webhook.upstream = () => server.url;
  const receiving = () => eventually("receiving", () => started.gateway.identity);
  return { ...started, receiving };
}

test("what waited and what follows arrive in order, without a poll", async () => {
  const { bot, ada, controller, listen, receiving, texts } = await startHooked();
  ada.says("one");
  const ended = listen();
  await receiving();
  ada.says("two");
  await eventually("the confirmations", () => bot.updates.unconfirmed.length === 0);
  expect(texts()).toEqual(["one", "two"]);
  expect(bot.calls("setWebhook")).toMatchObject([{ url: webhook.url, secret_token: "s3cret", max_connections: 1 }]);
  expect(bot.calls("getUpdates")).toEqual([]);

  controller.abort();
  expect(await ended).toBeUndefined();
  expect(bot.webhookUrl).toBe(webhook.url);
});

test("an update that could not be stored is not acknowledged", async () => {
  const { bot, ada, gateway, listen, texts } = await startHooked();
  gateway.beforeCommit = () => Promise.reject(new Error("disk full"));
  void listen();
  ada.says("hi");
  expect(await eventually("a failed delivery", () => bot.webhook.info().last_error_message)).toContain("503");

  gateway.beforeCommit = async () => {};
  await eventually("the confirmation", () => bot.updates.unconfirmed.length === 0);
  expect(texts()).toEqual(["hi"]);
});

const message = { message_id: 1, chat: { id: 1, type: "private" }, from: { id: 1 }, text: "hi" };
const update = JSON.stringify({ update_id: 1, message });

test.each([
  ["s3cret", update, 200],
  [undefined, update, 401],
  ["s3creT", update, 401],
  ["s3cret-and-more", update, 401],
  ["s3cret", "{", 400],
  ["s3cret", "null", 400],
])("the secret %s with the body %s gets %i", async (secret, body, status) => {
  const { gateway, listen, receiving, texts } = await startHooked();
  void listen();
  await receiving();
  const request = { headers: { "x-telegram-bot-api-secret-token": secret }, body: Buffer.from(body) };
  expect(await gateway.webhooks.get("/hook")!(request)).toEqual({ status });
  expect(texts()).toEqual(status === 200 ? ["hi"] : []);
});

test("a webhook that Telegram cannot reach ends listening, and recovers", async () => {
  const { telegram, bot, ada, gateway, listen, receiving, texts } = await startHooked(QUICK_CHECKS);
  const { upstream } = bot.webhook;
  bot.webhook.upstream = undefined;
  const ended = listen();
  await receiving();
  ada.says("hi");
  expect(await ended).toMatchObject({
    isFinal: false,
    message: expect.stringMatching(/Connection refused.*webhookUrl/),
  });

  gateway.identity = undefined;
  void openAdapter(telegram.url, { webhook, gateway }).listen();
  await eventually("the webhook to be set again", () => bot.calls("setWebhook").length === 2);
  expect(gateway.identity).toBeUndefined();
  bot.webhook.upstream = upstream;
  await receiving();
  expect(texts()).toEqual(["hi"]);
});

test("a webhook that another program replaces is reported, and polling leaves that one alone", async () => {
  const { telegram, bot, gateway, listen, receiving } = await startHooked(QUICK_CHECKS);
  const ended = listen();
  await receiving();
  bot.webhookUrl = "https://other.example/hook";
  expect(await ended).toMatchObject({ message: expect.stringContaining("another program") });

  await openAdapter(telegram.url, { gateway }).listen();
  expect(bot.webhookUrl).toBe("https://other.example/hook");
});

test("an address that Telegram refuses is named as the cause", async () => {
  const { listen } = await startHooked({ webhook: { ...webhook, url: "http://yard.example/hook" } });
  expect(await listen()).toMatchObject({ message: expect.stringMatching(/bad webhook.*webhookUrl must be/) });
});

test("returning to polling removes our own webhook, and keeps what was waiting", async () => {
  const { telegram, bot, ada, gateway, controller, listen, receiving, texts } = await startHooked();
  void listen();
  await receiving();
  controller.abort();
  bot.webhook.upstream = undefined;
  ada.says("meanwhile");

  void openAdapter(telegram.url, { gateway }).listen();
  await bot.polled();
  expect(texts()).toEqual(["meanwhile"]);
  expect(gateway.stored.size).toBe(0);
});
