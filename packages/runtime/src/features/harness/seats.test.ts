import type { HarnessProcess } from "@switchyard/tools/acp";
import { expect, onTestFinished, test, vi } from "vitest";
import { Seats } from "./seats.ts";

test("an idle harness ends after ten minutes, or when four others have become idle since", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const seats = new Seats();
  const ended: string[] = [];
  for (const key of "abcde") {
    const process = { end: async () => void ended.push(key) } as HarnessProcess;
    seats.occupy(key, { process, identity: "", runId: key, outlastsRun: true });
    seats.release(key);
    seats.noteEnd(key, key);
  }
  expect(ended).toEqual(["a"]);

  seats.occupy("c", seats.find("c")!);
  vi.advanceTimersByTime(10 * 60_000);
  expect(ended).toEqual(["a", "b", "d", "e"]);
});
