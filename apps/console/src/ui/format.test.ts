import { expect, test } from "vitest";
import { formatDuration, formatMoney, formatRelative } from "./format.ts";

test("a small cost never reads as nothing", () => {
  expect([0, 0.00002, 0.0042, 0.25, 1234.5].map(formatMoney)).toEqual([
    "$0.00",
    "<$0.0001",
    "$0.0042",
    "$0.25",
    "$1,234.50",
  ]);
});

test("durations and times take the unit that suits them", () => {
  expect([-5, 1500, 59_999, 61_000, 3_660_000, 90_000_000].map(formatDuration)).toEqual([
    "0 ms",
    "1.5 s",
    "59 s",
    "1 min 1 s",
    "1 h 1 min",
    "1 d 1 h",
  ]);
  expect([5000, -120_000, 7_200_000].map((at) => formatRelative(at, 0))).toEqual(["just now", "2 min ago", "in 2 h"]);
});
