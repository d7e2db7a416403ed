import { expect, test } from "vitest";
import { yamlOf } from "./front-matter.ts";
import { MAX_NESTING, nestsTooDeep } from "./nesting.ts";
import { findTooDeep } from "./yaml-depth.ts";

const brackets = (depth: number) => "[".repeat(depth) + "]".repeat(depth);
const dashes = (depth: number) => `${"- ".repeat(depth)}x\n- y`;
const keys = (depth: number) => Array.from({ length: depth }, (_, level) => `${" ".repeat(level)}a:`).join("\n");

test("a value may nest up to the limit, and one far beyond it overflows nothing", () => {
  const verdicts = [MAX_NESTING, MAX_NESTING + 1, 50_000].map((depth) => nestsTooDeep(JSON.parse(brackets(depth))));
  expect(verdicts).toEqual([false, true, true]);
});

test.each([brackets, dashes, keys])("YAML has the same limit in each style", (write) => {
  expect(findTooDeep(write(MAX_NESTING))).toBeUndefined();
  expect(findTooDeep(write(MAX_NESTING + 1))).toBeGreaterThan(0);
});

test("brackets in a text are not levels", () => {
  expect(findTooDeep(`a: "${brackets(500)}"\nb: |\n  ${brackets(500)}\n# ${brackets(500)}`)).toBeUndefined();
});

test("a field of front matter that is too deep is not valid", () => {
  expect(yamlOf(`\n ${"- ".repeat(20_000)}x\n - y`)).toBeUndefined();
});
