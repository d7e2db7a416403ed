import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scriptLiteral } from "./script-template.ts";

test("a script gets a value unchanged", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), fc.string(), (one, other) => {
      const value = { list: [one, other, '\\n\n"\\u0041', 1.5, null] };
      expect(runInNewContext(`JSON.stringify(${scriptLiteral(value)})`)).toBe(JSON.stringify(value));
    }),
  );
});

test.each([
  ['"@"', "+act()+"],
  ["'@'", "'+act()+'"],
  ["`@`", "${act()}"],
  ["/* @ */", "*/act()/*"],
])("a value in %s does not become code", (place, value) => {
  let hasActed = false;
  const code = place.split("@").join(scriptLiteral(value));
  try {
    runInNewContext(code, { act: () => (hasActed = true) });
  } catch (error) {
    if (!String(error).startsWith("SyntaxError")) throw error;
  }
  expect(hasActed).toBe(false);
});
