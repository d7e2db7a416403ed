import { eventually, gate, startYard } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { reconfigure } from "./home.fixture.ts";
import { answer, asked, said } from "./scripts.ts";
import { sql } from "./store.fixture.ts";

test("each answer returns through the account and to the chat that asked, with a history of its own", async () => {
  const held = gate();
  const workToken = "700200:work-bot-token-for-tests";
  await using yard = await startYard({
    config(config, { telegram }) {
      telegram.bot(workToken);
      config.channels.telegram.accounts = { work: { botToken: workToken } };
    },
    script: (request) => (said(request) === "slow" ? held.opened.then(() => answer(request)) : answer(request)),
  });
  const [adaAtWork, adaAtHome, bob] = [yard.telegram.bot(workToken).user(1), yard.user(1), yard.user(2)];

  adaAtWork.says("slow");
  await asked(yard);
  bob.says("quick");
  await bob.sees("re: quick");
  held.open();
  await yard.idle();

  expect([adaAtWork.received(), adaAtHome.received(), bob.received()]).toEqual([["re: slow"], [], ["re: quick"]]);
  expect(yard.model.requests.map((request) => request.messages.length)).toEqual([1, 1]);
});

test("people who share one session are still answered in their own chats", async () => {
  await using yard = await startYard({ config: (config) => (config.session = { dmScope: "main" }), script: answer });
  const [ada, bob] = [yard.user(1), yard.user(2)];
  ada.says("one");
  bob.says("two");
  await yard.idle();

  expect([ada.received(), bob.received()]).toEqual([["re: one"], ["re: two"]]);
  expect(yard.model.requests.at(-1)?.messages).toHaveLength(3);
});

test("a long answer arrives whole and in order, and a refusal midway repeats no part", async () => {
  const words = Array.from({ length: 2000 }, (_, index) => `w${index}`);
  await using yard = await startYard({ script: () => words.join(" ") });
  const ada = yard.user(1);
  const limit = { code: 429, description: "Too Many Requests", parameters: { retry_after: 1 } };
  yard.bot.refuses("sendMessage", limit, { when: () => ada.received().length === 1 });
  ada.says("go");
  await yard.idle();

  expect(ada.received()).toHaveLength(3);
  expect(ada.received().join(" ").split(/\s+/)).toEqual(words);
});

test("a message that cannot be delivered stays visible, and later ones go on", async () => {
  await using yard = await startYard({ script: answer });
  const ada = yard.user(1);
  ada.hasBlockedBot = true;
  ada.says("one");
  await yard.idle();
  ada.hasBlockedBot = false;
  ada.says("two");
  await yard.idle();

  expect(ada.received()).toEqual(["re: two"]);
  expect(yard.bot.calls("sendMessage")).toHaveLength(2);
  expect(await yard.call("deliveries.list", {})).toMatchObject([
    { status: "failed", text: "re: one", error: expect.stringContaining("blocked") },
  ]);
});

test("a message in doubt twice is not sent a third time until the operator says so", async () => {
  await using yard = await startYard({ script: answer });
  const ada = yard.user(1);
  yard.bot.dropsResponse("sendMessage", { times: 2 });
  ada.says("one");
  await yard.idle();
  expect(ada.received()).toEqual(["re: one", "↻ re: one", expect.stringContaining("may not have reached you")]);

  const [delivery] = JSON.parse((await yard.cli("deliveries", "list", "--json")).stdout);
  expect(delivery).toMatchObject({ status: "in_doubt", text: "re: one" });
  expect((await yard.cli("deliveries", "retry", String(delivery.id))).code).toBe(0);
  await yard.idle();
  expect(ada.received().slice(3)).toEqual(["↻ re: one"]);
  expect((await yard.cli("deliveries", "retry", String(delivery.id))).code).toBe(1);
});

test("an answer outlasts a few seconds of server errors", async () => {
  await using yard = await startYard({ script: answer });
  yard.bot.refuses("sendMessage", { code: 502, description: "Bad Gateway" }, { times: 3 });
  yard.user(1).says("one");
  await yard.idle();

  expect(yard.user(1).received()).toEqual(["↻ re: one"]);
});

test("an answer waits for an account that was switched off", async () => {
  const held = gate();
  await using yard = await startYard({ script: (request) => held.opened.then(() => answer(request)) });
  const ada = yard.user(1);
  ada.says("one");
  await asked(yard);
  await reconfigure(yard, (config) => (config.channels.telegram.enabled = false));
  held.open();
  await eventually("the reason", async () =>
    (await yard.call("deliveries.list", {}))[0]?.error?.includes("not enabled"),
  );

  await reconfigure(yard, (config) => (config.channels.telegram.enabled = true));
  await yard.idle();

  expect(ada.received()).toEqual(["re: one"]);
});

