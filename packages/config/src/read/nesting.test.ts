import { expect, test } from "vitest";
import * as z from "zod";
import { toPlainData } from "../edit/plain-data.ts";
import { readToml } from "../specialists/fields.ts";
import { readDataFile } from "./data-file.ts";
import { Source } from "./source.ts";
import { parseTree, parseYaml } from "./yaml.ts";

const TOO_DEEP = expect.stringContaining("more than 100 levels");

test.each([
  ["brackets", `${"[".repeat(200)}${"]".repeat(200)}`],
  ["a large file of brackets", "[".repeat(1_000_000)],
  ["a large file of dashes", `${"- ".repeat(20_000)}x`],
])("%s beyond the limit are refused with their line", (_, deep) => {
  const text = `a:\n  ${deep}\nb: 1\n`;
  const source = new Source("file", () => ({ kind: "missing" }));
  expect(parseYaml(text, source)).toBeUndefined();
  expect(source.diagnostics).toMatchObject([{ line: 2, message: TOO_DEEP }]);
  expect(parseTree(text)).toBeUndefined();
  expect(toPlainData(text)).toBeNull();
});

test("aliases cannot stack a value deeper than the limit", () => {
  const within = (inner: string) => `${"[".repeat(60)}${inner}${"]".repeat(60)}`;
  const text = `a: &a ${within("x")}\nb: ${within("*a")}\n`;
  const schema = z.object({ a: z.unknown(), b: z.unknown() });
  expect(readDataFile("file", { kind: "text", text }, schema, () => false).diagnose([])).toMatchObject([
    { message: TOO_DEEP },
  ]);
});

test("a dotted key of TOML has the same limit", () => {
  expect(() => readToml(`a${".a".repeat(20_000)} = 1`)).toThrow("more than 100 levels");
});
