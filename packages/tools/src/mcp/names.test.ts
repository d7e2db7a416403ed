import fc from "fast-check";
import { expect, test } from "vitest";
import { legalNames, mayOfferTools } from "./names.ts";

test("names are legal, distinct in any letter case, and the same in any order", () => {
  const piece = fc.constantFrom("a", "A", ".", "_", " ", "é", "x".repeat(40));
  const tools = fc.uniqueArray(fc.string({ unit: piece, maxLength: 3 }));
  fc.assert(
    fc.property(tools, (own) => {
      const names = legalNames("server", own);
      for (const name of names.values()) expect(name).toMatch(/^server__[\w-]{0,56}$/);
      expect(new Set([...names.values()].map((name) => name.toLowerCase())).size).toBe(own.length);
      expect(legalNames("server", own.toReversed())).toEqual(names);
    }),
  );
});

test("a legal name is kept when another is mended into it", () => {
  expect(legalNames("s", ["a.b", "a_b"]).get("a_b")).toBe("s__a_b");
});

test.each([
  [[], true],
  [[{ profile: "coding" }], true],
  [[{ deny: ["git__push"] }], true],
  [[{ allow: ["read", "Git__log"] }], true],
  [[{ allow: ["group:plugins"] }], true],
  [[{ profile: "minimal", alsoAllow: ["git__log"] }], true],
  [[{ allow: ["git__get*"] }, { allow: ["*_user"] }], true],
  [[{ profile: "minimal" }], false],
  [[{ deny: ["group:plugins"] }], false],
  [[{ deny: ["git*"] }], false],
  [[{ allow: ["group:fs", "other__*"] }], false],
  [[{ deny: ["git__log"] }, { allow: ["git__log"] }], false],
])("under %j, whether a server is worth starting is %s", (levels, expected) => {
  expect(mayOfferTools({ name: "git", toolFilter: { exclude: [] } }, levels)).toBe(expected);
});
