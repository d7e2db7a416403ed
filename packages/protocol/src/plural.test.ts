import { expect, test } from "vitest";
import { plural } from "./plural.ts";

test("only one of a thing is singular, and thousands are grouped", () => {
  expect([0, 1, 1200].map((count) => plural(count, "run"))).toEqual(["0 runs", "1 run", "1,200 runs"]);
  expect(plural(2, "hypothesis", "hypotheses")).toBe("2 hypotheses");
});
