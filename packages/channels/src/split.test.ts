import fc from "fast-check";
import { expect, test } from "vitest";
import { splitText } from "./split.ts";

test.each([
  ["a text that fits", "one two", ["one two"]],
  ["a blank text", " \n ", []],
  ["paragraphs before lines", "aaaa bbbb cc\n\ndd\nee ffff", ["aaaa bbbb cc\n\n", "dd\nee ffff"]],
  ["lines before words", "aaaa bbbb cc\ndd ee ffff", ["aaaa bbbb cc\n", "dd ee ffff"]],
  ["words before letters", "aaaa bbbb cccc dddddddd", ["aaaa bbbb cccc ", "dddddddd"]],
  ["no tiny part for an early paragraph", "a\n\nbbbb cccc dddd eeee", ["a\n\nbbbb cccc dddd ", "eeee"]],
  ["no boundary at all", "x".repeat(25), ["x".repeat(20), "x".repeat(5)]],
  ["a flag at the limit", `${"x".repeat(18)}🇳🇴`, ["x".repeat(18), "🇳🇴"]],
  ["a long gap", `a${"\n".repeat(59)}b`, [`a${"\n".repeat(19)}`, "b"]],
])("splits %s", (_name, text, parts) => {
  expect(splitText(text, 20)).toEqual(parts);
});

test("a character longer than a part is cut between its code points", () => {
  const text = `e${"\u{E0100}".repeat(30)}`;
  const parts = splitText(text, 20);
  expect(parts.join("")).toBe(text);
  expect(parts.every((part) => part.isWellFormed() && part.length <= 20)).toBe(true);
});

test("parts fit, are not blank, and hold every character whole and in order", () => {
  const piece = fc.constantFrom("a", "word", "字", " ", "\n", "\n\n", "\r\n", "😀", "🇳🇴", "e\u0301", "👩‍👩‍👧");
  const visible = (text: string) =>
    [...new Intl.Segmenter().segment(text)].map(({ segment }) => segment).filter((segment) => segment.trim() !== "");

  fc.assert(
    fc.property(fc.array(piece, { maxLength: 150 }), fc.integer({ min: 8, max: 60 }), (pieces, limit) => {
      const text = pieces.join("");
      const parts = splitText(text, limit);
      expect(parts.filter((part) => part.length > limit || part.trim() === "")).toEqual([]);
      expect(parts.flatMap(visible)).toEqual(visible(text));
    }),
  );
});

test("parts fit a limit in bytes", () => {
  expect(splitText("字字字 字字字字", 10, (part) => Buffer.byteLength(part))).toEqual(["字字字 ", "字字字", "字"]);
});
