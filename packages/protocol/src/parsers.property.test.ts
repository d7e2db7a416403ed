import fc from "fast-check";
import { expect, test } from "vitest";
import { parseDuration, writeDuration } from "./duration.ts";
import { splitFrontMatter, textOf, wordOf, yamlOf } from "./front-matter.ts";
import { clip } from "./support.ts";

const textFrom = (...pieces: string[]) => fc.string({ unit: fc.constantFrom(...pieces), maxLength: 30 });

test("any interval is read as it was written", () => {
  const interval = fc.integer({ min: 1, max: 366 * 86_400_000 });
  fc.assert(
    fc.property(interval, (ms) => {
      expect(parseDuration(writeDuration(ms))).toBe(ms);
    }),
  );
});

test("the parts of a duration add up, and any other text is none or a whole number", () => {
  fc.assert(
    fc.property(fc.nat(999), fc.nat(999), fc.constantFrom("", " "), (hours, minutes, gap) => {
      expect(parseDuration(`${hours}${gap}H${gap}${minutes}${gap}min`)).toBe(hours * 3_600_000 + minutes * 60_000);
    }),
  );
  const text = textFrom("1", "90", ".", "s", "m", "h", "d", " ", "-");
  fc.assert(fc.property(text, (written) => Number.isInteger(parseDuration(written) ?? 0)));
});

test("front matter gives back its fields and body, with any line ending", () => {
  const fields = fc.dictionary(fc.stringMatching(/^[a-z][\w-]{0,8}$/), fc.string({ unit: "grapheme" }), { minKeys: 1 });
  const body = textFrom("a", "\n", "---", "b: c", " ");
  fc.assert(
    fc.property(fields, body, fc.constantFrom("\n", "\r\n", "\r"), (values, rest, ending) => {
      const lines = Object.entries(values).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
      const parts = splitFrontMatter(["---", ...lines, "---", rest].join("\n").replaceAll("\n", ending));
      expect(parts?.body).toBe(rest.trim());
      expect(parts?.fields.map(({ key, written }) => [key, textOf(written)])).toEqual(
        Object.entries(values).map(([key, value]) => [key, value.replace(/\s+/g, " ").trim()]),
      );
    }),
  );
});

test("any field is read as one line, and never throws", () => {
  const written = textFrom('"', "'", "|", ">", "\n", " ", "- ", "[", "{", "*a", "&a ", "!", ": ", "#", "\\", "x");
  fc.assert(
    fc.property(written, (field) => {
      yamlOf(field);
      expect(textOf(field) + wordOf(field)).not.toContain("\n");
    }),
  );
});

test("a clipped text fits, is the start of the whole, and has no half character", () => {
  fc.assert(
    fc.property(textFrom("a", "😀", "é"), fc.nat(20), (text, most) => {
      const kept = clip(text, most).replace(/…$/, "");
      expect(kept.length).toBeLessThanOrEqual(most);
      expect(kept.length).toBeGreaterThanOrEqual(Math.min(text.length, most - 1));
      expect(kept.toWellFormed()).toBe(text.slice(0, kept.length));
    }),
  );
});
