// Replies to one chat are paced at one a second, so these scenarios run side by side.
import { eventually, type SeenRequest, startYard, type Yard } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { reconfigure, withAgents } from "./home.fixture.ts";
import { answer, asked, call, isWake, never, said } from "./scripts.ts";

const OWNER = 1;
const OTHER_OWNERS = [11, 12, 13, 14, 15, 16, 17, 18];
const GROUP = -55;

const isCard = (request: SeenRequest) => request.tools.includes("kanban_complete");

function script(request: SeenRequest) {
  if (isCard(request))
    return request.text.includes("# Quick") ? call("kanban_complete", { summary: "Did it." }) : never;
  if (isWake(request)) return "I have read the outcome.";
  return said(request) === "hang" ? never : answer(request);
}

const start = () =>
  startYard({
    script,
    config(config, yard) {
      withAgents({ main: { subagents: { allowAgents: ["scout"] } }, scout: {}, ops: {} })(config, yard);
      config.commands = { ownerAllowFrom: [OWNER, ...OTHER_OWNERS].map((id) => `telegram:${id}`) };
      config.channels.telegram.groups = { [GROUP]: {} };
    },
  });

/** Gives the first message that follows what the person says. */
function speaker(yard: Yard, userId: number, chatId = userId) {
  const { from } = yard.user(userId);
  const chat = chatId === userId ? yard.user(userId) : yard.bot.group(chatId);
  return async (text: string, fields = {}) => {
    const before = chat.sent.length;
    chat.post({ from, text, ...fields });
    const reply = await eventually(`a reply to ${text}`, () => chat.sent[before]);
    // The gateway puts a word joiner after an @, so that it pings nobody.
    return reply.text.replaceAll("\u2060", "");
  };
}

test.concurrent("/kanban reads what a phone types, and answers in the middle of a turn", async () => {
  await using yard = await start();
  const ada = speaker(yard, OWNER);
  const card = (id: number) => yard.call("board.get", { id });
  yard.user(OWNER).says("hang");
  await asked(yard);

  expect(await ada("/Kanban Create “Ada’s plan” @Scout —priority 5\nKeep it short.")).toBe(
    "#1 Ada’s plan (running, scout)",
  );
  expect(await card(1)).toMatchObject({ body: "Keep it short.", priority: 5, createdBy: "telegram:1" });
  expect(await ada("/kanban create @ops: Explain --force to @bob --parent #1")).toBe(
    "#2 Explain --force to @bob (todo, ops): waits for #1",
  );
  expect(await ada("/kanban link 2 1")).toContain("that would be a cycle");
  expect(await ada("/kanban unblock 1")).toContain("Card 1 is running");
  expect(await ada("/kanban comment #1: “Use metres”")).toBe("Your comment is on card 1.");
  expect(await ada("/kanban #1")).toBe("#1 Ada’s plan (running, scout)\n\nKeep it short.\n\ntelegram:1: Use metres");
  expect(await ada("/kanban assign 2 to @Main")).toContain("(todo, main)");
  expect(await ada("/kanban list TODO")).toBe("#2 Explain --force to @bob (todo, main): waits for #1");
  expect(await ada("/kanban archive 1.")).toContain("(archived, scout)");
  expect(await ada("/kanban")).toContain("#1, which was archived unfinished");
  expect(await ada("/kanban unlink #1 #2")).toContain("(running, main)");
  expect(await ada("/kanban stats")).toBe("triage: 0\ntodo: 0\nready: 0\nrunning: 1\nblocked: 0\ndone: 0");

  const refusals = {
    "create @nobody Something": "nobody",
    "create Something --parent 99": "There is no card 99",
    "create Something --priority high": "No card was made.\npriority",
    "create @ops": "Give the card a title",
    "comment 2": "/kanban comment <n> <text>",
    "follow 2 loudly": "notify+wake",
    "here ../outside": "inside the workspace",
    frobnicate: "/kanban unblock <n> [answer]",
  };
  const replies = Object.keys(refusals).map((typed, index) => speaker(yard, OTHER_OWNERS[index]!)(`/kanban ${typed}`));
  expect(await Promise.all(replies)).toEqual(Object.values(refusals).map((words) => expect.stringContaining(words)));
  expect(await yard.call("board.list", {})).toHaveLength(1);
});

