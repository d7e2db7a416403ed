import type { RouteInput } from "@switchyard/protocol";
import { describe, expect, test } from "vitest";
import { type Binding, createRouter, findNeverWinning, normalizeId } from "./index.ts";
import recorded from "./routing-cases.json" with { type: "json" };

describe("routes as recorded from OpenClaw", () => {
  const cases = recorded.flatMap(({ config, cases }) => cases.map((each) => ({ ...each, config })));

  test.each(cases)("$name", ({ config, input, expect: route }) => {
    const defaultAgentId = config.agents.list.find((agent) => agent.default)!.id;
    const router = createRouter({ bindings: config.bindings, defaultAgentId, ...config.session });
    expect(router.resolve(input as RouteInput)).toEqual(route);
  });
});

test("a binding's session settings replace the router's, for its messages alone", () => {
  const router = createRouter({
    defaultAgentId: "main",
    bindings: [{ agentId: "ops", match: { channel: "slack" }, session: { dmScope: "per-peer", groupScope: "main" } }],
  });
  const key = (channel, kind) => router.resolve({ channel, peer: { kind, id: "X1" } }).sessionKey;

  expect(key("slack", "direct")).toBe("agent:ops:direct:x1");
  expect(key("slack", "channel")).toBe("agent:ops:main");
  expect(key("discord", "direct")).toBe("agent:main:discord:direct:x1");
  expect(key("discord", "channel")).toBe("agent:main:discord:channel:x1");
});

test("a sender's linked name is the first that lists them", () => {
  const identityLinks = { " Ada ": ["7", "Slack:U1"], bob: ["telegram:7", "telegram:8"] };
  const router = createRouter({ bindings: [], defaultAgentId: "main", identityLinks });

  expect(router.linkedName("telegram", "7")).toBe("ada");
  expect(router.linkedName("SLACK", "u1")).toBe("ada");
  expect(router.linkedName("telegram", "8")).toBe("bob");
  expect(router.linkedName("discord", "8")).toBeUndefined();
});

test("an explanation says why each binding won or lost", () => {
  const matches: Binding["match"][] = [
    { channel: "slack" },
    { channel: "discord", accountId: "work", teamId: "T1" },
    { channel: "discord", peer: { kind: "channel", id: "2" } },
    { channel: "discord", guildId: "900", roles: ["71", "72"] },
    { channel: "discord", accountId: "*" },
    { channel: "discord", guildId: "900" },
    { channel: "discord", guildId: "900" },
  ];
  const router = createRouter({
    defaultAgentId: "main",
    bindings: matches.map((match) => ({ agentId: "ops", match })),
  });

  const { bindings } = router.explain({ channel: "discord", peer: { kind: "channel", id: "1" }, guildId: "900" });

  expect(bindings.map(({ outcome, reason }) => `${outcome}: ${reason}`)).toEqual([
    "no-match: it is for slack, and the message is on discord",
    'no-match: it is for account "work", and the message came to "default"; it is for team "T1", and the message is in no team',
    'no-match: it is for channel "2", and the message is from channel "1"',
    "no-match: the sender has none of its roles (71, 72)",
    "outranked: it matches as binding.channel, but bindings[5] is in a stronger tier, binding.guild",
    "won: it is the first match in the strongest tier that has one, binding.guild",
    "outranked: it matches as binding.guild, but bindings[5] is in the same tier and comes first",
  ]);
});

test("a binding can be beaten by several others together", () => {
  const withRoles = (...roles) => ({ agentId: "ops", match: { channel: "discord", guildId: "900", roles } });
  const bindings = [withRoles("1"), withRoles("2"), withRoles("1", "2"), withRoles("2", "3")];
  expect(findNeverWinning(bindings)).toEqual([{ index: 2, beatenBy: [0, 1] }]);
});

test.each([
  [" Ops ", "ops"],
  ["My  Bot!", "my-bot"],
  ["../../etc", "etc"],
  ["x".repeat(70), "x".repeat(64)],
  ["!!", ""],
])("the id %j becomes %j", (written, id) => {
  expect(normalizeId(written)).toBe(id);
});
