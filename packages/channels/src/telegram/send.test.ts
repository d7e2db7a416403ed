import { getEventListeners } from "node:events";
import { serve, startTelegram } from "@switchyard/testkit";
import { HttpError } from "grammy/web";
import { expect, onTestFinished, test } from "vitest";
import { openChannel } from "../open.ts";
import { createTelegramChannel } from "./channel.ts";
import { sendFailure } from "./failures.ts";

const TOKEN = "4242:very-secret";
const address = { channel: "telegram", accountId: "default", chatId: "1001" };
const hello = { address, text: "hello", inDoubt: false };
const connectionTo = (apiRoot: string) =>
  ({ channel: "telegram", accountId: "default", botToken: TOKEN, apiRoot }) as const;

async function startChat() {
  const telegram = await startTelegram();
  onTestFinished(() => telegram.close());
  const bot = telegram.bot(TOKEN);
  const channel = await openChannel(connectionTo(telegram.url));
  const controller = new AbortController();
  return { telegram, bot, ada: bot.user(1001), channel, controller, signal: controller.signal };
}

test("text goes out as it is, to its thread, without link previews", async () => {
  const { bot, channel, signal } = await startChat();
  const message = { address: { ...address, threadId: "9" }, text: "<b>*a*</b>", inDoubt: false };
  expect(await channel.send(message, signal)).toEqual({ kind: "sent", messageId: "1" });
  expect(bot.calls("sendMessage")).toEqual([
    { chat_id: "1001", message_thread_id: 9, text: "<b>*a*</b>", link_preview_options: { is_disabled: true } },
  ]);
  expect(getEventListeners(signal, "abort")).toEqual([]);
});

test("every part of a long text fits, even with the repeat mark", async () => {
  const { ada, channel, signal } = await startChat();
  for (const text of channel.split("x".repeat(9000))) await channel.send({ address, text, inDoubt: true }, signal);
  expect(ada.received()).toEqual([4094, 4094, 812].map((length) => `↻ ${"x".repeat(length)}`));
});

test.each([
  [429, { kind: "retry", afterMs: 30_000 }],
  [401, { kind: "retry" }],
  [404, { kind: "retry" }],
  [400, { kind: "refused" }],
  [403, { kind: "refused" }],
  [500, { kind: "unknown" }],
  [502, { kind: "unknown" }],
])("status %i gives %j after one try", async (code, expected) => {
  const { bot, channel, signal } = await startChat();
  bot.refuses("sendMessage", { code, description: "The cause", parameters: { retry_after: 30 } });
  expect(await channel.send(hello, signal)).toEqual({ ...expected, reason: expect.stringContaining("The cause") });
  expect(bot.calls("sendMessage")).toHaveLength(1);
});

test("a lost response leaves the outcome unknown", async () => {
  const { bot, ada, channel, signal } = await startChat();
  bot.dropsResponse("sendMessage");
  expect(await channel.send(hello, signal)).toMatchObject({ kind: "unknown" });
  expect(ada.received()).toEqual(["hello"]);
});

test("a send that hangs ends at its deadline", async () => {
  const { telegram, bot, signal } = await startChat();
  bot.hangs("sendMessage");
  const channel = createTelegramChannel(connectionTo(telegram.url), { answerSeconds: 0.05 });
  expect(await channel.send(hello, signal)).toEqual({ kind: "unknown", reason: "Telegram did not answer in time" });
});

test("a stop in mid-send is unknown, and a stop before it is not", async () => {
  const { bot, ada, channel, controller, signal } = await startChat();
  bot.withholdsResponse("sendMessage");
  const sending = channel.send(hello, signal);
  await ada.sees("hello");
  controller.abort();
  expect(await sending).toMatchObject({ kind: "unknown" });
  expect(await channel.send(hello, signal)).toMatchObject({ kind: "retry" });
  expect(ada.received()).toEqual(["hello"]);
});

test("a refused connection means not sent", async () => {
  const { telegram, channel, signal } = await startChat();
  await telegram.close();
  const reason = "Telegram could not be reached (ECONNREFUSED)";
  expect(await channel.send(hello, signal)).toEqual({ kind: "retry", reason });
});

test.each([
  [{ code: "ENOTFOUND", syscall: "getaddrinfo" }, "retry"],
  [{ code: "ETIMEDOUT", syscall: "connect" }, "retry"],
  [{ code: "CERT_HAS_EXPIRED" }, "retry"],
  [{ code: "ETIMEDOUT", syscall: "read" }, "unknown"],
  [{ code: "ECONNRESET", syscall: "read" }, "unknown"],
])("the network error %j gives %s", (fields, kind) => {
  const cause = new AggregateError([Object.assign(new Error(`at /bot${TOKEN}/`), fields)]);
  const result = sendFailure(new HttpError("failed", new TypeError("fetch failed", { cause })), TOKEN);
  expect(result).toEqual({ kind, reason: expect.stringContaining(fields.code) });
  expect(JSON.stringify(result)).not.toContain(TOKEN);
});

test.each([`/bot${TOKEN} is down`, "null", "{}"])("the answer %s is unknown, and is not quoted", async (body) => {
  const server = await serve((_request, _body, response) => void response.writeHead(502).end(body));
  onTestFinished(() => server.close());
  const result = await createTelegramChannel(connectionTo(server.url)).send(hello, new AbortController().signal);
  expect(result).toEqual({ kind: "unknown", reason: "The answer was not one of Telegram's Bot API" });
});

test("groups are paced more slowly than private chats", async () => {
  const { channel } = await startChat();
  expect(channel.chatRate(address)).toEqual({ count: 3, perMs: 3000 });
  expect(channel.chatRate({ ...address, chatId: "-1005" })).toEqual({ count: 20, perMs: 60_000 });
});
