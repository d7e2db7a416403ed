import { parse } from "dotenv";
import fc from "fast-check";
import { expect, test } from "vitest";
import { setVariables } from "./env-file.ts";

const saved = '# Keys\r\nexport A = old # mine\r\nPEM="one\r\nA=inside\r\n"\r\n# B=\r\nLAST=1';

test("only the values change", () => {
  expect(setVariables(saved, { A: "new", B: "two words" })).toBe(`${saved.replace("old", "new")}\r\nB='two words'\r\n`);
});

test("any value stays one value, unless it mixes quotes", () => {
  const value = fc.array(fc.constantFrom(..."an $&#=\\\n".split(""), "\nEVIL=1")).map((parts) => parts.join(""));
  fc.assert(
    fc.property(
      value,
      fc.constantFrom("", "'", '"', "`"),
      value,
      fc.constantFrom("A", "NEW"),
      (one, quote, two, name) => {
        const values = { [name]: one + quote + two, LATER: "it's" };
        expect(parse(setVariables(saved, values))).toEqual({ ...parse(saved), ...values });
      },
    ),
    { numRuns: 500 },
  );
});

test.each(["'\"`#\n'\nB=\"\n`\n", "a\0b"])("%j is refused", (value) => {
  expect(() => setVariables(saved, { A: value })).toThrow("nothing was saved");
});
