import { expect, test } from "vitest";
import { stepsOf } from "./moves.ts";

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
