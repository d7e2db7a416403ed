// Compares the index with the rules as the manual states them, applied to one binding after another.
import fc from "fast-check";
import { expect, test } from "vitest";
import { createRouter, findNeverWinning } from "./index.ts";

const maybe = (...values) => fc.constantFrom(undefined, ...values);
const peerOf = (...ids) =>
  fc.record({ kind: fc.constantFrom("direct", "group", "channel"), id: fc.constantFrom(...ids) });
const channel = fc.constantFrom("discord", "discord", "discord", "slack");

const anyBindings = fc
  .array(
    fc.record({
      channel,
      accountId: maybe("*", "*", "work"),
      peer: fc.option(peerOf("1", "2", "*", "*", ""), { nil: undefined, freq: 2 }),
      guildId: maybe(undefined, "g"),
      teamId: maybe(undefined, "t"),
      roles: fc.option(fc.subarray(["a", "b"]), { nil: undefined, freq: 2 }),
    }),
    { maxLength: 25 },
  )
  .map((matches) => matches.map((match, index) => ({ agentId: `agent-${index}`, match })));

const anyInput = fc.record({
  channel,
  accountId: maybe("default", "work", "other"),
  peer: peerOf("1", "2", "3", "*"),
  parentPeer: fc.option(peerOf("1", "2", "*"), { nil: undefined }),
  guildId: maybe("g", "other"),
  teamId: maybe("t", "other"),
  memberRoleIds: fc.subarray(["b", "a", "other"]),
});

const alike = (one, other) => (one.kind === "direct") === (other.kind === "direct");
const isPeer = (peer, other) => peer && other && peer.id !== "*" && peer.id === other.id && alike(peer, other);
const tiers = Object.entries({
  "binding.peer": (match, input) => isPeer(match.peer, input.peer),
  "binding.peer.parent": (match, input) => isPeer(match.peer, input.parentPeer),
  "binding.peer.wildcard": (match, input) => match.peer?.id === "*" && alike(match.peer, input.peer),
  "binding.guild+roles": (match) => !match.peer && match.guildId && match.roles?.length,
  "binding.guild": (match) => !match.peer && match.guildId,
  "binding.team": (match) => !match.peer && match.teamId,
  "binding.account": (match) => !match.peer && match.accountId !== "*",
  "binding.channel": (match) => !match.peer,
});

function oracle(bindings, input) {
  const candidates = bindings.filter(
    ({ match }) =>
      match.channel === input.channel &&
      (match.accountId === "*" || (match.accountId ?? "default") === (input.accountId ?? "default")) &&
      (!match.guildId || match.guildId === input.guildId) &&
      (!match.teamId || match.teamId === input.teamId) &&
      (!match.roles?.length || match.roles.some((role) => input.memberRoleIds.includes(role))),
  );
  for (const [matchedBy, fits] of tiers) {
    const winner = candidates.find(({ match }) => fits(match, input));
    if (winner) return { agentId: winner.agentId, matchedBy };
  }
  return { agentId: "main", matchedBy: "default" };
}

test("the index picks the binding that a linear search picks, in all nine tiers", () => {
  const seen = new Set();
  const property = fc.property(anyBindings, anyInput, (bindings, input) => {
    const route = createRouter({ bindings, defaultAgentId: "main" }).resolve(input);
    expect(route).toMatchObject(oracle(bindings, input));
    seen.add(route.matchedBy);
  });
  fc.assert(property, { numRuns: 3000 });
  expect(seen.size).toBe(9);
});

test("an explanation agrees with the decision, and with what each binding would do alone", () => {
  const property = fc.property(anyBindings, anyInput, (bindings, input) => {
    const router = createRouter({ bindings, defaultAgentId: "main" });
    const { bindings: verdicts, ...route } = router.explain(input);
    const outcomes = bindings.map((binding) => {
      if (binding.agentId === oracle(bindings, input).agentId) return "won";
      return oracle([binding], input).matchedBy === "default" ? "no-match" : "outranked";
    });

    expect(route).toEqual(router.resolve(input));
    expect(verdicts.map((verdict) => verdict.outcome)).toEqual(outcomes);
    expect(verdicts.map((verdict) => verdict.reason)).not.toContain("");
  });
  fc.assert(property, { numRuns: 1000 });
});

test("the bindings that can never win are exactly those that win no possible message", () => {
  const peers = ["direct", "group"].flatMap((kind) => ["1", "2", "3"].map((id) => ({ kind, id })));
  const choices = {
    channel: ["discord", "slack"],
    accountId: ["default", "work", "other"],
    peer: peers,
    parentPeer: [undefined, ...peers.filter((peer) => peer.id !== "3")],
    guildId: [undefined, "g"],
    teamId: [undefined, "t"],
    memberRoleIds: [[], ["a"], ["b"], ["a", "b"]],
  };
  const everyInput = Object.entries(choices).reduce(
    (inputs, [field, values]) => inputs.flatMap((input) => values.map((value) => ({ ...input, [field]: value }))),
    [{}],
  );

  const property = fc.property(anyBindings, (bindings) => {
    const winners = new Set(everyInput.map((input) => oracle(bindings, input).agentId));
    const losers = bindings.flatMap((binding, index) => (winners.has(binding.agentId) ? [] : [index]));
    expect(findNeverWinning(bindings).map((found) => found.index)).toEqual(losers);
  });
  fc.assert(property, { numRuns: 150 });
});
