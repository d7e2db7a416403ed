import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Watchdog } from "./watchdog.ts";

beforeEach(() => vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] }));
afterEach(() => vi.useRealTimers());

function watched(idleSeconds: number) {
  const watchdog = new Watchdog(new AbortController().signal, idleSeconds);
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  const writer = writable.getWriter();
  const reader = watchdog.watch(new Response(readable)).body![Symbol.asyncIterator]();
  return { watchdog, pass: (bytes: Uint8Array) => Promise.all([writer.write(bytes), reader.next()]) };
}

test("reasoning, pings and comments count as progress for as long as they come", async () => {
  const { watchdog, pass } = watched(60);
  const events = ['data: {"choices":[{"delta":{"reasoning":"hm"}}]}', "event: ping\ndata: {}", ": PROCESSING"];
  for (const event of events) {
    vi.advanceTimersByTime(59_000);
    await pass(Buffer.from(`${event}\n\n`));
  }
  vi.advanceTimersByTime(59_000);
  expect(watchdog.signal.aborted).toBe(false);
  vi.advanceTimersByTime(1000);
  expect(watchdog.signal.reason).toMatchObject({ problem: "silent" });
});

test("a stream ends after 64 MB", async () => {
  const { watchdog, pass } = watched(60);
  const megabyte = new Uint8Array(2 ** 20);
  for (let sent = 0; sent < 64; sent++) await pass(megabyte);
  expect(watchdog.signal.aborted).toBe(false);
  await pass(megabyte);
  expect(watchdog.signal.reason).toMatchObject({ problem: "runaway" });
});

test("a finished attempt leaves no timer", () => {
  watched(60).watchdog.release();
  expect(vi.getTimerCount()).toBe(0);
});
