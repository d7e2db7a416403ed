import type { ForecastMove } from "@switchyard/protocol";
import fc from "fast-check";
import { expect, test } from "vitest";
import { carrying } from "./carry.ts";
import { ACTIONS, decide, FIRST_VIEW_NEEDED, MAX_HYPOTHESES_EACH, MAX_MOVES_EACH, type Request } from "./decide.ts";
import { historyOf } from "./log.ts";
import { after, emptyForecast, type ForecastState, openIds } from "./state.ts";
import { weighed, weightsOf } from "./weights.ts";
import { deliveryLines, setLines } from "./wording.ts";

type Step = [by: string, request: Request];

const propose = (weights: Record<string, number>): Request => ({
  action: "propose",
  items: Object.entries(weights).map(([text, weight]) => ({ text, weight })),
});

function play(steps: Step[], start = emptyForecast(1)) {
  const taken: { before: ForecastState; move: ForecastMove; state: ForecastState }[] = [];
  const refusals: string[] = [];
  let state = start;
  for (const [by, request] of steps) {
    const decision = decide(state, by, request);
    if ("refusal" in decision) {
      refusals.push(decision.refusal);
      continue;
    }
    const move = { by, changes: decision.changes };
    taken.push({ before: state, move, state: (state = after(state, [move])) });
  }
  return { state, taken, refusals };
}

const percents = (state: ForecastState) =>
  Object.fromEntries(Object.entries(weightsOf(state)).map(([id, weight]) => [id, Math.round(weight * 1000) / 10]));

const anyId = fc.constantFrom("h1", "h2", "h3", "h4", "H5", "h99");
const anyItem = fc.record({
  id: anyId,
  text: fc.constantFrom(..."a b c d e f g h i j k l".split(" ")),
  weight: fc.constantFrom(0, 0, 0.001, 1, 30, 50, 100, 100, 101),
  evidence: fc.constantFrom(undefined, "seen"),
});
const anyRequest: fc.Arbitrary<Request> = fc.record({
  action: fc.constantFrom(...ACTIONS, "propose"),
  id: anyId,
  into: anyId,
  text: fc.constant("because"),
  items: fc.array(anyItem, { minLength: 1, maxLength: 3 }),
});
const anySteps = fc.array(fc.tuple(fc.constantFrom("a", "b", "c"), anyRequest), { maxLength: 40 });

test("no move loses a hypothesis, its words, its evidence or a ruling", () => {
  const kinds = new Set<string>();
  fc.assert(
    fc.property(anySteps, (steps) => {
      for (const { before, move, state } of play(steps).taken) {
        for (const { kind } of move.changes) kinds.add(kind);
        for (const { id, text, parents, evidence, rulings } of before.hypotheses.values()) {
          const now = state.hypotheses.get(id)!;
          const kept = [now.evidence.slice(0, evidence.length), now.rulings.slice(0, rulings.length)];
          expect([now.text, now.parents, ...kept]).toEqual([text, parents, evidence, rulings]);
        }
      }
    }),
  );
  expect([...kinds].sort().join(" ")).toBe("evidence first_view merged proposed refuted revived weighted");
});

test("the open hypotheses share all the weight, and each has its floor", () => {
  fc.assert(
    fc.property(anySteps, (steps) => {
      for (const { state } of play(steps).taken) {
        const all = weighed(state);
        const open = all.filter(({ status }) => status === "open");
        expect(all.reduce((sum, { weight }) => sum + weight, 0)).toBeCloseTo(open.length > 0 ? 1 : 0, 9);
        expect(open.filter(({ weight }) => !(weight >= 0.1 / open.length - 1e-12))).toEqual([]);
        expect(all.filter(({ status, weight }) => status !== "open" && weight !== 0)).toEqual([]);
      }
    }),
  );
});

test("a move leaves every other member's points alone", () => {
  fc.assert(
    fc.property(anySteps, (steps) => {
      for (const { before, move, state } of play(steps).taken) {
        const others = ({ ballots }: ForecastState) => [...ballots].filter(([name]) => name !== move.by);
        expect(others(state)).toEqual(others(before));
      }
    }),
  );
});

test("replaying the stored moves gives the same state", () => {
  fc.assert(
    fc.property(anySteps, (steps) => {
      const { state, taken } = play(steps);
      const start = emptyForecast(1);
      expect(after(start, JSON.parse(JSON.stringify(taken.map(({ move }) => move))))).toEqual(state);
      expect(start).toEqual(emptyForecast(1));
    }),
  );
});

test("reviving undoes a refutation or a merge", () => {
  fc.assert(
    fc.property(anySteps, fc.constantFrom("refute", "merge"), (steps, action) => {
      const { state } = play([["z", propose({ y: 1, z: 2 })], ...steps]);
      const [id, into] = openIds(state);
      fc.pre(into !== undefined);
      const undone = play(
        [
          ["z", { action, id, into, text: "no" }],
          ["z", { action: "revive", id, text: "yes" }],
        ],
        state,
      );
      expect(undone.refusals).toEqual([]);
      expect(weightsOf(undone.state)).toEqual(weightsOf(state));
    }),
  );
});

