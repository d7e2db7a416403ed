import { expect, test } from "vitest";
import { lastDays, sharesOf } from "./figures.ts";

const row = (model: string, usd: number | null) => {
  return {
    day: "2026-03-01",
    agentId: "main",
    model,
    calls: 1,
    inputTokens: 10,
    cachedTokens: 4,
    outputTokens: 5,
    usd,
  };
};

test("shares come largest first, and the smallest are joined without losing anything", () => {
  const rows = [row("a", 1), row("b", 2), row("b", 3), row("c", null), row("d", 4)];
  expect(sharesOf(rows, "model", "usd", 3)).toMatchObject([
    { name: "b", usd: 5, tokens: 30, calls: 2 },
    { name: "d", usd: 4 },
    { name: "2 others", usd: 1, tokens: 30 },
  ]);
  expect(sharesOf(rows, "model", "usd").at(-1)).toMatchObject({ name: "c", hasPrice: false });
});

test("days run across the end of a month, on the local clock", () => {
  expect(lastDays(3, new Date(2026, 2, 1, 0, 30))).toEqual(["2026-02-27", "2026-02-28", "2026-03-01"]);
});
