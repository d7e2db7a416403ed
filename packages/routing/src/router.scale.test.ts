// Counts the blocks of code that run, which unlike time is the same on every machine.
import { Session } from "node:inspector/promises";
import { afterAll, expect, test } from "vitest";

const inspector = new Session();
inspector.connect();
await inspector.post("Profiler.enable");
await inspector.post("Profiler.startPreciseCoverage", { callCount: true, detailed: true });
afterAll(() => inspector.disconnect());

// Only code that is compiled after the counting began has counters in its blocks.
const { createRouter, findNeverWinning } = await import("./index.ts");

async function countWork(action) {
  // The first message builds the index.
  action();
  await inspector.post("Profiler.takePreciseCoverage");
  action();
  const { result } = await inspector.post("Profiler.takePreciseCoverage");
  return result
    .filter(({ url }) => /routing\/src\/[\w-]+\.ts$/.test(url))
    .flatMap((script) => script.functions.flatMap((each) => each.ranges))
    .reduce((sum, range) => sum + range.count, 0);
}

const peer = { kind: "channel", id: "room" } as const;
const shapes = Object.entries({
  "many peers": (id) => ({ peer: { kind: "channel", id } }),
  "many accounts": (id) => ({ accountId: id }),
  "many roles in one guild": (id) => ({ guildId: "last", roles: [id] }),
  "one peer under many guilds": (id) => ({ peer, guildId: id }),
  "one peer under many teams": (id) => ({ peer, teamId: id }),
  "one wildcard under many roles": (id) => ({ peer: { kind: "channel", id: "*" }, roles: [id] }),
  "copies of one binding": () => ({ peer }),
});
const ids = (count) => [...Array.from({ length: count - 1 }, (_, index) => `id-${index}`), "last"];
const bindingsOf = (shape, count) =>
  ids(count).map((id) => ({ agentId: "ops", match: { channel: "discord", accountId: "*", ...shape(id) } }));
const input = {
  channel: "discord",
  accountId: "last",
  peer,
  parentPeer: { kind: "channel", id: "last" },
  guildId: "last",
  teamId: "last",
  memberRoleIds: ["other", "last"],
} as const;

test.each(shapes)("with %s, 10,000 bindings cost a message no more than ten", async (_, shape) => {
  const few = createRouter({ bindings: bindingsOf(shape, 10), defaultAgentId: "main" });
  const many = createRouter({ bindings: bindingsOf(shape, 10_000), defaultAgentId: "main" });

  expect(many.resolve(input).agentId).toBe("ops");
  expect(await countWork(() => many.resolve(input))).toBe(await countWork(() => few.resolve(input)));
  // The count does see a pass over the bindings, which an explanation makes.
  expect(await countWork(() => many.explain(input))).toBeGreaterThan(10_000);
});

test("10,000 identity links cost a message no more than ten", async () => {
  const [few, many] = [10, 10_000].map((count) => {
    const identityLinks = Object.fromEntries(ids(count).map((id) => [`name-${id}`, [`slack:${id}`]]));
    return createRouter({ bindings: [], defaultAgentId: "main", identityLinks });
  });
  const direct = { channel: "slack", peer: { kind: "direct", id: "last" } } as const;

  expect(many.resolve(direct).sessionKey).toBe("agent:main:slack:direct:name-last");
  expect(await countWork(() => many.resolve(direct))).toBe(await countWork(() => few.resolve(direct)));
});

test.each(shapes)("with %s, finding the bindings that never win takes linear work", async (_, shape) => {
  const workFor = (count) => countWork(() => findNeverWinning(bindingsOf(shape, count)));
  expect(await workFor(2000)).toBeLessThan(11 * (await workFor(200)));
});
