import fc from "fast-check";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import type { Path } from "../read/source.ts";
import { removeFrom, setIn } from "./yaml-edit.ts";

test.each<[string, string, Path, unknown, string]>([
  ["a value beside a comment", "a:   1   # one\n", ["a"], 2, "a:   2   # one\n"],
  ["a key with nothing after it", "a: # note\nb: 1\n", ["a"], "x", "a: x # note\nb: 1\n"],
  ["a section of comments", "a:\n  # b: 1\n\nc: 1\n", ["a", "b"], 2, "a:\n  # b: 1\n  b: 2\n\nc: 1\n"],
  ["four spaces", "a:\n    b: 1\n", ["c", "d", "e"], true, "a:\n    b: 1\nc:\n    d:\n        e: true\n"],
  ["an unindented list", "a:\n- x\n# b\nb: 1\n", ["a", 1], "007", 'a:\n- x\n- "007"\n# b\nb: 1\n'],
  ["an empty list", "a: [] # none\n", ["a", 0], { b: 1, c: 2 }, "a: # none\n  - b: 1\n    c: 2\n"],
  ["brackets", "a: { b: 1 }\n", ["a", "c"], "${X}", 'a: { b: 1, c: "${X}" }\n'],
  ["brackets over lines", "a: [\n  x # one\n  ]\n", ["a", 1], "y1", "a: [\n  x, # one\n  y1\n  ]\n"],
  ["a block of text", "a: |\n  one\n  two\n# b\nb: 1\n", ["a"], "x\ny", 'a: "x\\ny"\n# b\nb: 1\n'],
  ["a whole section", "a: # note\n  b: 1\nc: 1\n", ["a"], "x", "a: x # note\nc: 1\n"],
  ["an empty file", "# top\n{}\n", ["a", "b"], 1, "# top\na:\n  b: 1\n"],
  ["JSON", '{\n  "a": 1\n}\n', ["b", "c"], "x", '{\n  "a": 1,\n  "b": {"c":"x"}\n}\n'],
  ["another letter case", "Gateway:\n  PORT: 1\n", ["gateway", "port"], 2, "Gateway:\n  PORT: 2\n"],
  ["an anchor", "a: &x\n  b: 1\nc: *x\n", ["a", "d"], 2, "a: &x\n  b: 1\n  d: 2\nc: *x\n"],
])("sets a value in %s", (_, text, path, value, expected) => {
  expect(setIn(text, path, value)).toBe(expected);
});

test.each<[string, string, Path[], string]>([
  ["a key", "# a\na: 1 # one\n# b\nb: 2\n", [["a"]], "# a\n# b\nb: 2\n"],
  ["the key on a dash's line", "a:\n  - b: 1\n    c: 2\n", [["a", 0, "b"]], "a:\n  - c: 2\n"],
  ["the last item, leaving an empty list", "a: # note\n  - x\nb: 1\n", [["a", 0]], "a: [] # note\nb: 1\n"],
  ["an item below its dash", "a:\n  -\n    b: 1\n  - c\n", [["a", 0]], "a:\n  - c\n"],
  [
    "the end of brackets",
    "a: [x, y, z]\n",
    [
      ["a", 1],
      ["a", 2],
    ],
    "a: [x]\n",
  ],
  ["the last key of JSON", '{\n  "a": 1,\n  "b": 2\n}\n', [["b"]], '{\n  "a": 1\n}\n'],
  ["the only key", "# top\na: 1\n", [["a"]], "# top\n{}\n"],
])("removes %s", (_, text, paths, expected) => {
  expect(removeFrom(text, paths)).toBe(expected);
});

test("what an alias shares is not changed through it", () => {
  expect(() => setIn("a: &x { b: 1 }\nc: *x\n", ["c", "b"], 2)).toThrow("alias");
  expect(() => setIn("a: &x { b: { d: 1 } }\nc: { <<: *x }\n", ["c", "b", "e"], 2)).toThrow("alias");
});

const key = fc.constantFrom("a", "b", "c", "x.y", "-1");
const scalar = fc.oneof(fc.string(), fc.integer(), fc.boolean(), fc.constantFrom("a: b", "# c", "1\n2\n", "null", "*"));
const { value } = fc.letrec<{ value: unknown }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    scalar,
    fc.array(tie("value"), { maxLength: 3 }),
    fc.dictionary(key, tie("value"), { noNullPrototype: true }),
  ),
}));
const layouts = fc.constantFrom<(data: unknown) => string>(
  (data) => stringify(data, { aliasDuplicateObjects: false }),
  (data) => stringify(data, { indent: 4, indentSeq: false, aliasDuplicateObjects: false }),
  (data) => stringify(data, { collectionStyle: "flow", aliasDuplicateObjects: false }),
  (data) => `${JSON.stringify(data, null, 2)}\n`,
  (data) => `${JSON.stringify(data)}\n`,
);

/** Those that the data has, and one more for each section and list. */
function pathsIn(data: unknown): Path[] {
  if (typeof data !== "object" || data === null) return [];
  const isList = Array.isArray(data);
  const inner = Object.entries(data).flatMap(([name, item]) =>
    [[], ...pathsIn(item)].map((path) => [isList ? Number(name) : name, ...path]),
  );
  return [...inner, [isList ? data.length : "new"]];
}

test("any place in any layout can be set and removed", () => {
  const file = fc.dictionary(key, value, { minKeys: 1, noNullPrototype: true });
  fc.assert(
    fc.property(file, layouts, fc.nat(), value, (data, layout, choice, wanted) => {
      const paths = pathsIn(data);
      const path = paths[choice % paths.length] ?? [];
      const edited = setIn(layout(data), path, wanted);
      expect(path.reduce((node, part) => node[part], parse(edited))).toEqual(wanted);
      expect(removeFrom(edited, [path]).length).not.toBe(edited.length);
    }),
    { numRuns: 300 },
  );
});
