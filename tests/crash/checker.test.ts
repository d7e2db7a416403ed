import { describe, expect, test } from "vitest";
import { check } from "./checker.ts";
import { STEP_BUDGET } from "./errands.ts";
import type { Logs, ModelCall } from "./logs.ts";

const SET_ASIDE = "I could not finish: it was interrupted 5 times in a row.";
const IN_DOUBT = "My last message may not have reached you whole.";
const NO_MODEL = "I could not finish: no model could answer.";
const OVER_BUDGET = "I could not finish: the work reached its budget of 4 steps.";

/** One chat, in which the errands were written in the first life, before anything was shown. */
function logsOf(
  errands: string[],
  shown: string[],
  { seenIn = 9, ...more }: Partial<Logs> & { seenIn?: number } = {},
): Logs {
  const said = errands.map((errand) => ({ errand, after: 0, life: 1 }));
  const chats = [{ name: "ada", said, shown, seenIn: shown.map(() => seenIn) }];
  return { chats, modelCalls: [], effects: [], consents: [], unknownOutcomes: [], afterTheEnd: [], ...more };
}

const broken = (logs: Logs) => check(logs).map(({ rule }) => rule);
const unended = (logs: Logs) => check(logs).flatMap(({ evidence }) => /(\w+) got no answer/.exec(evidence)?.[1] ?? []);
const step = (errand: string, more: Partial<ModelCall> = {}) => ({
  errand,
  life: 1,
  position: 1,
  isFailed: false,
  isLast: false,
  isAnswer: false,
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

describe("a reason that names no errand hides no loss", () => {
  const answer = (errand: string) => step(errand, { isLast: true, isAnswer: true });
  const failure = (errand: string) => step(errand, { isFailed: true });

  test("a doubt counts only for an answer that the model gave before a kill", () => {
    const after = (modelCalls: ModelCall[], seenIn: number) =>
      unended(logsOf(["chat1", "chat2"], ["↻ chat2 answered", IN_DOUBT], { modelCalls, seenIn }));
    expect(after([answer("chat1")], 2)).toEqual([]);
    expect(after([answer("chat1")], 1)).toEqual(["chat1"]);
    expect(after([step("chat1"), answer("chat2")], 2)).toEqual(["chat1"]);
  });

  test("a model's failure counts only where the last of a step's tries failed", () => {
    const after = (...modelCalls: ModelCall[]) => unended(logsOf(["chat1", "chat2"], [NO_MODEL], { modelCalls }));
    expect(after(failure("chat2"), failure("chat2"))).toEqual(["chat1"]);
    expect(after(failure("chat1"), answer("chat1"), failure("chat2"))).toEqual(["chat1", "chat2"]);
  });

  test("a budget counts only for work that can have spent it", () => {
    const modelCalls = Array.from({ length: STEP_BUDGET }, (_, position) => step("spend2", { position }));
    expect(unended(logsOf(["chat1", "spend2"], [OVER_BUDGET], { modelCalls, seenIn: 1 }))).toEqual(["chat1"]);
  });

  test("work is set aside only after five kills", () => {
    expect(unended(logsOf(["chat1"], [SET_ASIDE], { seenIn: 6 }))).toEqual([]);
    expect(unended(logsOf(["chat1"], [SET_ASIDE], { seenIn: 5 }))).toEqual(["chat1"]);
  });

  test("a turn's notice stands where its reply would", () => {
    expect(unended(logsOf(["chat1", "chat2"], [SET_ASIDE, "chat2 answered"]))).toEqual([]);
    expect(unended(logsOf(["chat1", "chat2"], ["chat2 answered", SET_ASIDE]))).toEqual(["chat1"]);
    expect(unended(logsOf(["typed1", "chat2"], ["chat2 answered", SET_ASIDE]))).toEqual([]);
  });

  test("the notice of a turn whose child answered is spent", () => {
    const errands = ["spawn1", "chat2"];
    expect(unended(logsOf(errands, [SET_ASIDE, "spawn1 answered"]))).toEqual(["chat2"]);
    expect(unended(logsOf(errands, [SET_ASIDE, "spawn1 answered", SET_ASIDE]))).toEqual([]);
  });

  test.each([
    ["chat1", "The workflow relay (0a) failed: the step act failed"],
    ["chat1", "I could not work with a background result: it was interrupted 5 times in a row."],
    ["card1", SET_ASIDE],
    ["chat1", "I could not finish: the store is damaged."],
  ])("%s does not end in: %s", (errand, notice) => {
    expect(unended(logsOf([errand], [notice]))).toEqual([errand]);
  });

  test("each errand gets the reason that only it can have", () => {
    expect(unended(logsOf(["chat1", "card2"], [IN_DOUBT, SET_ASIDE]))).toEqual([]);
  });

  test("a marked notice that comes many kills after its like is no copy", () => {
    const logs = logsOf(["chat1", "chat2"], [SET_ASIDE, `↻ ${SET_ASIDE}`]);
    logs.chats[0]!.seenIn = [6, 11];
    expect(unended(logs)).toEqual([]);
  });
});

describe("a stop", () => {
  const errands = ["endless1", "stop1"];

  test("is answered, and ends its work", () => {
    expect(unended(logsOf(errands, ["↻ Stopped."]))).toEqual([]);
    expect(unended(logsOf(errands, [IN_DOUBT]))).toEqual([]);
    expect(unended(logsOf(errands, [SET_ASIDE, "Nothing is running."]))).toEqual([]);
    expect(unended(logsOf(errands, [SET_ASIDE]))).toEqual(["stop1"]);
    expect(unended(logsOf(errands, ["Nothing is running."]))).toEqual(["endless1"]);
  });

  test("is not answered by what a later stop got", () => {
    const logs = logsOf([...errands, "runaway2", "stop2"], ["runaway2 started", "Stopped."]);
    logs.chats[0]!.said[3]!.after = 1;
    expect(unended(logs)).toEqual(errands);
  });

  test("holds through a restart", () => {
    const calledIn = (life: number) =>
      logsOf(errands, ["Stopped."], { seenIn: 2, modelCalls: [step("endless1", { life })] });
    expect(broken(calledIn(2))).toEqual([]);
    expect(broken(calledIn(3))).toEqual(["nothing is left running"]);
  });
});

describe("a round", () => {
  test("does not end in a doubt before its lead has delivered", () => {
    const after = (isAnswer: boolean) =>
      unended(logsOf(["round1"], [IN_DOUBT], { modelCalls: [step("round1", { task: "lead", isAnswer })] }));
    expect(after(true)).toEqual([]);
    expect(after(false)).toEqual(["round1"]);
  });

  test("has one final delivery", () => {
    const after = (text: string) => broken(logsOf(["round1"], ["round1 answered", text]));
    expect(after("↻ round1 answered")).toEqual([]);
    expect(after("round1 answered\n\nGaps")).toEqual(["no unmarked repeat"]);
    expect(after('Round 1, "round1", was closed early by the gateway')).toEqual(["no unmarked repeat"]);
  });

  test("gives its participants no turn in a start after that", () => {
    const calledIn = (life: number) =>
      logsOf(["round1"], ["round1 answered"], { seenIn: 2, modelCalls: [step("round1", { task: "left", life })] });
    expect(broken(calledIn(2))).toEqual([]);
    expect(broken(calledIn(3))).toEqual(["nothing is left running"]);
  });
});

test.each(["chat1 answered", "Round 1 · m2 · left is ready"])("a repeat of %s must be marked", (text) => {
  expect(broken(logsOf([], [text, `↻ ${text}`]))).toEqual([]);
  expect(broken(logsOf([], [text, "Approved.", text]))).toEqual(["no unmarked repeat"]);
  expect(broken(logsOf([], [`↻ ${text}`, text]))).toEqual(["no unmarked repeat"]);
});

test("an unsafe command runs once", () => {
  expect(broken(logsOf([], [], { effects: ["act1", "act2"] }))).toEqual([]);
  expect(broken(logsOf([], [], { effects: ["act1", "act2", "act1"] }))).toEqual(["no unsafe tool twice"]);
});

test.each(["pressed2", "typed2", "denied2", "workflow2"])(
  "the command of %s runs only after its approval",
  (errand) => {
    const given = (...consents: Logs["consents"]) => broken(logsOf([], [], { effects: ["act1", errand], consents }));
    expect(given({ errand, after: 1 })).toEqual([]);
    expect(given({ errand, after: 2 })).toEqual(["consent comes first"]);
    expect(given({ errand: "typed9", after: 0 })).toEqual(["consent comes first"]);
  },
);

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
