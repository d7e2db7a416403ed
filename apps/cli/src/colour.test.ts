import { expect, test } from "vitest";
import { colour, hasColour, paint } from "./colour.ts";
import { plain, table } from "./output.ts";

test("only a terminal gets colour, and not under NO_COLOR or TERM=dumb", () => {
  expect(hasColour({ isTTY: true }, { NO_COLOR: "" })).toBe(true);
  expect(hasColour({ isTTY: true }, { NO_COLOR: "1" })).toBe(false);
  expect(hasColour({ isTTY: true }, { TERM: "dumb" })).toBe(false);
  expect(hasColour({}, {})).toBe(false);
});

test("a table's heading and states are marked, and its other cells and its alignment stay", () => {
  const text = table([
    ["ID", "STATUS", "LAST TASK"],
    ["1", "failed", "done"],
    ["2", "waiting for a person", "failed"],
  ]).join("\n");
  expect(colour(`${text}\n\nIt  failed`).split("\n")).toEqual([
    paint("bold", "ID  STATUS                LAST TASK"),
    `1   ${paint("red", "failed")}                done`,
    `2   ${paint("yellow", "waiting")} for a person  failed`,
    "",
    "It  failed",
  ]);
  expect(plain(colour(text))).toBe(text);
});

test("a diagnostic's severity is marked", () => {
  expect(colour("a.yaml:3: error: port: An error.")).toBe(`a.yaml:3: ${paint("red", "error")}: port: An error.`);
});
