import { getEventListeners } from "node:events";
import { serve } from "@switchyard/testkit";
import { HttpError } from "grammy/web";
import { expect, onTestFinished, test } from "vitest";
import { ADA, markdown, openAdapter, startBot, TOKEN } from "./bot.fixture.ts";
import { sendFailure } from "./failures.ts";

const BAD_ENTITIES = { code: 400, description: "Bad Request: can't parse entities" };
const bytes = Uint8Array.from([0, 13, 10, 255]);
const image = { name: "a.png", mediaType: "image/png", bytes };

test("plain text goes out as it is, to its thread, without link previews", async () => {
  const { bot, controller, send } = await startBot();
  const result = await send(
    { text: "<b>*a*</b>", format: "plain", buttons: [] },
    { address: { ...ADA, threadId: "9" } },
  );
  expect(result).toEqual({ kind: "sent", messageId: "1" });
  expect(bot.calls("sendMessage")).toEqual([
    { chat_id: "1001", message_thread_id: 9, text: "<b>*a*</b>", link_preview_options: { is_disabled: true } },
  ]);
  expect(getEventListeners(controller.signal, "abort")).toEqual([]);
});

test("a person's address, and the General topic's, reach their chats", async () => {
  const { bot, ada, send } = await startBot();
  const group = bot.group(-100);
  await send("one", { address: { ...ADA, chatId: "user:1001" } });
  await send("two", { address: { ...ADA, chatId: "-100", threadId: "1" } });
  expect([...ada.sent, ...group.sent]).toMatchObject([{ text: "one" }, { text: "two", threadId: undefined }]);
});

test("every part of a long text fits, even with the repeat mark", async () => {
  const { ada, channel, send } = await startBot();
  for (const text of channel.split("x".repeat(9000), "markdown")) await send(text, { inDoubtSince: 1 });
  expect(ada.received()).toEqual([4094, 4094, 812].map((length) => `↻ ${"x".repeat(length)}`));
});

test("the repeat mark moves the markup along", async () => {
  const { ada, send } = await startBot();
  await send("**yes**", { inDoubtSince: 1 });
  expect(ada.sent).toMatchObject([{ text: "↻ yes", entities: [{ type: "bold", offset: 2, length: 3 }] }]);
});

test("of a long block of code, only the refused part goes as plain text", async () => {
  const { bot, ada, channel, send } = await startBot();
  const lines = Array.from({ length: 600 }, (_, index) => `@dec a${index} < <b>;`);
  bot.refuses("sendMessage", BAD_ENTITIES, { when: ({ text }) => String(text).includes("a300 ") });
  for (const part of channel.split(`\`\`\`ts\n${lines.join("\n")}\n\`\`\``, "markdown")) await send(part);

  expect(ada.sent.map(({ entities }) => entities.map(({ language }) => language))).toEqual([["ts"], [], ["ts"]]);
  expect(ada.received().join("\n").replaceAll("\u2060", "").match(/^@.*/gm)).toEqual(lines);
  expect(bot.pings).toEqual([]);
});

test("an edit replaces the text and removes the buttons, and may be repeated", async () => {
  const { ada, channel, controller, send } = await startBot();
  await send({ ...markdown("Deploy?"), buttons: [{ id: "y", label: "Yes" }] });
  expect(ada.sent[0]?.keys).toEqual([{ text: "Yes", callback_data: "y" }]);

  const edit = (id: string) => channel.edit(ADA, id, markdown("**Done**"), controller.signal);
  expect([await edit("1"), await edit("1")]).toEqual(Array(2).fill({ kind: "sent", messageId: "1" }));
  expect(ada.sent).toMatchObject([{ text: "Done", entities: [{ type: "bold" }], keys: [], drafts: ["Deploy?"] }]);
  expect(await edit("2")).toMatchObject({ kind: "refused" });
});

test("an edit passes on a wait, and falls back to plain text", async () => {
  const { bot, ada, channel, controller, send } = await startBot();
  await send("draft");
  bot.refuses("editMessageText", { code: 429, description: "Too Many Requests", parameters: { retry_after: 30 } });
  bot.refuses("editMessageText", BAD_ENTITIES);
  const edit = () => channel.edit(ADA, "1", markdown("**Done**"), controller.signal);
  expect([await edit(), await edit()]).toMatchObject([{ kind: "retry", afterMs: 30_000 }, { kind: "sent" }]);
  expect(ada.received()).toEqual(["**Done**"]);
});

test("a send follows a group to its new id, and edits stay with the chat of their message", async () => {
  const { telegram, bot, ada, channel, gateway, controller, send } = await startBot();
  const address = { ...ADA, chatId: "-7" };
  const supergroup = bot.migrate(bot.group(-7, "group"), -1007, ada.from);
  const { messageId } = (await send("draft", { address })) as { messageId: string };
  await openAdapter(telegram.url, { gateway }).send("later", { address });
  expect(bot.calls("sendMessage").map((params) => params.chat_id)).toEqual(["-7", "-1007", "-1007"]);

  await channel.edit(address, messageId, markdown("final"), controller.signal);
  const fromOldChat = await channel.edit(address, String(supergroup.sent[1]?.id), markdown("no"), controller.signal);
  expect(fromOldChat).toMatchObject({ kind: "refused" });
  expect(supergroup.sent).toMatchObject([{ text: "final" }, { text: "later" }]);
});

