// Whether a model call fits its budgets. Pure.
import type { Price } from "@switchyard/protocol";
import { type Account, type Limit, limitOf, roomOf } from "./allowances.ts";

/** No useful reply is shorter. */
const LEAST_OUTPUT = 64;
/** A reply is held to less than this only by the budget itself, and never for the sake of other calls or a fallback. */
const AMPLE_OUTPUT = 8192;
const SHARES = 8;
const MILLION = 1_000_000;

export interface Candidate {
  price: Price | undefined;
  maxTokens: number;
}

export type Plan<Model extends Candidate> =
  | ({ kind: "exhausted" } & Limit)
  /** It fits unless the calls under way spend all that they may, so it waits for them. */
  | { kind: "crowded" }
  | {
      kind: "granted";
      /** Without the fallbacks that cannot be afforded. */
      models: Model[];
      maxTokens: number;
      /** Present when `maxTokens` is less than one of the models could write. */
      cappedBy: Limit | undefined;
      isShare: boolean;
      heldTokens: number;
      heldUsd: number;
    };

interface Room extends Limit {
  /** How long a reply this limit can pay for, and how long if the calls under way spend their most. */
  output: number;
  freeOutput: number;
}

export function planCall<Model extends Candidate>(
  accounts: readonly Account[],
  inputTokens: number,
  [primary, ...fallbacks]: readonly [Model, ...Model[]],
  takesAll = false,
): Plan<Model> {
  const roomsOf = (model: Model): Room[] =>
    accounts
      .flatMap((account) => roomsIn(account, inputTokens, model.price))
      .map(takesAll ? (room) => room : fairShareOf);
  const reached = [
    ...accounts.flatMap(countedOut),
    ...roomsOf(primary).filter(({ output }) => output < Math.min(LEAST_OUTPUT, primary.maxTokens)),
  ];
  // A project asks for more, which is of no use while another budget is spent too.
  const limit = reached.find(({ account }) => account.kind !== "project") ?? reached[0];
  if (limit) return { kind: "exhausted", account: limit.account, measure: limit.measure };

  const affordedBy = (model: Model): number => Math.min(model.maxTokens, ...roomsOf(model).map(({ output }) => output));
  const ample = Math.min(affordedBy(primary), AMPLE_OUTPUT);
  const models = [primary, ...fallbacks.filter((model) => affordedBy(model) >= Math.min(ample, model.maxTokens))];
  const [tightest] = models
    .flatMap((model) => roomsOf(model).filter(({ freeOutput }) => freeOutput < model.maxTokens))
    .sort((a, b) => a.freeOutput - b.freeOutput);
  if (tightest && tightest.freeOutput < Math.min(tightest.output, AMPLE_OUTPUT)) return { kind: "crowded" };
  if (accounts.some((account) => isCrowdedByExample(account, primary))) return { kind: "crowded" };

  const maxTokens = tightest?.freeOutput ?? Math.max(...models.map((model) => model.maxTokens));
  const costOf = ({ price, maxTokens: own }: Model): number =>
    price ? (inputTokens * price.input + Math.min(maxTokens, own) * price.output) / MILLION : 0;
  const examples = accounts.filter(limitsAmounts).map(({ ledger }) => ledger);
  return {
    kind: "granted",
    models,
    maxTokens,
    cappedBy: tightest && { account: tightest.account, measure: tightest.measure },
    isShare: tightest !== undefined && tightest.output > 2 * maxTokens,
    heldTokens: Math.max(inputTokens + maxTokens, ...examples.map(({ lastTokens }) => lastTokens)),
    heldUsd: Math.max(...models.map(costOf), ...examples.map(({ lastUsd }) => lastUsd)),
  };
}

/** A model may write far more than a reply ever needs, and a few such holds would keep every other call waiting. */
function fairShareOf(room: Room): Room {
  const share = Math.max(AMPLE_OUTPUT, Math.floor(room.freeOutput / SHARES));
  return { ...room, freeOutput: Math.min(room.freeOutput, share) };
}

function countedOut(account: Account): Limit[] {
  const measures = (["steps", "seconds"] as const).filter((measure) => roomOf(account, measure) <= 0);
  return measures.map((measure) => ({ account, measure }));
}

function limitsAmounts(account: Account): boolean {
  return Number.isFinite(limitOf(account, "tokens")) || Number.isFinite(limitOf(account, "usd"));
}

function roomsIn(account: Account, inputTokens: number, price: Price | undefined): Room[] {
  const { holds, heldTokens, heldUsd } = account.ledger;
  const room = (measure: Limit["measure"], held: number, outputFor: (amount: number) => number): Room => {
    const amount = roomOf(account, measure);
    const free = amount - (holds > 0 ? held : 0);
    return { account, measure, output: Math.floor(outputFor(amount)), freeOutput: Math.floor(outputFor(free)) };
  };
  const inTokens = (amount: number): number => amount - inputTokens;
  return [
    room("tokens", heldTokens, inTokens),
    price
      ? room("usd", heldUsd, (usd) => outputFor(usd, inputTokens, price))
      : room("unpricedTokens", heldTokens, inTokens),
  ];
}

function outputFor(usd: number, inputTokens: number, price: Price): number {
  if (price.input === 0 && price.output === 0) return Number.POSITIVE_INFINITY;
  const left = usd * MILLION - inputTokens * price.input;
  return left <= 0 ? 0 : left / price.output;
}

/** A provider may count far more than we estimate, so the next call is also taken to cost what the last one did. */
function isCrowdedByExample(account: Account, { price }: Candidate): boolean {
  const { holds, heldTokens, heldUsd, lastTokens, lastUsd } = account.ledger;
  if (holds === 0) return false;
  const tokens = Math.min(roomOf(account, "tokens"), roomOf(account, price ? "tokens" : "unpricedTokens"));
  return heldTokens + lastTokens > tokens || (lastUsd > 0 && heldUsd + lastUsd > roomOf(account, "usd"));
}