test.concurrent("people reach only their own cards, and the agents that they may use", async () => {
  await using yard = await start();
  const [owner, bob, cy] = [speaker(yard, OWNER), speaker(yard, 2), speaker(yard, 3)];
  const [ownerInGroup, bobInGroup] = [speaker(yard, OWNER, GROUP), speaker(yard, 2, GROUP)];

  expect(await bob("/kanban create @ops Deploy")).toContain("Choose from: main, scout");
  expect(await bob("/kanban create @scout A gift --triage")).toContain("#1 A gift");
  expect(await bob("/kanban assign 1 @ops")).toContain("Choose from: main, scout");
  expect(await bob("/kanban here people/telegram-3")).toContain("kept for other people");
  expect(await owner("/kanban create Salaries --triage")).toContain("#2 Salaries");
  expect(await ownerInGroup("/kanban create @ops Outing --triage")).toContain("#3 Outing");

  const missing = await cy("/kanban show 99");
  for (const typed of ["show 1", "archive 1", "follow 1", "create Mine --parent 1"]) {
    expect(await cy(`/kanban ${typed}`)).toBe(missing.replace("99", "1"));
  }
  expect(await cy("/kanban stats")).toContain("triage: 0");
  const listed = async (who: typeof bob) => (await who("/kanban list")).match(/^#\d+/gm);
  expect([await listed(bob), await listed(ownerInGroup), await listed(owner)]).toEqual([
    ["#1"],
    ["#3"],
    ["#3", "#2", "#1"],
  ]);
  expect(await bobInGroup("/kanban comment 3 Deploy too")).toContain("Only the person who asked for card 3");
  expect(await owner("/kanban link 2 3")).toContain("a result that is not theirs");

  await bob("/kanban promote 1");
  await asked(yard, isCard);
  expect(await yard.call("runs.list", {})).toMatchObject([{ agentId: "scout" }]);
  expect((await yard.call("board.get", { id: 3 })).history.map(({ kind }) => kind)).toEqual(["created"]);
});

test.concurrent("a chat follows cards, and a mention makes one only where that is turned on", async () => {
  await using yard = await start();
  const [owner, bob] = [speaker(yard, OWNER), speaker(yard, 2)];
  for (const title of ["One", "Two"]) await yard.call("board.create", { title });
  await owner("/kanban follow 1 Notify + Wake");
  await owner("/kanban follow 2");
  await owner("/kanban unfollow 2");
  for (const id of [2, 1]) await yard.call("board.move", { id, to: "done", text: "By hand." });
  await yard.idle();
  expect(yard.user(OWNER).received().slice(3)).toEqual([
    'Card 1, "One", is done.\n\nBy hand.',
    "I have read the outcome.",
  ]);

  expect(await bob("@scout Quick look")).toBe("re: @scout Quick look");
  await reconfigure(yard, (config) => (config.kanban = { mentions: true }));
  expect(await bob("@ops Quick deploy")).toContain("Choose from: main, scout");
  expect(await bob("@carol is away")).toBe("re: @carol is away");
  const forwarded = { forward_origin: { type: "hidden_user", sender_user_name: "Eve", date: 1 } };
  expect(await bob("@scout Quick theft", forwarded)).toBe("re: @scout Quick theft");
  yard.bot.group(GROUP).post({ from: yard.user(2).from, text: "@scout Quick, not said to the bot" });
  expect(await bob("@Scout, Quick look at --triage")).toBe("#3 Quick look at --triage (running, scout)");
  await yard.user(2).sees("Did it.");
  expect(await yard.call("board.list", {})).toHaveLength(3);
});
