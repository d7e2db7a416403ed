// What a drop means, and the calls that carry it out.
import type { CardStatus, CardSummary, MoveName } from "@switchyard/protocol";

/** A column of one lane. Without lanes there is no `assignee`; `null` is the lane of nobody. */
export interface Target {
  status: CardStatus;
  assignee?: string | null;
}

/** The protocol's `moveByHand` as a table, because importing it would bring zod along. A test holds the two equal. */
export const MOVES: Record<CardStatus, Partial<Record<CardStatus, MoveName>>> = {
  triage: { todo: "specify", done: "complete", archived: "archive" },
  todo: { ready: "promote", done: "complete", archived: "archive" },
  ready: { blocked: "block", done: "complete", archived: "archive" },
  running: { todo: "reclaim", ready: "reclaim", blocked: "block", done: "complete", archived: "archive" },
  blocked: { todo: "unblock", ready: "unblock", done: "complete", archived: "archive" },
  done: { archived: "archive" },
  archived: {},
};

type Placed = Pick<CardSummary, "status" | "assignee">;

function reassigns(card: Placed, { assignee }: Target): boolean {
  return assignee !== undefined && assignee !== card.assignee;
}

export function isHome(card: Placed, target: Target): boolean {
  return card.status === target.status && !reassigns(card, target);
}

/** The calls that a drop takes, in order. None means that the card cannot go there. */
export function stepsOf(card: Placed, target: Target): ("assign" | "move")[] {
  const canMove = MOVES[card.status][target.status] !== undefined;
  if (!reassigns(card, target)) return canMove ? ["move"] : [];
  if (target.status === "done" || target.status === "archived") return [];
  if (target.status === card.status) return ["assign"];
  if (!canMove) return [];
  // The order keeps an agent from starting on a card that is only passing through.
  if (target.status === "blocked") return ["move", "assign"];
  // A new assignee already reclaims a running card.
  return card.status === "running" ? ["assign"] : ["assign", "move"];
}
