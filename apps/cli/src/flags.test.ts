import { expect, test } from "vitest";
import { positiveInteger } from "./flags.ts";

test("a whole number is read", () => {
  expect(positiveInteger("42")).toBe(42);
});

test.each(["", "0", "-1", "1.5", "7x", "0x10", "9".repeat(20)])("%j is refused as a count or an id", (text) => {
  expect(() => positiveInteger(text)).toThrow("whole number");
});
