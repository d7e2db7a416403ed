import { expect, test } from "vitest";
import { Output } from "./output.ts";

const SECRET = "hush-0123456789abcdef";
const redact = (text: string) => text.replaceAll(SECRET, "[redacted]");
const masks = { redact, redactDraft: (text: string) => redact(text).replace(/hush-\w*$/, "") };

test("a flood keeps its start and its end, counts what is dropped, and shows no piece of a secret", () => {
  const output = new Output(masks);
  const flood = `start ${SECRET.repeat(1_500_000)} end`;
  for (let at = 0; at < flood.length; at += 50_001) output.add(flood.slice(at, at + 50_001));

  const { text, next } = output.read();
  const [head, dropped, tail] = text.split(/\n\[(\d+) characters of output were dropped here.\]\n/);
  expect(text.length).toBeLessThan(3_500_000);
  expect(redact(flood).startsWith(head!) && redact(flood).endsWith(tail!)).toBe(true);
  expect(head!.length + Number(dropped) + tail!.length).toBe(redact(flood).length);
  expect(output.read(next).text).toBe("");
});

test("a secret that arrives between reads is masked", () => {
  const output = new Output(masks);
  output.add(`key ${SECRET.slice(0, 12)}`);
  const first = output.read();
  output.add(`${SECRET.slice(12)} and hush-now`);
  output.complete();
  expect([first.text, output.read(first.next).text]).toEqual(["key ", "[redacted] and hush-now"]);
});

test("output is whole while a file tool could read it, and what is kept of more can still be read", () => {
  const keptOf = (line: string, count: number) => {
    const output = new Output(masks);
    for (let added = 0; added < count; added += 1) output.add(line);
    return output.read().text;
  };
  expect(keptOf("x".repeat(100_000), 100).length).toBe(10_000_000);
  const wide = keptOf("字".repeat(100_000), 50);
  expect([wide.includes("were dropped"), Buffer.byteLength(wide) < 10 * 2 ** 20]).toEqual([true, true]);
});
