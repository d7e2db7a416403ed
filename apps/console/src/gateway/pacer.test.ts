import { expect, onTestFinished, test, vi } from "vitest";
import { Pacer } from "./pacer.ts";

test("a few requests go at once, and a flood stays under 50 a second and loses none", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const pacer = new Pacer();
  let sent = 0;
  for (let count = 0; count < 200; count++) void pacer.turn().then(() => sent++);

  await vi.advanceTimersByTimeAsync(0);
  expect(sent).toBeGreaterThanOrEqual(10);
  await vi.advanceTimersByTimeAsync(1000);
  expect(sent).toBeLessThan(50);
  await vi.runAllTimersAsync();
  expect(sent).toBe(200);
});
