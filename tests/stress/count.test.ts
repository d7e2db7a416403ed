import type { SeenRequest } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { Count, growthFaults } from "./count.ts";
import { chainName } from "./turn.ts";

const CHAIN = chainName("ann", 1, "bob");
const RESULT = `Delivery ${"a".repeat(36)}`;
const OTHER_RESULT = `Delivery ${"b".repeat(36)}`;

function turn(model: string, input: string, apiKey = "first", ...more: object[]) {
  const messages = [{ role: "user", text: input, toolCalls: [] }, ...more];
  return { model, apiKey, messages, rawBody: input } as unknown as SeenRequest;
}

const given = (model: string, type: string, id: string, apiKey?: string, text = CHAIN) =>
  turn(model, `⟦New: ${type} ${id} from someone⟧\n${text}`, apiKey);

const sent = (model: string, type: string, id?: string) =>
  turn(
    model,
    "",
    "first",
    { toolCalls: [{ id: "call", name: "round_send", args: { type, text: CHAIN } }] },
    { toolCalls: [], callId: "call", text: JSON.stringify({ id }) },
  );

const asked = sent("ann", "question", "m1");
const read = given("bob", "question", "m1");
const reread = given("bob", "question", "m1", "second");
const answered = sent("bob", "answer", "m2");
const heard = given("ann", "answer", "m2");
const WHOLE = [asked, read, answered, heard];

function countOf(requests: SeenRequest[]) {
  const count = new Count();
  for (const request of requests) count.see(request);
  return count;
}

test.each([
  ["a whole chain", WHOLE, []],
  ["a turn that goes on after a kill", [asked, read, reread, answered, heard], []],
  ["a refused question", [sent("ann", "question")], ["0 questions were accepted, not 1"]],
  ["a lost question", [asked], [`${CHAIN} never reached its addressee`]],
  ["a question to the wrong agent", [asked, given("eve", "question", "m1")], [`${CHAIN} never reached its addressee`]],
  ["no answer", [asked, read], [`${CHAIN} was answered 0 times`]],
  ["a lost answer", [asked, read, answered], [`the answer of ${CHAIN} never reached its asker`]],
  ["a doubled question", [...WHOLE, given("bob", "question", "m3")], [`${CHAIN} was asked 2 times`]],
  ["a doubled answer", [...WHOLE, sent("bob", "answer", "m3")], [`${CHAIN} was answered 2 times`]],
  ["a letter in two turns", [...WHOLE, heard], ["m2 to ann was taken into 2 turns"]],
  ["a letter taken again after a kill", [...WHOLE, reread], ["m1 to bob was taken into 2 turns"]],
])("the count judges %s", (_what, requests, faults) => {
  expect(countOf(requests).faults(1, [RESULT, RESULT])).toEqual(faults);
});

test.each([
  [["Closed early.", "Closed early."], 0],
  [[RESULT, OTHER_RESULT], 2],
  [[`${RESULT} ${RESULT}`], 2],
  [[RESULT, ""], 1],
])("the count wants one final delivery that stays: %j", (results, deliveries) => {
  const fault = deliveries === 1 ? "the result changed after the close" : `there were ${deliveries} final deliveries`;
  expect(countOf(WHOLE).faults(1, results)).toContain(fault);
});

test("a prompt that grows with the round is found", () => {
  const sizesWith = (padding: (chain: number) => number) =>
    countOf(
      Array.from({ length: 400 }, (_, chain) =>
        given("ann", "answer", `m${chain}`, "first", `${chainName("ann", chain, "bob")} ${"x".repeat(padding(chain))}`),
      ),
    ).promptSizes();
  expect(growthFaults(sizesWith(() => 100))).toEqual([]);
  expect(growthFaults(sizesWith((chain) => chain))).toEqual([expect.stringContaining("the prompt grew")]);
});