test("an image goes as a photo, and another file as a document, marked if in doubt", async () => {
  const { bot, ada, send } = await startBot();
  await send(image);
  await send({ name: 'på "tur";\n.bin', mediaType: "application/octet-stream", bytes }, { inDoubtSince: 1 });
  expect([bot.calls("sendPhoto").length, bot.calls("sendDocument").length]).toEqual([1, 1]);
  expect(ada.sent).toMatchObject([
    { text: "", file: { name: "a.png", bytes } },
    { text: "↻", file: { name: "på _tur___.bin", bytes } },
  ]);
});

test("an image that is refused as a photo goes as a document", async () => {
  const { bot, ada, send } = await startBot();
  bot.refuses("sendPhoto", { code: 400, description: "Bad Request: PHOTO_INVALID_DIMENSIONS" });
  expect(await send(image)).toMatchObject({ kind: "sent" });
  expect(ada.sent).toMatchObject([{ file: { bytes } }]);
});

test("a file that is too large is refused without an upload", async () => {
  const { bot, send } = await startBot();
  const result = await send({ ...image, bytes: new Uint8Array(50 * 2 ** 20 + 1) });
  expect(result).toEqual({ kind: "refused", reason: expect.stringContaining("50 MB") });
  expect(bot.calls("sendDocument")).toEqual([]);
});

test("typing shows in the thread, and its failure is harmless", async () => {
  const { bot, channel, controller } = await startBot();
  bot.refuses("sendChatAction", { code: 500, description: "Internal Server Error" });
  await channel.showTyping({ ...ADA, threadId: "9" }, controller.signal);
  expect(bot.calls("sendChatAction")).toEqual([{ chat_id: "1001", message_thread_id: 9, action: "typing" }]);
});

test("a download gives the bytes, or says whether trying again can help", async () => {
  const { bot, channel, controller } = await startBot();
  const download = (file: Record<string, unknown>, maxBytes: number, size?: number) => {
    const attachment = { kind: "file", name: "a", mediaType: "text/plain", ref: String(file.file_id), size } as const;
    return channel.download(attachment, maxBytes, controller.signal);
  };
  const overLimit = { isFinal: true, message: expect.stringContaining("mediaMaxMb") };
  await expect(download(bot.files.add(bytes), 3, 4)).rejects.toMatchObject(overLimit);
  expect(bot.calls("getFile")).toEqual([]);
  await expect(download(bot.files.add(bytes), 3)).rejects.toMatchObject(overLimit);
  expect([...(await download(bot.files.add(bytes), 4))]).toEqual([...bytes]);

  const broken = download(bot.files.add(bytes, { isBroken: true }), 4);
  await expect(broken).rejects.toMatchObject({ isFinal: false, message: "the platform answered 404" });
  const huge = download(bot.files.add(new Uint8Array(21 * 2 ** 20)), Infinity);
  await expect(huge).rejects.toMatchObject({ isFinal: true, message: expect.stringContaining("20 MB") });
});

test.each([
  [429, { kind: "retry", afterMs: 30_000 }],
  [401, { kind: "retry" }],
  [404, { kind: "retry" }],
  [400, { kind: "refused" }],
  [403, { kind: "refused" }],
  [500, { kind: "unknown", isOutage: true }],
  [502, { kind: "unknown", isOutage: true }],
])("status %i gives %j after one try", async (code, expected) => {
  const { bot, send } = await startBot();
  bot.refuses("sendMessage", { code, description: "The cause", parameters: { retry_after: 30 } });
  expect(await send("**hello**")).toEqual({ ...expected, reason: expect.stringContaining("The cause") });
  expect(bot.calls("sendMessage")).toHaveLength(1);
});

test("a lost response leaves the outcome unknown", async () => {
  const { bot, ada, send } = await startBot();
  bot.dropsResponse("sendMessage");
  expect(await send("hello")).toMatchObject({ kind: "unknown" });
  expect(ada.received()).toEqual(["hello"]);
});

test("a send that hangs ends at its deadline", async () => {
  const { bot, send } = await startBot({ timing: { answerSeconds: 0.05 } });
  bot.hangs("sendMessage");
  expect(await send("hello")).toEqual({ kind: "unknown", reason: "Telegram did not answer in time" });
});

test("a stop in mid-send is unknown, and a stop before it is not", async () => {
  const { bot, ada, controller, send } = await startBot({ timing: { answerSeconds: 3600 } });
  bot.withholdsResponse("sendMessage");
  const sending = send("hello");
  await ada.sees("hello");
  controller.abort();
  expect(await sending).toMatchObject({ kind: "unknown" });
  expect(await send("hello")).toMatchObject({ kind: "retry" });
  expect(ada.received()).toEqual(["hello"]);
});

test("a refused connection means not sent", async () => {
  const { telegram, send } = await startBot();
  await telegram.close();
  expect(await send("hello")).toEqual({ kind: "retry", reason: "Telegram could not be reached (ECONNREFUSED)" });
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
  const result = await openAdapter(server.url).send("hello");
  expect(result).toEqual({ kind: "unknown", reason: "The answer was not one of Telegram's Bot API" });
});

test("groups are paced more slowly than private chats", async () => {
  const { channel } = await startBot();
  expect(channel.chatRate(ADA)).toEqual({ count: 3, perMs: 3000 });
  expect(channel.chatRate({ ...ADA, chatId: "-1005" })).toEqual({ count: 20, perMs: 60_000 });
});
