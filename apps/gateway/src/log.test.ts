import { closeSync, openSync, readFileSync } from "node:fs";
import { scratchFolder } from "@switchyard/testkit";
import { afterEach, expect, test, vi } from "vitest";
import { LogOutput } from "./log-output.ts";
import { LogRepeats } from "./log-repeats.ts";

afterEach(() => void vi.useRealTimers());

function collapsing() {
  vi.useFakeTimers();
  const lines: { msg: string; repeats?: number }[] = [];
  const repeats = new LogRepeats((json) => lines.push(JSON.parse(json)));
  const log = (msg: string, level = "error") => repeats.write(`${JSON.stringify({ level, msg })}\n`);
  const told = () => lines.reduce((sum, line) => sum + (line.repeats ?? 1), 0);
  return { lines, repeats, log, told };
}

test("an error that repeats every second for a day gives a few lines, which account for every repeat", () => {
  const { lines, repeats, log, told } = collapsing();
  for (let second = 0; second < 86_400; second++) {
    log(`Request req_${second}x failed`);
    vi.advanceTimersByTime(1000);
  }
  repeats.flush();

  expect(lines.length).toBeLessThan(40);
  expect(lines[5]?.msg).toBe("Request req_59x failed (and 55 more like it)");
  expect(told()).toBe(86_400);
});

test("other errors and ordinary lines pass meanwhile, and an error that had stopped is news again", () => {
  const { lines, log } = collapsing();
  for (let count = 0; count < 9; count++) log("again");
  log("other");
  for (let count = 0; count < 9; count++) log("applied", "info");
  expect(lines).toHaveLength(5 + 1 + 9);

  vi.advanceTimersByTime(180_000);
  log("again");
  expect(lines.slice(15).map(({ msg }) => msg)).toEqual(["again (and 4 more like it)", "again"]);
});

test("endless different errors are remembered only up to a limit, and no count is lost", () => {
  const { repeats, log, told } = collapsing();
  for (let kind = 1; kind <= 400; kind++) for (let count = 0; count < 7; count++) log("x".repeat(kind));
  expect(vi.getTimerCount()).toBe(200);
  repeats.flush();
  expect(told()).toBe(2800);
});

test.runIf(process.platform === "linux")("a full destination loses lines, and says how many once it has room", () => {
  using folder = scratchFolder();
  const descriptor = openSync("/dev/full", "w");
  const output = new LogOutput(descriptor, (lines) => `lost ${lines}\n`);
  output.write("one\n");
  output.write("two\n");

  // A new file takes the lowest free number.
  closeSync(descriptor);
  expect(openSync(folder.file("log"), "w")).toBe(descriptor);
  output.write("three\n");
  output.write("four\n");
  closeSync(descriptor);

  expect(readFileSync(folder.file("log"), "utf8")).toBe("lost 2\nthree\nfour\n");
});
