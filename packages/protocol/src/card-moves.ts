// The one table of the ways in which cards move. It has no schema, so the console can use it without zod.
import type { CardStatus } from "./board.ts";

export interface CardMove {
  from: readonly CardStatus[];
  /** Where it lists both `ready` and `todo`, the card's parents decide. */
  to: readonly CardStatus[];
  /** Whether a person can ask for it. */
  byHand: boolean;
}

export const CARD_MOVES = {
  specify: { from: ["triage"], to: ["todo"], byHand: true },
  promote: { from: ["todo"], to: ["ready"], byHand: true },
  link: { from: ["ready"], to: ["todo"], byHand: false },
  claim: { from: ["ready"], to: ["running"], byHand: false },
  complete: { from: ["triage", "todo", "ready", "running", "blocked"], to: ["done"], byHand: true },
  reclaim: { from: ["running"], to: ["ready", "todo"], byHand: true },
  block: { from: ["running", "ready"], to: ["blocked"], byHand: true },
  awaitParents: { from: ["running"], to: ["todo"], byHand: false },
  escalate: { from: ["running"], to: ["triage"], byHand: false },
  unblock: { from: ["blocked"], to: ["ready", "todo"], byHand: true },
  archive: { from: ["triage", "todo", "ready", "running", "blocked", "done"], to: ["archived"], byHand: true },
} as const satisfies Record<string, CardMove>;

export type MoveName = keyof typeof CARD_MOVES;

/** The move that a person means by putting a card in a column, if there is one. */
export function moveByHand(from: CardStatus, to: CardStatus): MoveName | undefined {
  const moves = Object.entries(CARD_MOVES) as [MoveName, CardMove][];
  return moves.find(([, move]) => move.byHand && move.from.includes(from) && move.to.includes(to))?.[0];
}
