import type { LetterState } from "@switchyard/protocol";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  applyEvent,
  type Happening,
  MAX_ATTEMPTS,
  onConfirmedReceipt,
  onInspection,
  onStoredReceipt,
} from "./receipts.ts";

const TIMEOUT = 120;

function sendLetter() {
  const address = { messageId: "m1", recipient: "left" };
  let now = 0;
  const record = (happenings: Happening[]) => {
    for (const [kind, attempt] of happenings)
      letter.state = applyEvent(letter.state, { ...address, kind, attempt, at: now });
    const names = happenings.map((happening) => happening.join(" "));
    letter.log.push(...names);
    return names;
  };
  const letter = {
    state: { ...address, attempts: [] } as LetterState,
    log: [] as string[],
    attempts: () => letter.state.attempts.map(({ state }) => state),
    stored: (attempt: number) => record(onStoredReceipt(letter.state, attempt)),
    confirmed: (attempt: number) => record(onConfirmedReceipt(letter.state, attempt)),
    inspect: (after: number) => record(onInspection(letter.state, (now += after), TIMEOUT)),
  };
  record([["registered", 1]]);
  return letter;
}

test("a late receipt withdraws the resend that was asked for", () => {
  const letter = sendLetter();
  expect(letter.inspect(TIMEOUT - 1)).toEqual([]);
  expect(letter.inspect(1)).toEqual(["timed_out 1", "resend_requested 1"]);
  expect(letter.confirmed(1)).toEqual(["resend_withdrawn 1", "confirmed 1", "reinstated 1"]);
  expect(letter.inspect(TIMEOUT)).toEqual([]);
});

test("a late receipt folds the duplicates and reinstates the original", () => {
  const letter = sendLetter();
  for (const after of [TIMEOUT, 1, TIMEOUT]) letter.inspect(after);
  expect(letter.confirmed(1)).toEqual(["resend_withdrawn 2", "confirmed 1", "folded 2", "reinstated 1"]);
  expect(letter.confirmed(2)).toEqual([]);
  expect(letter.attempts()).toEqual(["confirmed", "folded"]);
});

test("receipts and inspections in any order end in one confirmation or one escalation", () => {
  const step = fc.oneof(
    { weight: 8, arbitrary: fc.tuple(fc.constant("inspect" as const), fc.constantFrom(1, TIMEOUT)) },
    { weight: 2, arbitrary: fc.tuple(fc.constant("stored" as const), fc.nat(4)) },
    { weight: 1, arbitrary: fc.tuple(fc.constant("confirmed" as const), fc.nat(4)) },
  );
  fc.assert(
    fc.property(fc.array(step, { maxLength: 40 }), (steps) => {
      const letter = sendLetter();
      let first: number | undefined;
      for (const [action, number] of steps) {
        const before = letter.attempts();
        const events = letter[action](number);
        expect(first === undefined || events.length === 0, "nothing follows a confirmation").toBe(true);
        if (first !== undefined || action !== "confirmed" || number < 1 || number > before.length) continue;
        first = number;
        expect(events.includes(`reinstated ${number}`)).toBe(letter.log.includes(`timed_out ${number}`));
        expect(events.includes(`resend_withdrawn ${before.length}`)).toBe(before.at(-1) === "resend_requested");
      }
      for (let look = 0; look < 2 * MAX_ATTEMPTS; look++) letter.inspect(TIMEOUT);

      const attempts = letter.attempts();
      expect(attempts.length).toBeLessThanOrEqual(MAX_ATTEMPTS);
      expect(letter.log.filter((event) => event.startsWith("escalated")).length).toBeLessThanOrEqual(1);
      expect(letter.state.outcome).toBe(first === undefined ? "escalated" : "confirmed");
      const folded = attempts.map((_, index) => (index + 1 === first ? "confirmed" : "folded"));
      expect(attempts).toEqual(first === undefined ? ["resend_requested", "resend_requested", "timed_out"] : folded);
    }),
    { numRuns: 250 },
  );
});
