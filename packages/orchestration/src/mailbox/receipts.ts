// The life of one letter. Pure: facts come in, events go out, and the events alone make the state.
import type { AttemptState, DeliveryEvent, LetterState } from "@switchyard/protocol";

export const MAX_ATTEMPTS = 3;

/** An event without its letter and time. Attempts count from 1. */
export type Happening = [kind: DeliveryEvent["kind"], attempt: number];

/** What an attempt becomes by each event that changes it. */
const STATES: Partial<Record<DeliveryEvent["kind"], AttemptState>> = {
  stored: "stored",
  confirmed: "confirmed",
  timed_out: "timed_out",
  resend_requested: "resend_requested",
  resend_withdrawn: "timed_out",
  folded: "folded",
};

export function applyEvent<Letter extends LetterState>(letter: Letter, { kind, attempt, at }: DeliveryEvent): Letter {
  if (kind === "registered") return { ...letter, attempts: [...letter.attempts, { state: "registered", sentAt: at }] };
  const attempts = letter.attempts.map((each, index) =>
    index + 1 === attempt ? { ...each, state: STATES[kind] ?? each.state } : each,
  );
  const isOutcome = kind === "confirmed" || kind === "escalated" || kind === "abandoned";
  return { ...letter, attempts, outcome: isOutcome ? kind : letter.outcome };
}

export function onStoredReceipt({ attempts }: LetterState, attempt: number): Happening[] {
  return attempts[attempt - 1]?.state === "registered" ? [["stored", attempt]] : [];
}

/** However late it is, the first such receipt makes its attempt the one that counts. */
export function onConfirmedReceipt({ attempts, outcome }: LetterState, attempt: number): Happening[] {
  const state = attempts[attempt - 1]?.state;
  if (state === undefined || outcome === "confirmed") return [];
  const numbered = attempts.map((each, index) => ({ ...each, number: index + 1 }));
  const requested = numbered.at(-1)?.state === "resend_requested" ? [attempts.length] : [];
  const isLate = state === "timed_out" || state === "resend_requested";
  return [
    ...requested.map((number): Happening => ["resend_withdrawn", number]),
    // It was taken, so it was stored, even if that receipt never came.
    ...(state === "registered" ? [["stored", attempt] satisfies Happening] : []),
    ["confirmed", attempt],
    ...numbered.filter(({ number }) => number !== attempt).map(({ number }): Happening => ["folded", number]),
    ...(isLate ? [["reinstated", attempt] satisfies Happening] : []),
  ];
}

/** A resend is asked for at one inspection and made at the next, which leaves a late receipt time to withdraw it. */
export function onInspection({ attempts, outcome }: LetterState, now: number, timeoutMs: number): Happening[] {
  const last = attempts.at(-1);
  const number = attempts.length;
  if (!last || outcome) return [];
  if (last.state === "resend_requested") return [["registered", number + 1]];
  if (now - last.sentAt < timeoutMs) return [];
  return [
    ["timed_out", number],
    [number < MAX_ATTEMPTS ? "resend_requested" : "escalated", number],
  ];
}
