import { eventually, gate, type ModelScript, type SeenRequest, startYard } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { sees, stage, texts } from "./channels/stage.ts";
import { reconfigure, withAgents } from "./home.fixture.ts";
import { closed, dutifully, messagesOf, owes } from "./rounds.fixture.ts";
import { answer, call, never, said } from "./scripts.ts";

const LONG = { timeout: 120_000 };
const AGENTS = {
  main: { subagents: { allowAgents: ["lead", "left", "right"] } },
  lead: {},
  left: {},
  right: {},
  vault: {},
};
const START = "/round Which database? Lead: lead Members: @left and Right";
const GROUP = -1005;
const ADA = { id: 1, is_bot: false, first_name: "Ada" };
const BOB = { id: 2, is_bot: false, first_name: "Bob" };
const LEFT_TOKEN = "700300:left-bot-token-for-tests";

const isSeated = ({ model }: SeenRequest) => model !== "m";

/** A topic with two bots: the one that is asked, and `left`'s own. */
async function forum(script: ModelScript) {
  const yard = await startYard({
    script: (request) => (isSeated(request) ? script(request) : answer(request)),
    config(config, itself) {
      withAgents(AGENTS)(config, itself);
      itself.telegram.bot(LEFT_TOKEN);
      const { botToken, ...shared } = config.channels.telegram;
      config.channels.telegram = {
        ...shared,
        allowBots: true,
        groupAllowFrom: ["*"],
        groups: { [GROUP]: { requireMention: false } },
        accounts: { default: { botToken }, left: { botToken: LEFT_TOKEN } },
      };
      config.bindings = [{ agentId: "left", match: { channel: "telegram", accountId: "left" } }];
    },
  });
  const leftBot = yard.telegram.bot(LEFT_TOKEN);
  const asked = yard.bot.group(GROUP);
  const own = leftBot.group(GROUP);
  // The first id belongs to the General topic.
  for (const chat of [asked, own]) chat.openTopic(ADA, "General");
  const [topic] = [asked, own].map((chat) => chat.openTopic(ADA, "Plans"));
  const posts = () => [...asked.sent, ...own.sent].map(({ text }) => text);
  return {
    yard,
    leftBot,
    asked,
    own,
    topic,
    posts,
    says: (text: string, from: object = ADA, chat = asked) =>
      chat.post({ from, text, message_thread_id: topic, is_topic_message: true }),
    shows: (text: string) => eventually(`a post with "${text}"`, () => posts().find((post) => post.includes(text))),
    [Symbol.asyncDispose]: () => yard[Symbol.asyncDispose](),
  };
}

const idsIn = (sent: { text: string }[]) => sent.flatMap(({ text }) => /^Round 1 · (m\d+) /.exec(text)?.[1] ?? []);

test("each agent speaks through its own bot, once across kill -9, and people interject", LONG, async () => {
  const views = gate();
  const summary = gate();
  const delivery = gate();
  const gates: Record<string, typeof views> = { final_view: views, final_summary: summary };
  await using chat = await forum(async (request) => {
    await gates[owes(request)]?.opened;
    if (request.lastToolResult?.includes("main_final_delivery") || owes(request) === "main_final_delivery")
      await delivery.opened;
    return dutifully(request);
  });
  const { yard, asked, own, says, shows } = chat;
  says("/round Which? members: left, vault");
  await shows('"vault" is not an agent that you may seat. Choose from: main, lead, left, right.');
  says(START);
  await shows("lead opens the discussion");
  await eventually("an empty outbox", async () => (await yard.call("status", {})).deliveries.pending === 0);
  await yard.crash();
  await yard.start();

  says("Mind the cost");
  await shows("Passed on to lead in round 1.");
  says("Mind the cost", ADA, own);
  await shows("Round 1 has that already.");
  says("@Right, and the backups");
  says("/round say hello", BOB);
  says("What time is it?", BOB);
  says("Round 1 · m2 · left is ready", chat.leftBot.from);
  says("/round status");
  await Promise.all(
    ["Only an owner, or whoever started", "re: What time is it?", "left (member) owes final_view"].map(shows),
  );
  expect(await yard.call("messages.list", { search: "left is ready" })).toMatchObject([
    { fate: "refused: bots get no answer where round 1 is being mirrored" },
  ]);

  views.open();
  await Promise.all(["final_view of left", "final_view of right"].map(shows));
  summary.open();
  await shows("lead sums up");
  delivery.open();
  await closed(yard, 1);
  await yard.idle();

  const messages = await messagesOf(yard, 1);
  expect(messages.filter(({ type }) => type === "interjection")).toMatchObject([
    { from: "Ada", to: "lead", text: "Mind the cost" },
    { from: "Ada", to: "right", text: "and the backups" },
  ]);
  const mirrored = messages.slice(0, -1);
  expect(idsIn(own.sent)).toEqual(mirrored.filter(({ from }) => from === "left").map(({ id }) => id));
  expect(idsIn(asked.sent)).toEqual(mirrored.filter(({ from }) => from !== "left").map(({ id }) => id));
  expect(chat.posts().filter((text) => text.includes("main_final_delivery"))).toEqual([asked.sent.at(-1)?.text]);
  expect(new Set([...asked.sent, ...own.sent].map(({ threadId }) => threadId))).toEqual(new Set([chat.topic]));
});

