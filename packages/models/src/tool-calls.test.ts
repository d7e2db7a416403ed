import fc from "fast-check";
import { expect, test } from "vitest";
import { replaceLoneSurrogates } from "./json.ts";
import { finishCalls } from "./tool-calls.ts";

const finish = (jsons: string[], id = "") =>
  finishCalls(
    { calls: jsons.map((json) => ({ id, name: "read", json })), stop: "end", usage: undefined, replay: undefined },
    { messages: [] },
  );

test("of too many calls the first run, and one tells the model of the rest", () => {
  const calls = finish(Array.from({ length: 5000 }, () => "{}"));
  expect(calls.map((call) => call.defect)).toEqual([
    ...Array.from({ length: 200 }, () => undefined),
    expect.stringContaining("may make 200 calls"),
  ]);
});

test("arguments too deep to store are not run", () => {
  const [call] = finish([`{"a":${"[".repeat(20_000)}${"]".repeat(20_000)}}`]);
  expect(call).toMatchObject({ args: {}, defect: expect.stringContaining("100 levels") });
});

test("any calls get ids of their own, and their arguments or a defect", () => {
  fc.assert(
    fc.property(fc.array(fc.oneof(fc.json(), fc.string())), fc.string({ maxLength: 50 }), (jsons, id) => {
      const calls = finish(jsons, id);
      expect(new Set(calls.map((call) => call.id)).size).toBe(jsons.length);
      for (const [index, call] of calls.entries()) {
        expect(call.id).toMatch(/^[\w-]{1,40}$/);
        expect(call.args).toEqual(call.defect ? {} : JSON.parse(jsons[index]?.trim() || "{}"));
      }
    }),
  );
});

test("mending JSON changes only the surrogates that stand alone", () => {
  const text = fc.string({ unit: fc.constantFrom("\\", "ud800", "\ud83d", "\ude00", '"', "a") });
  fc.assert(
    fc.property(text, (each) => {
      expect(JSON.parse(replaceLoneSurrogates(JSON.stringify(each)))).toBe(each.toWellFormed());
    }),
  );
});
