import { expect, test } from "vitest";
import { prove } from "./proof.ts";

const LONG = { timeout: 900_000 };
const seed = Number(process.env.PROPERTY_SEED ?? 1);

test("a mix of all kinds of work keeps every guarantee through kills and faults", LONG, async () => {
  const store = process.env.TEST_STORE === "postgres" ? "postgres" : "sqlite";
  const { violations, gaps } = await prove({ kills: 11, seed, store, parallel: 1 });
  expect({ violations, gaps }).toEqual({ violations: [], gaps: [] });
});

test("a gateway that drops the mark of its repeats is caught", LONG, async () => {
  // The run ends at the first catch, which takes a few kills.
  const { violations } = await prove({ kills: 100, seed, store: "sqlite", parallel: 1, break: "drop-repeat-mark" });
  expect(violations[0]).toEqual({ rule: "no unmarked repeat", evidence: expect.stringContaining("shown twice") });
});

test("a gateway that forgets which calls it has begun is caught", LONG, async () => {
  // A lingering command is cut off by any kill, so the first catch is as early.
  const { violations } = await prove({ kills: 100, seed, store: "sqlite", parallel: 1, break: "forget-begun-calls" });
  expect(violations[0]).toEqual({ rule: "no unsafe tool twice", evidence: expect.stringContaining("ran twice") });
});
