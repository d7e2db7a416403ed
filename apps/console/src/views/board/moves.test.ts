import { CARD_STATUSES, moveByHand } from "@switchyard/protocol";
import { expect, test } from "vitest";
import { MOVES, stepsOf } from "./moves.ts";

test("the console offers exactly the moves that the gateway allows", () => {
  for (const from of CARD_STATUSES) {
    for (const to of CARD_STATUSES) expect(MOVES[from][to], `${from} to ${to}`).toBe(moveByHand(from, to));
  }
});

test.each([
  ["ready", "ready", ["assign"]],
  ["blocked", "ready", ["assign", "move"]],
  ["ready", "blocked", ["move", "assign"]],
  ["running", "ready", ["assign"]],
  ["ready", "running", []],
  ["ready", "archived", []],
] as const)("a drop from %s to %s in another lane takes %j", (from, to, steps) => {
  expect(stepsOf({ status: from, assignee: "scout" }, { status: to, assignee: "writer" })).toEqual(steps);
});
