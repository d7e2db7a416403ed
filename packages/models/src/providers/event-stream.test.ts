import fc from "fast-check";
import { expect, test } from "vitest";
import { eventsOf } from "./event-stream.ts";

async function read(text: string, cuts: number[] = []) {
  const bytes = Buffer.from(text);
  const ends = [...cuts.map((cut) => cut % (bytes.length + 1)), bytes.length].sort((a, b) => a - b);
  const body = ReadableStream.from(ends.map((end, index) => bytes.subarray(ends[index - 1] ?? 0, end)));
  const events: unknown[] = [];
  for await (const event of eventsOf(new Response(body))) events.push(event);
  return events;
}

test("events read the same wherever the stream is cut, with either line ending", async () => {
  const texts = fc.array(fc.string({ unit: "grapheme" }), { maxLength: 5 });
  await fc.assert(
    fc.asyncProperty(texts, fc.constantFrom("\n", "\r\n"), fc.array(fc.nat()), async (all, newline, cuts) => {
      const events = all.map((text) => ({ text }));
      const lines = [
        ": ping",
        ...events.map((event) => `data: ${JSON.stringify(event)}`),
        "data: [DONE]",
        "data: junk",
      ];
      expect(await read(lines.map((line) => line + newline + newline).join(""), cuts)).toEqual(events);
    }),
  );
});

test("an event that was cut off is not read, and one with an error throws it", async () => {
  expect(await read('data: {"n":1}\n\ndata: {"n":')).toEqual([{ n: 1 }]);
  await expect(read('data: {"error":{"message":"Slow down","code":429}}\n\n')).rejects.toThrow("Slow down");
});
