import { discordRateLimit, discordRefusal } from "@switchyard/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { addressOf, startBench } from "./bench.fixture.ts";

const { signal } = new AbortController();
const SENDS = /^POST .*\/messages$/;
const HISTORY = /^GET .*\/messages$/;
const file = { name: "report.txt", mediaType: "text/plain", bytes: new Uint8Array([1, 2, 3]) };
const text = (words, format = "markdown", buttons = []) => ({ text: words, format, buttons });
const longAgo = () => ({ key: "one", inDoubtSince: Date.now() - 600_000 });

async function startSending(timing) {
  const bench = await startBench(timing);
  const { group } = bench.discord;
  const address = addressOf(group.channel.id);
  let keys = 0;
  const send = (content, more) => bench.channel.send({ address, key: `key-${(keys += 1)}`, content, ...more }, signal);
  return {
    ...bench,
    group,
    send,
    edit: (id, content) => bench.channel.edit(address, id, content, signal),
    shown: () => group.shown().map((message) => message.text),
    async sendWhole(whole, format) {
      const before = group.shown().length;
      for (const part of bench.channel.split(whole, format)) expect((await send(text(part, format))).kind).toBe("sent");
      return group.shown().slice(before);
    },
  };
}

test("a threadId cannot lead a send, an edit or typing out of its chat", async () => {
  await using bench = await startSending();
  for (const threadId of [bench.discord.unlistedGroup.channel.id, `user:${bench.server.world.bob.id}`]) {
    const address = { ...addressOf(bench.group.channel.id), threadId };
    expect(await bench.send(text("hi"), { address })).toMatchObject({
      kind: "refused",
      reason: expect.stringContaining("threadId"),
    });
    expect(await bench.channel.edit(address, "1", text("hi"), signal)).toMatchObject({ kind: "refused" });
    await bench.channel.showTyping(address, signal);
  }
  expect(bench.server.calls).toEqual([]);
});

test("a long answer is split with its code block reopened", async () => {
  await using bench = await startSending();
  const lines = Array.from({ length: 600 }, (_, index) => `if (a < ${index}) b *= 2;`);
  const parts = await bench.sendWhole(`**Here** it is:\n\n\`\`\`ts\n${lines.join("\n")}\n\`\`\``, "markdown");

  expect(parts[0].bold).toEqual(["Here"]);
  expect(
    parts
      .flatMap(({ code }) => code)
      .join("\n")
      .split("\n"),
  ).toEqual(lines);
});

test("a narrow table is aligned, a wide one is listed, and one inside code is left", async () => {
  await using bench = await startSending();
  const split = (markdown) => bench.channel.split(markdown, "markdown");
  const table = "| Train | To |\n|---|:-:|\n| **4** | A \\| B |";
  const wide = "x".repeat(70);

  expect(split(`Trains:\n${table}\nDone`)).toEqual(["Trains:\n```\nTrain  To\n-----  -----\n4      A | B\n```\nDone"]);
  expect(split(`a | b\n- | -\n1 | ${wide}`)).toEqual([`- **a:** 1\n  **b:** ${wide}`]);
  expect(split(`\`\`\`\n${table}\n\`\`\``)).toEqual([`\`\`\`\n${table}\n\`\`\``]);
});

test("plain text is shown as written, however much escaping it needs", async () => {
  await using bench = await startSending();
  const pieces = [
    "*",
    "**",
    "_",
    "`",
    "```",
    "~~",
    "||",
    "\\",
    "\n# ",
    "\n> ",
    "[a](https://a.example/x_y_z) ",
    "b",
    " ",
  ];
  const written = fc.array(fc.constantFrom(...pieces), { maxLength: 30 }).map((all) => `(${all.join("")})`);
  await fc.assert(
    fc.asyncProperty(written, async (words) => {
      expect((await bench.sendWhole(words, "plain"))[0]).toMatchObject({ text: words, bold: [], code: [] });
    }),
    // The SDK allows 50 requests a second.
    { numRuns: 40 },
  );

  const stars = "*".repeat(3000);
  expect((await bench.sendWhole(stars, "plain")).map((part) => part.text).join("")).toBe(stars);
});

test("neither a send nor an edit pings a crowd", async () => {
  await using bench = await startSending();
  const crowd = bench.discord.crowdMentions;
  const { messageId } = await bench.send(text(crowd));
  await bench.edit(messageId, text(`again ${crowd}`));

  expect(bench.shown()).toEqual([`again ${crowd}`]);
  expect(bench.discord.pings()).toEqual([]);
});

test("twenty buttons fit, and an edit without any removes them", async () => {
  await using bench = await startSending();
  const buttons = Array.from({ length: 20 }, (_, index) => ({ id: `b${index}`, label: "long ".repeat(index + 1) }));
  const { messageId } = await bench.send(text("Choose", "plain", buttons));
  expect(bench.group.shown()[0].buttons).toHaveLength(20);

  expect(await bench.edit(messageId, text("Chosen"))).toEqual({ kind: "sent", messageId });
  expect(bench.group.shown()).toMatchObject([{ text: "Chosen", drafts: ["Choose"], buttons: [] }]);
});

