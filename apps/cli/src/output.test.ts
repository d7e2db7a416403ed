import fc from "fast-check";
import { expect, test } from "vitest";
import { duration, plain, table, toJson } from "./output.ts";

const hostileText = fc.string({
  unit: fc.constantFrom("\x1b", "\x9b", "\x07", "\r", "\b", "\x7f", "[", "]", "2J", "0;", "a", "\n"),
});

test("escape sequences go, and text in any script stays", () => {
  expect(plain("\x1b[2J\x1b[31mred\x1b[0m\r\n\x1b]0;title\x07\tمرحبا 👩‍👧")).toBe("red\n\tمرحبا 👩‍👧");
});

test("no control character gets through, as text or as JSON, and JSON loses nothing", () => {
  fc.assert(
    fc.property(hostileText, (text) => {
      expect(plain(text).replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
      expect(toJson(text)).not.toMatch(/\p{Cc}/u);
      expect(JSON.parse(toJson(text))).toBe(text);
    }),
  );
});

test("a name cannot forge a row of a table", () => {
  const rows = [
    ["CODE", "NAME"],
    ["AB12CD", "Eve\nZZ99ZZ  \u202eOwner"],
  ];
  expect(table(rows)).toEqual(["CODE    NAME", "AB12CD  Eve ZZ99ZZ Owner"]);
});

test("durations read in their largest units", () => {
  expect([-3, 59.9, 60, 12_000, 90_000].map(duration)).toEqual(["0 s", "59 s", "1 min", "3 h 20 min", "1 d 1 h"]);
});
