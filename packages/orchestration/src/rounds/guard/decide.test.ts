import { ROUND_MESSAGE_TYPES, type RoundEvent, type RoundMessage, type RoundTerms } from "@switchyard/protocol";
import fc from "fast-check";
import { expect, test } from "vitest";
import { type Command, decide, opening } from "./decide.ts";
import { allowedTypes, type Facts, NO_FACTS, othersToAsk, owedBy, questionsTo } from "./rules.ts";
import { apply, present, replay } from "./state.ts";

const TERMS: RoundTerms = {
  topic: "Which database?",
  lead: "lead",
  members: ["a", "b", "constructor"],
  maxQuestions: 3,
  maxOpenQuestions: 2,
  deadlineSeconds: 60,
};

function open(terms: Partial<RoundTerms> = {}) {
  const log = opening({ ...TERMS, ...terms });
  const round = {
    log,
    state: replay(log),
    run(command: Command) {
      const decision = decide(round.state, command);
      if ("refusal" in decision) return decision.refusal;
      log.push(...decision.events);
      round.state = decision.events.reduce(apply, round.state);
      return undefined;
    },
    send: (from: string, type: string, more: object = {}) =>
      round.run({ kind: "send", from, type, text: "words", facts: NO_FACTS, ...more }),
    /** Everything that anyone could send now with effect. */
    moves: (): Command[] =>
      present(round.state).flatMap(({ name: from }) =>
        allowedTypes(round.state, from, NO_FACTS).map((type) => ({
          kind: "send" as const,
          from,
          type,
          text: "words",
          to: type === "question" ? othersToAsk(round.state, from).at(log.length % 2 ? 0 : -1) : undefined,
          replyTo: questionsTo(round.state, from)[0],
          facts: NO_FACTS,
        })),
      ),
  };
  return round;
}

function executing(terms: Partial<RoundTerms> = {}) {
  const round = open(terms);
  for (const { name } of round.state.participants.slice(1)) round.send(name, "ROUND_ACK");
  round.send("lead", "EXECUTION_OPEN");
  return round;
}

const name = fc.constantFrom("lead", "aide", "a", "b", "constructor", "stranger");
const id = fc.nat(20).map((number) => `m${number}`);
const maybe = <Value>(values: fc.Arbitrary<Value>) => fc.option(values, { nil: undefined, freq: 2 });
const facts = fc.oneof(
  fc.constant(NO_FACTS),
  fc.record<Facts>({
    unconfirmed: fc.array(fc.record({ messageId: id, recipient: name, isEscalated: fc.boolean() }), { maxLength: 2 }),
    unabsorbed: fc.array(name, { maxLength: 1 }),
    unseenViews: fc.array(id, { maxLength: 1 }),
  }),
);
const ruling = { by: fc.constant("lead"), reason: fc.constantFrom("because", " ") };
const type = fc.constantFrom(...ROUND_MESSAGE_TYPES, "gossip");
const text = fc.constantFrom("words", "");
const step = fc.tuple(
  fc.oneof(
    // A number picks one of the moves that are allowed, so that rounds get far.
    { weight: 60, arbitrary: fc.nat() },
    {
      weight: 40,
      arbitrary: fc.record({ kind: fc.constant("send"), from: name, type, text, to: maybe(name), replyTo: maybe(id) }),
    },
    { weight: 4, arbitrary: fc.record({ kind: fc.constant("interject"), from: name, text, to: maybe(name) }) },
    { weight: 8, arbitrary: fc.record({ kind: fc.constant("waive"), messageId: id, ...ruling }) },
    { weight: 4, arbitrary: fc.record({ kind: fc.constant("excuse"), name, ...ruling }) },
    { weight: 1, arbitrary: fc.record({ kind: fc.constant("close"), outcome: fc.constant("aborted"), ...ruling }) },
  ),
  facts,
);

/** Reads the log alone, without the guard's state. */
function faultsIn(log: RoundEvent[], assistant: string | undefined): string[] {
  const faults: string[] = [];
  const sent: RoundMessage[] = [];
  const excused = new Set<string>();
  const questions = new Map<string, RoundMessage>();
  const has = (kind: string, from?: string) => sent.some((each) => each.type === kind && (!from || each.from === from));
  const all = (names: string[], kind: string) => names.every((each) => excused.has(each) || has(kind, each));
  for (const [index, event] of log.entries()) {
    const check = (holds: unknown, rule: string) => holds || faults.push(`${rule}: ${JSON.stringify(event)}`);
    if (event.kind === "closed") check(index === log.length - 1, "nothing follows the end");
    if (event.kind === "waived") check(questions.delete(event.question.id), "only an open question is waived");
    if (event.kind === "excused") excused.add(event.name);
    if (event.kind !== "message") continue;
    const { message } = event;
    const { type: kind, from, to } = message;
    const involved = [...questions.values()].filter((each) => each.from === from || each.to === from);
    check(message.id === `m${sent.length + 1}`, "ids count up");
    check(!message.recipients.some((each) => excused.has(each)), "the excused get nothing");
    if (kind !== "interjection") check(!excused.has(from) && !message.recipients.includes(from), "sender");
    if (!["question", "answer", "interjection"].includes(kind)) check(!has(kind, from), "once");
    if (["question", "final_view"].includes(kind)) {
      check(TERMS.members.includes(from) && has("EXECUTION_OPEN") && !has("final_view", from), "a member, in time");
    }
    if (kind === "ROUND_ACK") check(from !== "lead" && from !== "stranger", "who acknowledges");
    if (kind === "EXECUTION_OPEN") {
      check(from === "lead" && all([...TERMS.members, ...(assistant ? [assistant] : [])], "ROUND_ACK"), "all ready");
    }
    if (kind === "question") {
      check(sent.filter((each) => each.type === kind && each.from === from).length < TERMS.maxQuestions, "quota");
      check(involved.filter((each) => each.from === from).length < TERMS.maxOpenQuestions, "open quota");
      questions.set(message.id, message);
    }
    if (kind === "answer") {
      const question = questions.get(message.replyTo!);
      check(question?.to === from && question.from === to && questions.delete(question.id), "settles one question");
    }
    if (kind === "final_view") check(involved.length === 0, "no open question");
    if (kind === "final_summary") {
      const views = sent.filter((each) => each.type === "final_view").map((each) => each.id);
      check(from === (assistant && !excused.has(assistant) ? assistant : "lead") && !has(kind), "one summariser");
      check(
        all(TERMS.members, "final_view") && String(message.attached!.toSorted()) === String(views.toSorted()),
        "every view",
      );
    }
    if (kind === "main_final_delivery") check(from === "lead" && has("final_summary") && questions.size === 0, "gate");
    sent.push(message);
  }
  return faults;
}

