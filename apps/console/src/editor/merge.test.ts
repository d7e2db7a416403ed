import fc from "fast-check";
import { expect, test } from "vitest";
import { mergeEdits } from "./merge.ts";

const BASE = "one: 1\ntwo: 2\nthree: 3\nfour: 4\n";

test("edits of different lines are both kept", () => {
  const merged = mergeEdits(BASE, BASE.replace("1", "mine"), `${BASE}five: theirs\n`);
  expect(merged).toBe("one: mine\ntwo: 2\nthree: 3\nfour: 4\nfive: theirs\n");
});

test("different edits of one line, or additions at one place, are not combined", () => {
  expect(mergeEdits(BASE, BASE.replace("2", "mine"), BASE.replace("2", "theirs"))).toBeUndefined();
  expect(mergeEdits(BASE, `${BASE}mine: 1\n`, `${BASE}theirs: 1\n`)).toBeUndefined();
});

test("a blank line added beside another is not lost", () => {
  expect(mergeEdits("\nb: 1\n", "\n\nb: 1\n", "\nb: 1\n")).toBe("\n\nb: 1\n");
});

test("an edit that one side made alone, or both made alike, comes out as it is", () => {
  const text = fc.array(fc.constantFrom("", "a", "b: 1", "  - c")).map((lines) => lines.join("\n"));
  fc.assert(
    fc.property(text, text, (base, edit) => {
      const merged = [mergeEdits(base, edit, base), mergeEdits(base, base, edit), mergeEdits(base, edit, edit)];
      expect(merged).toEqual([edit, edit, edit]);
    }),
  );
});