test("a refusal tells a member without a first view nothing of what the others hold", () => {
  fc.assert(
    fc.property(anySteps, anyRequest, (steps, request) => {
      const { refusals } = play([["blind", request]], play(steps).state);
      expect(refusals).toEqual(play([["blind", request]]).refusals);
      expect(request.action === "propose" || refusals[0] === FIRST_VIEW_NEEDED).toBe(true);
    }),
  );
});

test("a carried set keeps every hypothesis and its rank, and nobody's first view", () => {
  fc.assert(
    fc.property(anySteps, (steps) => {
      const { state } = play(steps);
      const carried = after(emptyForecast(2), [carrying(state)]);
      const leaders = (each: ForecastState) => weighed(each).flatMap(({ id, isLeading }) => (isLeading ? id : []));
      expect(carried.hypotheses).toEqual(state.hypotheses);
      expect(leaders(carried).sort()).toEqual(leaders(state).sort());
      expect(carried.viewers.size).toBe(0);
    }),
  );
});

test("each member has one voice whatever its scale, and points follow a merge", () => {
  const { state } = play([
    ["a", propose({ Cache: 75, Deploy: 25 })],
    ["b", propose({ " cache. ": 1, DNS: 0 })],
  ]);
  expect(percents(state)).toEqual({ h1: 82.1, h2: 14.6, h3: 3.3 });
  const merged = play([["b", { action: "merge", id: "h2", into: "h3", text: "one cause" }]], state).state;
  expect(percents(merged)).toEqual({ h1: 83.8, h3: 16.3 });
  const reweighted = play([["a", { action: "reweight", items: [{ id: "h3", weight: 0 }] }]], merged).state;
  expect(percents(reweighted)).toEqual({ h1: 95, h3: 5 });
});

test.each<[Request, string]>([
  [{ action: "refute", id: "h1" }, "which gives the reason, is missing"],
  [{ action: "refute", text: "no" }, '"id" is missing'],
  [{ action: "refute", id: "h7", text: "no" }, "Choose from: h1, h2."],
  [{ action: "merge", id: "h1", into: "H1", text: "same" }, "into itself"],
  [{ action: "merge", id: "h1", into: "h2", text: "same" }, "h2 is refuted. Revive it first"],
  [{ action: "revive", id: "h1", text: "yes" }, "open already"],
  [{ action: "reweight", items: [{ id: "h1", weight: -1 }] }, "from 0 to 100"],
  [{ action: "fork", id: "h1", items: [{ text: "B", weight: 1 }] }, "h2 says that already"],
  [propose({ ["x".repeat(301)]: 1 }), "301 characters, and the limit is 300"],
  [propose({ c: 1, C: 2 }), "the same hypothesis"],
  [propose({ c: 1, d: 1, e: 1, f: 1, g: 1, h: 1, i: 1 }), "room for 6"],
])("refuses %j", (request, words) => {
  const { refusals } = play([
    ["a", propose({ a: 1, b: 1 })],
    ["a", { action: "refute", id: "h2", text: "no" }],
    ["a", request],
  ]);
  expect(refusals).toEqual([expect.stringContaining(words)]);
});

test("what is shown of a large set has a bound, and still has the refuted", () => {
  const stepsOf = (name: string): Step[] => {
    const texts = Array.from({ length: MAX_HYPOTHESES_EACH }, (_, n) => [`${name} ${n} `.padEnd(300, "x"), n + 1]);
    const note: Step = [name, { action: "evidence", id: "h8", text: "e".repeat(1000) }];
    return [[name, propose(Object.fromEntries(texts))], ...Array.from({ length: MAX_MOVES_EACH }, () => note)];
  };
  const members = Array.from({ length: 7 }, (_, n) => `m${n}`);
  const { state, taken, refusals } = play([
    ["z", propose({ Loser: 1 })],
    ["z", { action: "refute", id: "h1", text: "The logs\n- say no." }],
    ...members.flatMap(stepsOf),
  ]);
  expect(refusals).toEqual(members.map(() => expect.stringContaining("made your 40 changes")));
  for (const lines of [setLines(state, "m1"), deliveryLines(state)]) {
    expect(lines.join("\n").length).toBeLessThan(9000);
    expect(lines.slice(-2)).toEqual(["- h1: Loser", "  - refuted by z: The logs - say no."]);
  }
  const history = historyOf(
    1,
    taken.map(({ move }, seq) => ({ ...move, seq, at: seq })),
  );
  expect(history.length).toBeLessThanOrEqual(200);
  expect(history.at(-1)).toMatchObject({ seq: taken.length - 1, weights: weightsOf(state) });
});