test("any commands in any order keep the rules, replay to the same state, and can be brought to one end", () => {
  const outcomes = new Set<string>();
  fc.assert(
    fc.property(maybe(fc.constant("aide")), fc.array(step, { maxLength: 120 }), (assistant, steps) => {
      const round = open({ assistant });
      const faults: string[] = [];
      for (const [choice, known] of steps) {
        const moves = round.moves();
        const move = typeof choice === "number" ? moves[choice % moves.length] : choice;
        if (!move) continue;
        const command = { ...move, facts: known } as Command;
        const refusal = round.run(command);
        const check = (holds: boolean, rule: string) => holds || faults.push(`${rule}: ${JSON.stringify(command)}`);
        if (typeof choice === "number" && known === NO_FACTS) check(!refusal, "what is said to be allowed is");
        if (command.kind !== "send") continue;
        if (refusal) {
          check(/you may send|is closed/.test(refusal), "a refusal says what is allowed");
          continue;
        }
        check(!known.unabsorbed.includes(command.from), "children come first");
        if (command.type === "final_summary") check(known.unseenViews.length === 0, "views come first");
        if (command.type === "main_final_delivery")
          check(known.unconfirmed.length + known.unabsorbed.length === 0, "gate");
      }
      // Somebody always owes something, so the notifier always has someone to remind, and paying ends the round.
      while (round.state.phase !== "closed") {
        const owed = round.moves().find((move) => move.kind === "send" && move.type !== "question");
        expect(present(round.state).flatMap((each) => owedBy(round.state, each.name))).not.toEqual([]);
        expect(round.run(owed!)).toBeUndefined();
      }
      outcomes.add(round.state.ending!.outcome);
      expect([...faults, ...faultsIn(round.log, assistant)]).toEqual([]);
      expect(round.log.filter(({ kind }) => kind === "closed")).toHaveLength(1);
      expect(replay(JSON.parse(JSON.stringify(round.log)))).toEqual(round.state);
    }),
    { numRuns: 150 },
  );
  expect(outcomes).toEqual(new Set(["delivered", "aborted"]));
});

test("the state does not grow with the round's length", () => {
  const members = Array.from({ length: 40 }, (_, index) => `agent${index}`);
  const round = executing({ members, maxQuestions: 250 });
  const sizes: number[] = [];
  for (let chain = 0; chain < 10_000; chain++) {
    const [from, to] = [members[chain % 40]!, members[(chain + 1) % 40]!];
    round.send(from, "question", { to });
    round.send(to, "answer", { replyTo: `m${round.state.messageCount}` });
    if (chain === 99 || chain === 9999) sizes.push(JSON.stringify(round.state).length);
  }
  expect(round.state).toMatchObject({ messageCount: 20_042, openQuestions: [] });
  expect(sizes[1]! / sizes[0]!).toBeLessThan(1.1);
});

test("a refusal names its cause and what is allowed now", () => {
  const round = executing();
  expect(round.send("a", " Question ", { to: "@B" })).toBeUndefined();
  expect(round.send("b", "final_view")).toBe(
    "Questions from or to you are still open: m6. The phase is executing, and you may send: question, answer.",
  );
  expect(round.send("a", "question", { to: "a" })).toMatch(/one other member: b, constructor/);
  expect(round.send("b", "answer", { replyTo: "m1" })).toMatch(/open question to you: m6/);
  expect(round.send("b", "answer", { replyTo: "m6", to: "lead" })).toMatch(/goes to a,/);
  expect(round.send("b", "answer", { replyTo: "m6", text: "x".repeat(8001) })).toMatch(/limit is 8000/);
  const unconfirmed = [{ messageId: "m6", recipient: "b", isEscalated: false }];
  expect(round.send("lead", "main_final_delivery", { facts: { ...NO_FACTS, unconfirmed } })).toContain(
    "lacks: answers to m6 (a to b); final_view from a, b, constructor; final_summary from lead; receipts for m6 to b.",
  );
});
