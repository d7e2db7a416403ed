import type { Budget, BudgetKind } from "@switchyard/protocol";
import type { Ledger } from "@switchyard/store";
import fc from "fast-check";
import { expect, test } from "vitest";
import { type Account, MEASURES, roomOf } from "./allowances.ts";
import { type Candidate, planCall } from "./plan.ts";
import { UNSPENT } from "./today.ts";

const accountOf = (limit: Budget, spent: Partial<Ledger> = {}, kind: BudgetKind = "run"): Account => ({
  kind,
  scope: kind,
  limit,
  ledger: { ...UNSPENT, scope: kind, ...spent },
});
const cheap: Candidate = { price: { input: 1, output: 1 }, maxTokens: 32_000 };

const whole = (min: number, max: number) => fc.integer({ min, max });
const maybe = <Value>(value: fc.Arbitrary<Value>) => fc.option(value, { nil: undefined, freq: 3 });
const budgets = fc.record({
  steps: maybe(whole(0, 40)),
  tokens: maybe(whole(0, 300_000)),
  usd: maybe(whole(0, 300).map((cents) => cents / 100)),
});
const candidates = fc.record({
  price: maybe(fc.record({ input: whole(0, 15), output: whole(0, 75) })),
  maxTokens: whole(16, 64_000),
});
const calls = fc.record({
  input: whole(1, 30_000),
  chain: fc.tuple(candidates, fc.array(candidates, { maxLength: 2 })),
  draws: fc.subarray([0, 1, 2], { minLength: 1 }),
  answeredBy: fc.nat(),
  percent: fc.oneof(fc.constant(100), whole(0, 100)),
});

test("calls in any interleaving never pass a limit together, and none waits for ever", () => {
  const seen = new Set<string>();
  const property = fc.property(
    fc.tuple(budgets, budgets, budgets),
    fc.array(calls, { maxLength: 30 }),
    fc.infiniteStream(fc.nat()),
    (limits, waiting, choices) => {
      const all = limits.map((limit) => accountOf(limit));
      const pick = <Item>(items: Item[]) => items.splice(choices.next().value % items.length, 1)[0]!;
      const pending = [...waiting];
      const underWay: (() => void)[] = [];
      while (pending.length + underWay.length > 0) {
        if (pending.length === 0 || (underWay.length > 0 && choices.next().value % 4 === 0)) {
          pick(underWay)();
          continue;
        }
        const call = pick(pending);
        const accounts = call.draws.map((index) => all[index]!);
        const plan = planCall(accounts, call.input, [call.chain[0], ...call.chain[1]]);
        seen.add(plan.kind);
        const waitsForNobody = plan.kind === "crowded" && accounts.every(({ ledger }) => ledger.holds === 0);
        expect(waitsForNobody).toBe(false);
        if (plan.kind === "crowded") {
          pending.push(call);
          pick(underWay)();
        }
        if (plan.kind !== "granted") continue;

        const { price, maxTokens } = plan.models[call.answeredBy % plan.models.length]!;
        expect(plan.maxTokens).toBeGreaterThanOrEqual(16);
        const output = Math.floor((Math.min(maxTokens, plan.maxTokens) * call.percent) / 100);
        const tokens = call.input + output;
        const usd = price ? (call.input * price.input + output * price.output) / 1e6 : 0;
        const hold = (ledger: Ledger, sign: number) => {
          ledger.holds += sign;
          ledger.heldTokens += sign * plan.heldTokens;
          ledger.heldUsd += sign * plan.heldUsd;
        };
        for (const { ledger } of accounts) {
          ledger.steps += 1;
          hold(ledger, 1);
        }
        underWay.push(() => {
          for (const { ledger } of accounts) {
            hold(ledger, -1);
            ledger.tokens += tokens;
            ledger.unpricedTokens += price ? 0 : tokens;
            ledger.usd += usd;
            Object.assign(ledger, { lastTokens: tokens, lastUsd: usd });
          }
        });
      }
      const rooms = all.flatMap((account) => MEASURES.map((measure) => roomOf(account, measure)));
      expect(Math.min(...rooms)).toBeGreaterThan(-1e-9);
    },
  );
  fc.assert(property, { numRuns: 500 });
  expect([...seen].sort()).toEqual(["crowded", "exhausted", "granted"]);
});

test("a reply is capped only when the budget cannot pay for a whole one", () => {
  expect(planCall([accountOf({ tokens: 50_000 })], 1000, [cheap], true)).toMatchObject({ cappedBy: undefined });
  expect(planCall([accountOf({ tokens: 5000 })], 1000, [cheap])).toMatchObject({
    maxTokens: 4000,
    cappedBy: { measure: "tokens" },
  });
});

test("a dear fallback is left out rather than shorten the primary's reply", () => {
  const dear = { price: { input: 15, output: 75 }, maxTokens: 32_000 };
  expect(planCall([accountOf({ usd: 0.05 })], 1000, [cheap, dear], true)).toMatchObject({
    models: [cheap],
    maxTokens: 32_000,
  });
});

test("a call waits if it would not fit at the size of the last one, with or without a price", () => {
  const busy = { holds: 1, heldTokens: 150_000, lastTokens: 150_000 };
  expect(planCall([accountOf({ tokens: 200_000 }, busy)], 10, [cheap]).kind).toBe("crowded");
  expect(planCall([accountOf({ usd: 0.1 }, busy)], 10, [{ ...cheap, price: undefined }]).kind).toBe("crowded");
});

test("a project does not ask for more while the day's budget is spent too, and an extension adds its budget again", () => {
  const project = accountOf({ steps: 5 }, { steps: 5 }, "project");
  const day = accountOf({ usd: 1 }, { usd: 1 }, "day");
  expect(planCall([project, day], 10, [cheap])).toMatchObject({ kind: "exhausted", account: day });
  expect(planCall([accountOf({ steps: 5 }, { steps: 9, extensions: 1 })], 10, [cheap]).kind).toBe("granted");
  expect(planCall([accountOf({ steps: 5 }, { steps: 10, extensions: 1 })], 10, [cheap]).kind).toBe("exhausted");
});

test("a call that could write far more than a reply needs holds only a share, so that others need not wait", () => {
  const dear = { price: { input: 15, output: 75 }, maxTokens: 128_000 };
  const plan = planCall([accountOf({ usd: 20 })], 1000, [dear]);
  expect(plan).toMatchObject({ kind: "granted", isShare: true, heldUsd: expect.closeTo(2.5, 1) });
});
