// The notices that end work, and what the logs must show before one that names no errand can be an errand's.
import { kindOf, STEP_BUDGET, termsOf } from "./errands.ts";
import type { ModelCall, Said } from "./logs.ts";

/** The gateway sets work aside after so many interruptions. */
const KILLS_TO_SET_ASIDE = 5;

/** The first that matches a message names it. */
const REASONS = {
  "set aside": /interrupted \d+ times in a row/,
  budget: /\bbudget\b/,
  "unknown outcome": /cut off|outcome is unknown/,
  "send in doubt": /may not have reached you/,
  failure: /./,
};

export type Reason = keyof typeof REASONS;

/** These say that work has ended without an answer. Any other notice, such as of a retry, ends nothing. */
const ENDINGS = [
  /^I could not (finish|work with a background result)/,
  /^My last message may not have reached you/,
  /^\w+\d failed: /,
  /^Background task .*\n\nIt failed/,
  /^Card \d+, .* is blocked/,
  /^The workflow .* failed: /,
  /^Schedule \d+, .* failed: /,
  /^Round \d+, .* was closed early/,
];

export interface Notice {
  text: string;
  place: number;
  life: number;
}

/** An errand that lacks a message. */
export interface Claim extends Said {
  lacks: "its end" | "its turn's reply";
  calls: ModelCall[];
  /** Its turn's reply would stand between these places in the chat. */
  slot: { from: number; to: number };
}

export const isEnding = (text: string): boolean => ENDINGS.some((ending) => ending.test(text));

export const isOfTurn = (text: string): boolean => text.startsWith("I could not finish");

export const isDoubtNotice = (text: string): boolean => REASONS["send in doubt"].test(text);

export function reasonIn(text: string): Reason {
  return (Object.keys(REASONS) as Reason[]).find((reason) => REASONS[reason].test(text))!;
}

/** Whether this very errand met what the notice states. */
export function explains(notice: Notice, claim: Claim): boolean {
  const { text, place } = notice;
  const kind = kindOf(claim.errand);
  if (place < claim.after) return false;
  if (isDoubtNotice(text)) return mayBeLostInSending(claim, notice.life);
  if (text.startsWith("The workflow")) return kind === "workflow";

  const isItsRun = isOfTurn(text)
    ? !termsOf(kind).words && claim.slot.from <= place && place <= claim.slot.to
    : (kind === "spawn" || kind === "runaway") && claim.lacks === "its end";
  return isItsRun && metCause(notice, claim);
}

function metCause({ text, life }: Notice, claim: Claim): boolean {
  const calls = claim.calls.filter((call) => call.life <= life);
  const kills = life - claim.life;
  if (reasonIn(text) === "set aside") return kills >= KILLS_TO_SET_ASIDE;
  if (reasonIn(text) === "budget") return mayBeOverBudget(calls, kills);
  if (!text.includes("no model could answer")) return false;
  const own = calls.filter(({ task }) => task === undefined);
  // On a busy machine the stand-in can time out without meaning to.
  return lastRetries(own).some(({ isFailed }) => isFailed || text.includes("timed out"));
}

/** The stand-ins' faults alone lose no message: that takes a kill, after there was something to send. */
function mayBeLostInSending(claim: Claim, noticeLife: number): boolean {
  const kind = kindOf(claim.errand);
  const calls = claim.calls.filter(({ life }) => life < noticeLife);
  const kills = noticeLife - claim.life;
  if (kind === "stop") return kills > 0;
  // A round outlasts many kills and failed calls, and most doubts in its chat are about the mirror.
  if (kind === "round") return calls.some(({ isAnswer }) => isAnswer);
  // The gateway words a workflow's end itself.
  const isWorded = ({ isLast, isAnswer }: ModelCall) =>
    kind === "workflow" || claim.lacks === "its turn's reply" ? isLast : isAnswer;
  return (
    calls.some(isWorded) ||
    lastRetries(calls).some(({ isFailed }) => isFailed) ||
    (kind === "spend" && kills > 0 && mayBeOverBudget(calls, kills - 1)) ||
    kills > KILLS_TO_SET_ASIDE
  );
}

/** A kill can spend a step that the model never saw. */
function mayBeOverBudget(calls: ModelCall[], kills: number): boolean {
  return new Set(calls.map(stepOf)).size + kills >= STEP_BUDGET;
}

/** The last try of each step that had several. */
function lastRetries(calls: ModelCall[]): ModelCall[] {
  const steps = calls.map(stepOf);
  return calls.filter(
    (call, index) => steps.indexOf(stepOf(call)) < index && steps.lastIndexOf(stepOf(call)) === index,
  );
}

function stepOf({ task, life, position }: ModelCall): string {
  return `${task} ${life} ${position}`;
}
