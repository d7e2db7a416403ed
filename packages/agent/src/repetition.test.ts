import { type Message, type TranscriptEntry, textContent } from "@switchyard/protocol";
import { expect, test } from "vitest";
import { garblingReason, loopReason } from "./repetition.ts";

const input: Message = { role: "user", content: textContent("Go") };
const step = (name: string, path: unknown = "a", result = "same", defect?: string): Message[] => [
  { role: "assistant", text: "", toolCalls: [{ id: "c", name, args: { path }, defect }] },
  { role: "tool", callId: "c", name, content: textContent(result), isError: false },
];
const times = (count: number, steps: (index: number) => Message[]) =>
  Array.from({ length: count }, (_, index) => steps(index)).flat();
const historyOf = (messages: Message[], runId = "run") =>
  messages.map((message, id) => ({ id, runId, message }) as TranscriptEntry);
const loopIn = (messages: Message[]) => loopReason(historyOf([input, ...messages]), "run", ["process"]);

test.each([
  ["one call with one result", 6, () => step("read")],
  ["two calls in turn", 6, () => [...step("write"), ...step("read")]],
  ["three calls in turn", 6, () => [...step("read", "a"), ...step("read", "b"), ...step("read", "c")]],
  ["one call whose result keeps changing", 25, (index: number) => step("read", "a", `at ${index}`)],
])("%s: a loop at %i rounds, and not before", (_, rounds, steps) => {
  expect(loopIn(times(rounds - 1, steps))).toBeUndefined();
  expect(loopIn(times(rounds, steps))).toContain("the same call of read");
});

test("neither polling nor work through many files is a loop", () => {
  expect(loopIn(times(80, () => step("process")))).toBeUndefined();
  expect(loopIn(times(80, (index) => step("read", index)))).toBeUndefined();
});

test("new input, and another run's steps, start the count again", () => {
  const five = times(5, () => step("read"));
  expect(loopIn([...five, input, ...five])).toBeUndefined();
  expect(loopReason([...historyOf(five, "other"), ...historyOf(five)], "run", [])).toBeUndefined();
});

test("three garbled steps in a row end a run, and a sound one between them does not", () => {
  const garbled = step("write", "a", "not run", "cut off");
  expect(garblingReason(historyOf(times(3, () => garbled)), "run")).toContain("3 times in a row");
  expect(garblingReason(historyOf([...garbled, ...step("read"), ...garbled, ...garbled]), "run")).toBeUndefined();
});
