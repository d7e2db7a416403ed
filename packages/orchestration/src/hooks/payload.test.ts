import { expect, test } from "vitest";
import { readEvent, valueAt } from "./payload.ts";
import { dataOf, MAX_DATA_CHARS } from "./template.ts";

const read = (type: string, body: string | Buffer) =>
  readEvent({ name: "a", headers: { "content-type": type, authorization: "Bearer x" }, body: Buffer.from(body) });

test.each([
  ["application/vnd.api+json", '\uFEFF{"a":1}', { a: 1 }],
  ["application/json", "", {}],
  ["application/x-www-form-urlencoded", "a=b+c", { a: "b c" }],
  ["application/x-www-form-urlencoded", '{"a":"b+c"}', { a: "b+c" }],
  ["text/plain; charset=ISO-8859-1", Buffer.from([0xe9]), { text: "é" }],
  ["text/plain", "{not json", { text: "{not json" }],
])("%s is read from %j", (type, body, payload) => {
  expect(read(type, body).payload).toEqual(payload);
});

test("what cannot be read is refused with its reason", () => {
  expect(() => read("image/png", "x")).toThrow("Content-Type");
  expect(() => read("text/plain", Buffer.from([0xff]))).toThrow("UTF-8");
  expect(() => read("application/json", "{")).toThrow("not valid JSON");
});

test("a field reaches the payload's own values, and no credential", () => {
  const event = read("application/json", '{"a":[{"b":2}]}');
  const fields = ["a[0].b", "payload.a.0.b", "headers.Content-Type", "constructor", "headers.authorization"];
  expect(fields.map((field) => valueAt(event, field))).toEqual([2, 2, "application/json", undefined, undefined]);
});

test("a long value is cut short, and crowds out no other", () => {
  const event = { headers: {}, payload: { long: "x".repeat(100_000), short: "kept" } };
  const data = dataOf("{{long}} {{short}} {{long}} {{none}}", event, (text) => text);
  expect(data).toMatch(/^<long> = "x+… \(cut short\)\n<short> = "kept"\n<none> = \(absent\)$/);
  expect(data.length).toBeLessThan(MAX_DATA_CHARS + 100);
});
