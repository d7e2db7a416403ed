import { expect, test } from "vitest";
import { testHome } from "../home.fixture.ts";

const configOf = (file) => testHome(file).config();

test("by default messages steer, nothing resets, and whoever may talk may command", () => {
  const { queue, resetRuleOf, mayCommand } = configOf({});
  expect([queue.modeOf("slack"), queue.cap]).toEqual(["steer", 100]);
  expect(resetRuleOf("slack", "direct")).toEqual({});
  expect(mayCommand("slack", "U1")).toBe(true);
});

test("a channel can have its own queue mode", () => {
  const { queue } = configOf({ messages: { queue: { mode: "collect", cap: 3, byChannel: { Slack: "interrupt" } } } });
  expect([queue.modeOf("slack"), queue.modeOf("discord"), queue.cap]).toEqual(["interrupt", "collect", 3]);
});

test.each([
  [{ reset: { mode: "daily" } }, { atHour: 4 }],
  [{ reset: { mode: "daily", atHour: 0, idleMinutes: 9 } }, { atHour: 0, idleMinutes: 9 }],
  [{ reset: { mode: "idle", atHour: 3, idleMinutes: 9 } }, { idleMinutes: 9 }],
  [{ reset: { atHour: 6 } }, { atHour: 6 }],
  [{ idleMinutes: 9 }, { idleMinutes: 9 }],
  [{ idleMinutes: 9, reset: { mode: "none" } }, {}],
  [{ reset: { atHour: 6 }, resetByType: { dm: { idleMinutes: 9 } } }, { idleMinutes: 9 }],
  [{ reset: { atHour: 6 }, resetByType: { group: { mode: "none" } } }, { atHour: 6 }],
  [{ resetByType: { direct: { atHour: 6 } }, resetByChannel: { Slack: { mode: "none" } } }, {}],
  [{ resetByType: { direct: { atHour: 6 } }, resetByChannel: { discord: { mode: "none" } } }, { atHour: 6 }],
])("under %j a direct chat on Slack resets by %j", (session, rule) => {
  expect(configOf({ session }).resetRuleOf("slack", "direct")).toEqual(rule);
});

test.each([
  [["tg:2", "slack:u3"], "telegram:1 telegram:2 slack:U3"],
  ["discord:*", "telegram:1 discord:2"],
  [[], "telegram:1"],
  [{ Slack: ["<@U3>"] }, "telegram:1 slack:U3"],
  [{ "*": [2], discord: [] }, "telegram:1 telegram:2"],
  [{ "*": ["*"], telegram: [9] }, "telegram:1 slack:U3 discord:2"],
])("commands.allowFrom %j admits %s", (allowFrom, admitted) => {
  const { mayCommand } = configOf({ commands: { ownerAllowFrom: ["telegram:1"], allowFrom } });
  const people = ["telegram:1", "telegram:2", "slack:U3", "discord:2"].map((person) => person.split(":"));
  expect(people.filter(([channel, id]) => mayCommand(channel, id)).map((person) => person.join(":"))).toEqual(
    admitted.split(" "),
  );
});

test("of each level of toolsBySender, the most specific key applies", () => {
  const toolsBySender = {
    "*": { deny: ["anyone"] },
    "id:1": { deny: ["bare"] },
    "channel:discord:1": { deny: ["discord"] },
    "slack:u2": {},
  };
  const main = { tools: { toolsBySender: { 1: { allow: ["read"] } } } };
  const { senderToolRules } = configOf({ tools: { toolsBySender }, agents: { entries: { main } } }).agents.get("main")!;

  expect(senderToolRules("discord", "1")).toEqual([{ deny: ["discord"] }, { allow: ["read"] }]);
  expect(senderToolRules("telegram", "1")).toEqual([{ deny: ["bare"] }, { allow: ["read"] }]);
  expect(senderToolRules("telegram", "2")).toEqual([{ deny: ["anyone"] }]);
  expect(senderToolRules("slack", "U2")).toEqual([]);
});

test.each(["name:Ada", "username:1", "@ada", "ada", "telegram:ada"])("toolsBySender refuses the name %s", (key) => {
  expect(testHome({ tools: { toolsBySender: { [key]: {} } } }).load().diagnostics).toMatchObject([
    { severity: "error", message: expect.stringContaining("change hands") },
  ]);
});

test("an agent's own group settings replace the general ones", () => {
  const { agents } = configOf({
    messages: { groupChat: { mentionPatterns: ["^yard\\b"] } },
    agents: {
      defaults: { silentReply: { group: "allow" } },
      entries: {
        main: { default: true },
        ops: { groupChat: { mentionPatterns: "ops" }, silentReply: { group: "disallow" } },
      },
    },
  });
  expect(agents.get("main")).toMatchObject({ mentionPatterns: [/^yard\b/i], maySkipInGroups: true });
  expect(agents.get("ops")).toMatchObject({ mentionPatterns: [/ops/i], maySkipInGroups: false });
});

test.each([
  [{ messages: { queue: { drop: "old" } } }, "warning 1 messages.queue.drop"],
  [{ messages: { ackReaction: "x" } }, "warning 1 messages.ackReaction"],
  [{ messages: { queue: { byChannel: { slak: "steer" } } } }, "warning 1 messages.queue.byChannel.slak"],
  [{ messages: { groupChat: { mentionPatterns: ["("] } } }, "error 1 messages.groupChat.mentionPatterns[0]"],
  [{ session: { reset: { mode: "idle" } } }, "error 1 session.reset.idleMinutes"],
  [{ session: { reset: { atHour: 24 } } }, "error 1 session.reset.atHour"],
  [{ commands: { allowFrom: ["@ada"] } }, "warning 1 commands.allowFrom[0]"],
  [{ tools: { toolsBySender: { 1: {}, "id:1": {} } } }, "error 1 tools.toolsBySender.id…"],
])("%j is reported", (file, fault) => {
  expect(testHome(file).faults()).toEqual([fault]);
});
