import fc from "fast-check";
import { expect, test } from "vitest";
import { parseTypedJson } from "./typed-json.ts";

test("an id that is too long for a number keeps its digits, wherever it stands", () => {
  expect(parseTypedJson("1234567890123456789")).toBe("1234567890123456789");
  expect(parseTypedJson('{"ids": [17, -1234567890123456789], "note": "\\" 1234567890123456789"}')).toEqual({
    ids: [17, "-1234567890123456789"],
    note: '" 1234567890123456789',
  });
  expect(() => parseTypedJson("{1234567890123456789: 1}")).toThrow(SyntaxError);
});

test("any other JSON reads as it always does", () => {
  const awkward = fc.string({ unit: fc.constantFrom('"', "\\", "1234567890123456789", " ", "\u2028") });
  const value = fc.array(fc.oneof(awkward, fc.maxSafeInteger(), fc.double({ min: -1e9, max: 1e9 })));
  fc.assert(
    fc.property(fc.dictionary(awkward, value), (data) => {
      const json = JSON.stringify(data);
      expect(parseTypedJson(json)).toEqual(JSON.parse(json));
    }),
  );
});
