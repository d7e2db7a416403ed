import { expect, test } from "vitest";
import { drawRoutes, MAX_ROWS } from "./picture.ts";

const account = (accountId: string) => ({ channel: "telegram", accountId, state: "receiving" as const });
const agent = (id: string) => ({ id, name: id, isDefault: id === "a0", models: ["stub/m"] });

test("a binding for every account is reached from each, and so is the default route", () => {
  const { tracks } = drawRoutes({
    accounts: [account("default"), account("work")],
    bindings: [{ index: 0, agentId: "a1", match: { channel: "Telegram", accountId: "*" } }],
    agents: [agent("a0"), agent("a1")],
  });

  expect(tracks.map(({ from, to }) => `${from} > ${to}`)).toEqual([
    "account:telegram/default > binding:0",
    "account:telegram/work > binding:0",
    "binding:0 > agent:a1",
    "account:telegram/default > default",
    "account:telegram/work > default",
    "default > agent:a0",
  ]);
});

test("ten thousand bindings make a small picture that still has the winner's whole path", () => {
  const bindings = Array.from({ length: 10_000 }, (_, index) => ({
    index,
    agentId: `a${index % 50}`,
    match: { channel: "telegram", accountId: `b${index % 30}` },
  }));
  const agents = Array.from({ length: 50 }, (_, index) => agent(`a${index}`));
  const tested = { account: "telegram/b9", bindingIndex: 9999, agentId: "a49" };

  const { columns, tracks, lit } = drawRoutes({ accounts: [], bindings, agents }, tested);

  const ids = columns.flat().map((box) => box.id);
  expect(ids.length).toBeLessThanOrEqual(3 * (MAX_ROWS + 3));
  expect(ids).toEqual(expect.arrayContaining([...lit, ...tracks.flatMap(({ from, to }) => [from, to])]));
  expect(tracks).toContainEqual({ from: "account:telegram/b9", to: "binding:9999" });
  expect(tracks).toContainEqual({ from: "binding:9999", to: "agent:a49" });
});