test("a slow chat gets digests, later posts wait their turn, and a refused bot is stood in for", LONG, async () => {
  const right = gate();
  await using chat = await forum(async (request) => {
    if (request.model === "right") await right.opened;
    return request.model === "lead" ? never : dutifully(request);
  });
  const { yard, leftBot, asked, says, shows } = chat;
  const flood = async (count: number) => {
    for (let number = 1; number <= count; number++) await yard.call("rounds.say", { id: 1, text: `note ${number}` });
  };
  const pending = async () => (await yard.call("status", {})).deliveries.pending;
  const kicked = leftBot.refuses("sendMessage", { code: 403, description: "Forbidden: bot was kicked" });
  says(START);
  await kicked.struck();
  await shows("m2 · left is ready");
  expect(idsIn(asked.sent)).toEqual(["m1", "m2"]);
  await eventually("no delivery to be left over", async () => (await yard.call("deliveries.list", {})).length === 0);

  const limit = { code: 429, description: "Too Many Requests", parameters: { retry_after: 1 } };
  const limited = yard.bot.refuses("sendMessage", limit, { times: Infinity });
  await flood(40);
  await limited.struck();
  expect(await pending()).toBe(1);
  await yard.crash();
  await yard.start();
  limited.lift();
  expect(await shows("digest of 39 messages, of which these are the last 12")).toMatch(/m42 · .* note 40$/);

  await eventually("an empty outbox", async () => (await pending()) === 0);
  const stuck = yard.bot.hangs("sendMessage");
  await flood(30);
  says("/round abort Never mind.");
  await closed(yard, 1);
  expect(await pending()).toBe(4);
  stuck.lift();
  await shows("I aborted round 1.");
  expect(asked.sent.slice(-4, -1).map(({ text }) => text)).toEqual([
    expect.stringContaining("m43"),
    expect.stringContaining("digest of 29 messages"),
    expect.stringContaining("was aborted by Ada: Never mind."),
  ]);
  expect(chat.posts().filter((text) => text.includes("m3 ·"))).toHaveLength(1);
});

test.each(["telegram", "slack", "discord"] as const)(
  "on %s a round stays in its thread, as text",
  LONG,
  async (name) => {
    await using staged = await stage(name, {
      script: () => never,
      config: (config, _, yard) => withAgents(AGENTS)(config, yard),
    });
    const { yard, platform, thread, group } = staged;
    thread.say(START, { mention: true });
    await sees(thread, "Round 1 has begun");
    await yard.call("rounds.say", { id: 1, text: `**loud** ${platform.crowdMentions}` });
    expect(await sees(thread, "**loud**")).toMatchObject({ bold: [] });
    thread.say("/round excuse @Left: on holiday", { mention: true });
    await sees(thread, "goes on without left");
    expect(platform.pings()).toEqual([]);
    expect(texts(group)).toEqual([]);
  },
);

test("the tool is offered once it is enabled, and the answer goes to whoever asked", LONG, async () => {
  await using yard = await startYard({
    script(request) {
      if (isSeated(request)) return dutifully(request);
      if (request.lastToolResult) return request.lastToolResult;
      const isOffered = request.tools.includes("round");
      return isOffered
        ? call("round", {
            topic: "Which?",
            lead: "lead",
            members: [said(request)],
            carriedFrom: said(request) === "main" ? 3 : 0,
          })
        : "I have no such tool.";
    },
    config: withAgents(AGENTS),
  });
  yard.user(1).says("left");
  await yard.user(1).sees("I have no such tool.");
  await reconfigure(yard, (config) => (config.rounds = { tool: true }));
  yard.user(2).says("vault");
  await yard.user(2).sees("is not an agent that you may seat");
  yard.user(3).says("left");
  await yard.user(3).sees("main_final_delivery of lead");

  await yard.call("chat.send", { text: "right" });
  await eventually("the operator's answer", () =>
    yard.events.some((each) => each.event === "chat.message" && each.payload.text === "main_final_delivery of lead"),
  );
  expect(await yard.call("rounds.list", {})).toMatchObject([{ members: ["right"] }, { members: ["left"] }]);

  const ada = yard.user(4);
  ada.says("/round Why? members: left from: 1");
  await ada.sees("There is no round 1 here to carry forward.");
  ada.says("/round forecast Why? lead: lead members: left");
  await ada.sees("Round 3 has begun");
  ada.says("/round abort");
  await closed(yard, 3);
  ada.says("main");
  await ada.sees("Started round 4");
  expect(await yard.call("rounds.list", { limit: 2 })).toMatchObject([
    { id: 4, forecast: true, carriedFrom: 3 },
    { id: 3, forecast: true, topic: "Why?" },
  ]);
});
