import { expect, test } from "vitest";
import { untilAborted } from "./support.ts";

const endless = new Promise(() => {});

test("a wait ends when its signal aborts", async () => {
  const controller = new AbortController();
  const waiting = untilAborted(endless, controller.signal);
  controller.abort(new Error("cancelled"));

  await expect(waiting).rejects.toThrow("cancelled");
});

test("a wait ends at once if its signal has already aborted", async () => {
  await expect(untilAborted(endless, AbortSignal.abort(new Error("cancelled")))).rejects.toThrow("cancelled");
});
