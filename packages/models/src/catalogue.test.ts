import { expect, test } from "vitest";
import { describeModel } from "./catalogue.ts";
import { modelSpec } from "./model.fixture.ts";

test("an unknown model has safe defaults, and no window or price", () => {
  const expected = {
    contextWindow: undefined,
    maxTokens: 8192,
    reasoning: false,
    acceptsImages: true,
    cost: undefined,
  };
  expect(describeModel(modelSpec({ id: "claude-sonnet-5-9" }))).toEqual(expected);
});

test("a small window leaves room for the prompt", () => {
  expect(describeModel(modelSpec({ contextWindow: 8000 })).maxTokens).toBe(2000);
});

test.each(["claude-haiku-4-5", "claude-haiku-4-5-20251001", "anthropic/claude-haiku-4.5"])("%s is known", (id) => {
  expect(describeModel(modelSpec({ id }))).toMatchObject({ contextWindow: 200_000, cost: { input: 1, output: 5 } });
});

test("the operator's values come first", () => {
  const own = { contextWindow: 1000, maxTokens: 900, reasoning: false, cost: { input: 0, output: 0 } };
  expect(describeModel(modelSpec({ id: "gpt-5", input: ["text"], ...own }))).toEqual({ ...own, acceptsImages: false });
});