test("a refused poll turns /readyz bad and is named in status, while /healthz stays good", async () => {
  await using yard = await startYard({ script: answer });
  const probe = async (path: string) => (await fetch(`${yard.gateway.url}${path}`)).status;
  await eventually("readiness", async () => (await probe("/readyz")) === 200);

  const conflict = { code: 409, description: "Conflict: terminated by other getUpdates request" };
  const fault = yard.bot.refuses("getUpdates", conflict, { times: Number.POSITIVE_INFINITY });
  await eventually("/readyz to fail", async () => (await probe("/readyz")) === 503);
  expect(await probe("/healthz")).toBe(200);
  expect((await yard.call("status", {})).channels).toMatchObject([
    { state: "reconnecting", problem: expect.any(String) },
  ]);

  fault.lift();
  yard.user(1).says("one");
  await yard.user(1).sees("re: one");
  await eventually("/readyz to recover", async () => (await probe("/readyz")) === 200);
});

test("when one part of a long answer is refused, the rest arrives and the chat is told", async () => {
  await using yard = await startYard({
    script: () => ["a", "b", "c"].map((letter) => letter.repeat(4000)).join("\n\n"),
  });
  const ada = yard.user(1);
  yard.bot.refuses(
    "sendMessage",
    { code: 400, description: "Bad Request: no" },
    { when: ({ text }) => String(text).startsWith("b") },
  );
  ada.says("go");
  await yard.idle();

  expect(ada.received().map((text) => text.slice(0, 6))).toEqual(["aaaaaa", "cccccc", "A part"]);
  expect(await yard.call("deliveries.list", {})).toMatchObject([{ status: "failed" }]);
});

test.each([
  ["cannot be edited", "editMessageText", 400, ["One …", "One two."]],
  ["was refused", "sendMessage", 400, ["One two."]],
])("when a draft %s, the answer comes as a new message", async (_, method, code, shown) => {
  const held = gate();
  await using yard = await startYard({ script: () => ({ text: ["One", held.opened, " two."] }) });
  const times = method === "sendMessage" ? 1 : Number.POSITIVE_INFINITY;
  yard.bot.refuses(method, { code, description: "No" }, { times });
  yard.user(1).says("go");
  await eventually("the draft", () => yard.bot.calls("sendMessage").length);
  held.open();
  await yard.idle();

  expect(yard.user(1).received()).toEqual(shown);
  expect(await yard.call("deliveries.list", {})).toEqual([]);
});

test("no message is lost in doubt without a word, and the word itself is repeated until it arrives", async () => {
  await using yard = await startYard();
  const ada = yard.user(1);
  const isReply = ({ text }: Record<string, unknown>) => !String(text).includes("may not have reached you");
  const isNotice = (params: Record<string, unknown>) => !isReply(params);
  yard.bot.dropsResponse("sendMessage", { times: 2, when: isReply });
  yard.bot.dropsResponse("sendMessage", { times: 2, when: isNotice });

  // The reply to a command belongs to no run.
  ada.says("/whoami");
  await yard.idle();

  const notices = ada.received().slice(2);
  expect(notices.map((text) => text.slice(0, 9))).toEqual(["My last m", "↻ My last", "↻ My last"]);
});

test("the chat is told of a message that was set aside", async () => {
  await using yard = await startYard({ script: answer, store: "sqlite" });
  const ada = yard.user(1);
  const limit = { code: 429, description: "Too Many Requests", parameters: { retry_after: 600 } };
  yard.bot.refuses("sendMessage", limit);
  ada.says("one");
  await eventually("the wait to be stored", async () => (await yard.call("deliveries.list", {}))[0]?.error);
  await yard.crash();
  // As five kills in a row would leave it, each between its claim and its send.
  const interrupted = "update jobs set attempts = 5, due_at = 0 where kind = 'delivery'";
  await sql(yard, interrupted);

  await yard.start();
  await yard.idle();

  expect(ada.received()).toEqual([expect.stringContaining("may not have reached you")]);
});

test("a message that takes the place of an edit in doubt is marked as a repeat", async () => {
  const held = gate();
  await using yard = await startYard({ script: () => ({ text: ["Well", held.opened, ", yes."] }) });
  const ada = yard.user(1);
  ada.says("one");
  await ada.sees("Well …");
  const isFinal = ({ text }: Record<string, unknown>) => text === "Well, yes.";
  yard.bot.dropsResponse("editMessageText", { when: isFinal });
  yard.bot.refuses("editMessageText", { code: 502, description: "Bad Gateway" }, { times: Infinity, when: isFinal });
  held.open();
  await yard.idle();

  expect(ada.received()).toEqual(["Well, yes.", "↻\nWell, yes."]);
});
