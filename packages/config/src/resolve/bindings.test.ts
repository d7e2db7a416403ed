import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { testHome } from "../home.fixture.ts";

const recorded = JSON.parse(readFileSync(new URL("../../../routing/src/routing-cases.json", import.meta.url), "utf8"));

test("the recorded configurations load, and route as recorded", () => {
  for (const { config, cases } of recorded) {
    const { router } = testHome(config).config();
    expect(cases.map(({ input }) => router.resolve(input))).toEqual(cases.map((each) => each.expect));
  }
});

const channels = { telegram: { botToken: "1:a", accounts: { work: { botToken: "2:b" } } } };
const binding = (match, more = {}) => ({
  agentId: "main",
  match: { channel: "telegram", accountId: "*", ...match },
  ...more,
});

test.each([
  ["an unknown agent", [binding({}, { agentId: "ops" })], "error", "bindings[0].agentId", 'no agent "ops"'],
  ["an unknown account", [binding({ accountId: "wrok" })], "warning", "bindings[0].match.accountId", 'mean "work"'],
  ["an unknown channel", [binding({ channel: "telegarm" })], "warning", "bindings[0].match.channel", 'mean "telegram"'],
  ["no account among several", [binding({ accountId: null })], "warning", "bindings[0].match.accountId", "several"],
  ["an earlier twin", [binding({}), binding({})], "warning", "bindings[1]", "all go to bindings[0]"],
  [
    "a username",
    [binding({ peer: { kind: "direct", id: "@ada" } })],
    "warning",
    "bindings[0].match.peer.id",
    "never win",
  ],
  ["a blank peer", [binding({ peer: { kind: "direct", id: "" } })], "warning", "bindings[0]", "blank"],
  [
    "a peer without an id",
    [binding({ peer: { kind: "direct" } }), binding({})],
    "error",
    "bindings[0].match.peer.id",
    "required",
  ],
  ["the type acp and no harness", [binding({}, { type: "acp" })], "warning", "bindings[0].type", "has no harness"],
])("a binding with %s is reported", (_, bindings, severity, key, words) => {
  const { diagnostics } = testHome({ channels, bindings }).load();
  expect(diagnostics).toMatchObject([{ severity, key }]);
  expect(`${diagnostics[0].message} ${diagnostics[0].remedy}`).toContain(words);
});

test("one history for everyone who may write is reported when anyone may", () => {
  const open = { telegram: { botToken: "1:a", dmPolicy: "open", allowFrom: ["*"] } };
  const diagnosticsWith = (rest) => testHome({ session: { dmScope: "main" }, ...rest }).load().diagnostics;
  expect(diagnosticsWith({ channels: open })).toMatchObject([{ severity: "warning", key: "session.dmScope" }]);
  expect(diagnosticsWith({ channels })).toEqual([]);
});