test("files, typing and a person's address", async () => {
  await using bench = await startSending();
  const address = addressOf(`user:${bench.discord.idOf("bob")}`);
  await bench.channel.showTyping(address, signal);
  await bench.send(file, { address });

  const chat = bench.discord.direct("bob");
  expect(chat.typings()).toBe(1);
  expect(chat.shown()).toMatchObject([{ files: [{ name: file.name, bytes: file.bytes }] }]);
  expect(bench.server.calls.filter(({ line }) => line === "POST /users/@me/channels")).toHaveLength(1);
});

test("an address that is no id makes no request", async () => {
  await using bench = await startSending();

  expect(await bench.send(text("hi"), { address: addressOf("#general") })).toMatchObject({ kind: "refused" });
  expect(bench.server.calls).toEqual([]);
});

test.each([
  [discordRateLimit(29.25), { kind: "retry", afterMs: 29_250 }],
  [discordRefusal(401, 0, "401: Unauthorized"), { kind: "retry", reason: expect.stringContaining("Reset Token") }],
  [
    discordRefusal(403, 50013, "Missing Permissions"),
    { kind: "refused", reason: expect.stringContaining("Send Messages") },
  ],
  [discordRefusal(403, 50007, "Cannot send"), { kind: "refused", reason: expect.stringContaining("direct messages") }],
  [{ status: 502 }, { kind: "unknown", isOutage: true }],
])("Discord's answer %j is reported after one try, and the next send works", async (answer, result) => {
  await using bench = await startSending();
  bench.server.fail(SENDS, answer);

  expect(await bench.send(text("one"))).toMatchObject(result);
  await bench.send(text("two"));
  expect(bench.shown()).toEqual(["two"]);
});

test("a refused connection was not sent, and a missing answer may have been", async () => {
  const bench = await startSending({ requestMs: 50 });
  bench.group.loseResponse("withhold");
  expect(await bench.send(text("hi"))).toEqual({ kind: "unknown", reason: "Discord did not answer in time." });

  const gone = await startSending();
  await Promise.all([bench, gone].map((one) => one[Symbol.asyncDispose]()));
  expect(await gone.send(text("hi"))).toEqual({
    kind: "retry",
    reason: "Discord could not be reached (ECONNREFUSED).",
  });
});

test("a fresh doubt is settled by the nonce, even if the message has been deleted", async () => {
  await using bench = await startSending();
  const again = { key: "one", inDoubtSince: Date.now() };
  bench.group.loseResponse("cut");
  expect(await bench.send(text("hi"), { key: "one" })).toMatchObject({ kind: "unknown" });

  expect(await bench.send(text("hi"), again)).toEqual({ kind: "sent", messageId: bench.group.shown()[0].id });
  expect(bench.shown()).toEqual(["hi"]);
  bench.server.world.messages.length = 0;
  expect(await bench.send(text("hi"), again)).toMatchObject({ kind: "sent" });
  expect(bench.shown()).toEqual([]);
});

test.each([text("a *b*\n", "plain"), file])("an old doubt is settled by history: %j", async (content) => {
  await using bench = await startSending();
  for (let count = 0; count < 120; count += 1) bench.group.say("chatter");
  const first = await bench.send(content, { key: "one" });
  bench.server.rest.nonces.clear();

  expect(await bench.send(content, longAgo())).toEqual(first);
  expect(bench.shown()).toHaveLength(1);
});

test("an old doubt that never arrived is sent unmarked, whoever else said the same", async () => {
  await using bench = await startSending();
  const { world } = bench.server;
  world.post(bench.group.channel, world.bot, "hi", { id: world.idAt(Date.now() - 3_600_000) });
  bench.group.say("hi");
  await bench.send(text("hi"), longAgo());

  expect(bench.shown()).toEqual(["hi", "hi"]);
});

test.each([
  ["fails", (bench) => bench.server.fail(HISTORY, { status: 500 })],
  ["is not permitted", (bench) => bench.server.world.withoutHistory.add(bench.group.channel.id)],
])("an old doubt is marked if the look-up %s, and still fits", async (_how, spoil) => {
  await using bench = await startSending();
  const [part] = bench.channel.split("x".repeat(5000), "markdown");
  bench.group.say("hi");
  spoil(bench);
  await bench.send(text(part), longAgo());

  expect(bench.shown()).toEqual([`↻ ${part}`]);
});

test("a look-up that is told to wait keeps the doubt for later", async () => {
  await using bench = await startSending();
  bench.server.fail(HISTORY, discordRateLimit(2));

  expect(await bench.send(text("hi"), longAgo())).toMatchObject({ kind: "retry", afterMs: 2000 });
  expect(bench.shown()).toEqual([]);
});
