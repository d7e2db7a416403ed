// Whether a model call fits its budgets. Pure.
import type { Price } from "@switchyard/protocol";
import { type Account, type Measure, roomOf } from "./allowances.ts";

/** No useful reply is shorter. */
const LEAST_OUTPUT = 64;
/** A reply is held to less than this only by the budget itself, and never by what other calls might spend. */
const AMPLE_OUTPUT = 8192;
const MILLION = 1_000_000;

export interface Candidate {
  price: Price | undefined;
  maxTokens: number;
}

export type Plan<Model extends Candidate> =
  | { kind: "exhausted"; account: Account; measure: Measure }
  /** It fits unless the calls under way spend all that they may, so it waits for them. */
  | { kind: "crowded" }
  /** `models` leaves out the fallbacks that cannot be afforded. */
  | { kind: "granted"; models: Model[]; maxTokens: number; heldTokens: number; heldUsd: number };

interface Room {
  account: Account;
  measure: Measure;
  /** How long a reply this measure can pay for, and how long if the calls under way spend their most. */
  output: number;
  freeOutput: number;
}

export function planCall<Model extends Candidate>(
  accounts: readonly Account[],
  inputTokens: number,
  [primary, ...fallbacks]: readonly [Model, ...Model[]],
): Plan<Model> {
  for (const account of accounts) {
    const measure = (["steps", "seconds"] as const).find((counted) => roomOf(account, counted) <= 0);
    if (measure) return { kind: "exhausted", account, measure };
  }
  const roomsOf = (model: Model): Room[] => accounts.flatMap((account) => roomsIn(account, inputTokens, model.price));
  const shortOf = (model: Model): Room | undefined =>
    roomsOf(model).find(({ output }) => output < Math.min(LEAST_OUTPUT, model.maxTokens));
  const short = shortOf(primary);
  if (short) return { kind: "exhausted", account: short.account, measure: short.measure };

  const models = [primary, ...fallbacks.filter((model) => !shortOf(model))];
  const rooms = models.flatMap(roomsOf);
  const wanted = Math.min(Math.max(...models.map((model) => model.maxTokens)), ...rooms.map((room) => room.output));
  const maxTokens = Math.floor(Math.min(wanted, ...rooms.map((room) => room.freeOutput)));
  if (maxTokens < Math.floor(Math.min(wanted, AMPLE_OUTPUT)) || accounts.some(isCrowdedByExample))
    return { kind: "crowded" };

  const costs = models.map(({ price }) =>
    price ? (inputTokens * price.input + maxTokens * price.output) / MILLION : 0,
  );
  return {
    kind: "granted",
    models,
    maxTokens,
    heldTokens: Math.max(inputTokens + maxTokens, ...accounts.map(({ ledger }) => ledger.lastTokens)),
    heldUsd: Math.max(...costs, ...accounts.map(({ ledger }) => ledger.lastUsd)),
  };
}

function roomsIn(account: Account, inputTokens: number, price: Price | undefined): Room[] {
  const { holds, heldTokens, heldUsd } = account.ledger;
  const room = (measure: Measure, held: number, outputFor: (amount: number) => number): Room => {
    const amount = roomOf(account, measure);
    return { account, measure, output: outputFor(amount), freeOutput: outputFor(amount - (holds > 0 ? held : 0)) };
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
function isCrowdedByExample(account: Account): boolean {
  const { holds, heldTokens, heldUsd, lastTokens, lastUsd } = account.ledger;
  if (holds === 0) return false;
  return (
    heldTokens + lastTokens > roomOf(account, "tokens") || (lastUsd > 0 && heldUsd + lastUsd > roomOf(account, "usd"))
  );
}
