import { describe, expect, test } from "vitest";
import { check } from "./checker.ts";
import { STEP_BUDGET } from "./errands.ts";
import type { Logs, ModelCall } from "./logs.ts";

const SET_ASIDE = "I could not finish: it was interrupted 5 times in a row.";
const IN_DOUBT = "My last message may not have reached you whole.";

/** One chat, in which the errands were written before anything was shown. */
function logsOf(errands: string[], shown: string[], more: Partial<Logs> = {}): Logs {
  const chats = [{ name: "ada", said: errands.map((errand) => ({ errand, after: 0 })), shown }];
  return { chats, modelCalls: [], effects: [], unknownOutcomes: [], afterTheEnd: [], ...more };
}

const broken = (logs: Logs) => check(logs).map(({ rule }) => rule);
const step = (errand: string, more: Partial<ModelCall> = {}) => ({
  errand,
  life: 1,
  position: 1,
  isLast: false,
  ...more,
});

describe("every message ends", () => {
  test.each([
    ["answers", ["chat1 answered", "chat2 answered"]],
    ["a reason each", [SET_ASIDE, IN_DOUBT]],
    ["a reason that names its errand", ['Card 7, "chat2", is blocked: no key', SET_ASIDE]],
  ])("in %s", (_, shown) => {
    expect(check(logsOf(["chat1", "chat2"], shown))).toEqual([]);
  });

  test.each([
    ["silence", ["chat1 answered"]],
    ["one reason for two", [SET_ASIDE]],
    ["a reason and its marked copy", [SET_ASIDE, `↻ ${SET_ASIDE}`]],
    ["another errand's reason", ["chat1 failed: no key", "↻ chat1 failed: no key"]],
    ["a draft", ["chat1 answered", "chat2 answered …"]],
    [
      "a notice that work goes on",
      ["chat1 answered", 'I was restarted while using "exec", so its outcome is unknown.'],
    ],
  ])("not in %s", (_, shown) => {
    expect(check(logsOf(["chat1", "chat2"], shown))).toEqual([
      { rule: "every message ends", evidence: expect.stringContaining("chat2 got no answer") },
    ]);
  });

  test("not in a reason that came before it", () => {
    const logs = logsOf(["chat1"], [SET_ASIDE]);
    logs.chats[0]!.said[0]!.after = 1;
    expect(broken(logs)).toEqual(["every message ends"]);
  });

  test("not in a long answer that lacks a part in silence", () => {
    const shown = ["essay1 part 1", "essay1 part 3 essay1 answered"];
    expect(broken(logsOf(["essay1"], shown))).toEqual(["every message ends"]);
    expect(broken(logsOf(["essay1"], [...shown, IN_DOUBT]))).toEqual([]);
  });
});

test.each(["chat1 answered", "Round 1 · m2 · left is ready"])("a repeat of %s must be marked", (text) => {
  expect(broken(logsOf([], [text, `↻ ${text}`]))).toEqual([]);
  expect(broken(logsOf([], [text, "Approved.", text]))).toEqual(["no unmarked repeat"]);
  expect(broken(logsOf([], [`↻ ${text}`, text]))).toEqual(["no unmarked repeat"]);
});

test("an unsafe command runs once, and never after a denial", () => {
  expect(broken(logsOf([], [], { effects: ["act1", "act2"] }))).toEqual([]);
  expect(broken(logsOf([], [], { effects: ["act1", "act2", "act1"] }))).toEqual(["no unsafe tool twice"]);
  expect(broken(logsOf([], [], { effects: ["denied1"] }))).toEqual(["no unsafe tool twice"]);
});

test("replies and the parts of an answer keep their order, while background results need not", () => {
  const errands = ["spawn1", "chat2"];
  expect(broken(logsOf(errands, ["spawn1 started", "chat2 answered", "spawn1 answered"]))).toEqual([]);
  expect(broken(logsOf(errands, ["chat2 answered", "spawn1 started", "spawn1 answered"]))).toEqual(["order is kept"]);
  const parts = ["essay1 part 2", "essay1 part 1", "essay1 part 3 essay1 answered"];
  expect(broken(logsOf(["essay1"], parts))).toEqual(["order is kept"]);
});

test.each([
  ["spend1", undefined],
  ["capped1", "capped1a"],
])("a retry costs %s nothing, and a restart gives nothing back", (errand, task) => {
  const steps = Array.from({ length: STEP_BUDGET }, (_, position) => step(errand, { task, position }));
  const after = (more: ModelCall) => logsOf([errand], [SET_ASIDE], { modelCalls: [...steps, more] });
  expect(broken(after(steps[0]!))).toEqual([]);
  expect(broken(after({ ...steps[0]!, life: 2 }))).toEqual(["no budget is exceeded"]);
});

test("work that began has ended, and the logs then stay quiet", () => {
  const [begun, ended] = [step("spawn1", { task: "spawn1a" }), step("spawn1", { task: "spawn1a", isLast: true })];
  const answered = (more: Partial<Logs>) => broken(logsOf(["spawn1"], ["spawn1 answered"], more));
  expect(answered({ modelCalls: [begun, ended] })).toEqual([]);
  expect(answered({ modelCalls: [begun] })).toEqual(["nothing is left running"]);
  expect(answered({ afterTheEnd: ["the command of linger1 is alive"] })).toEqual(["nothing is left running"]);
});
