import fc from "fast-check";
import { expect, test } from "vitest";
import { merged, requestIn, vetoOf } from "./arbitration.ts";

test("a veto is for a contradiction, and not for silence or another order of keys", () => {
  const confirmed = [{ stepId: "study", field: "winner", value: { name: "a", by: 2 } }];
  expect(vetoOf({ winner: { by: 2, name: "a" } }, confirmed)).toBeUndefined();
  expect(vetoOf({ other: 1 }, confirmed)).toBeUndefined();
  expect(vetoOf({ winner: null }, confirmed)).toContain("contradicts what the step study confirmed");
});

test("a union and an intersection are those of sets, in the order of first sight", () => {
  fc.assert(
    fc.property(fc.array(fc.array(fc.nat(6))), (lists) => {
      const all = [...new Set(lists.flat())];
      expect(merged(lists, "union")).toEqual(all);
      expect(merged(lists, "intersection")).toEqual(all.filter((item) => lists.every((list) => list.includes(item))));
    }),
  );
  expect(merged([{ a: 1, b: 2 }, [{ b: 2, a: 1 }, "1", 1]], "union")).toEqual([{ a: 1, b: 2 }, "1", 1]);
  expect([merged(["old", "new"], "latest"), merged([], "latest")]).toEqual(["new", null]);
});

test.each([
  ["NEEDS_FOLLOWUP prices, deploy and all the rest: newer figures than in study", ["prices"]],
  ["\n**NEEDS_FOLLOWUP:** study: more", ["study"]],
  ["NEEDS_FOLLOWUP everything: again", []],
  ["The word NEEDS_FOLLOWUP study: is only quoted", undefined],
])("the request %j shrinks to %j", (answer, stepIds) => {
  expect(requestIn(answer, ["study", "prices"])?.stepIds).toEqual(stepIds);
});

test("a request that names nobody goes to the only source", () => {
  expect(requestIn("NEEDS_FOLLOWUP more figures", ["study"])).toEqual({ stepIds: ["study"], text: "more figures" });
});
