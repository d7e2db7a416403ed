import fc from "fast-check";
import { expect, test } from "vitest";
import { ExpressionError, loadEvaluator, piecesOf, render, renderValue } from "./expressions.ts";

const evaluator = await loadEvaluator();
const fragments = fc.constantFrom("${{ secret }}", "${{", "}}", "$&", "'", '"', "\\", "\n", "é", " ");
const awkward = fc.array(fragments).map((parts) => parts.join(""));

test("a value is put in once, and what it holds is never read as an expression", () => {
  fc.assert(
    fc.property(awkward, (text) => {
      const scope = { text, secret: "leaked" };
      expect(render(evaluator, "a ${{ text }} b ${{ text }}", scope)).toBe(`a ${text} b ${text}`);
      expect(renderValue(evaluator, { list: ["${{ text }}"] }, scope)).toEqual({ list: [text] });
    }),
  );
});

test("an expression that stands alone keeps its value's type", () => {
  fc.assert(
    fc.property(fc.jsonValue(), (given) => {
      const value = JSON.parse(JSON.stringify(given));
      expect(renderValue(evaluator, "${{ value }}", { value })).toEqual(value);
    }),
  );
});

test.each(["constructor", "__proto__", "toString"])("a field named %s is data like any other", (field) => {
  const output = JSON.parse(`{"${field}": "odd", "title": "plain"}`);
  expect(render(evaluator, `\${{ output.title }} \${{ output["${field}"] }}`, { output })).toBe("plain odd");
});

test.each([
  "process.env",
  "globalThis",
  'require("fs")',
  "inputs.constructor",
  "inputs.__proto__",
  'inputs.name.constructor.constructor("return 1")()',
  "(() => 1)()",
  "inputs.name = 1",
])("%s reaches nothing", (expression) => {
  expect(() => evaluator.evaluate(expression, { inputs: { name: "x" } })).toThrow(ExpressionError);
});

test("an expression that would take years is stopped", () => {
  const ns = Array.from({ length: 1000 }, (_none, index) => index);
  const endless = "ns.all(a, ns.all(b, ns.all(c, ns.all(d, a + b + c + d >= 0))))";
  expect(() => evaluator.evaluate(endless, { ns })).toThrow(/timed out/);
});

test("braces and quotes inside an expression do not end it, and an open one is a fault", () => {
  expect(render(evaluator, `\${{ {"a": {"b": "}}"}}.a.b }}!`, {})).toBe("}}!");
  expect(() => piecesOf("${{ a }")).toThrow("is not closed");
  expect(() => render(evaluator, "${{ a }}${{ a }}", { a: "x".repeat(600_000) })).toThrow("over 1000000 characters");
});
