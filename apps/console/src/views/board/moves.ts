// What a drop means, and the calls that carry it out.
import { type CardStatus, type CardSummary, moveByHand } from "@switchyard/protocol";

/** A column of one lane. Without lanes there is no `assignee`; `null` is the lane of nobody. */
export interface Target {
  status: CardStatus;
  assignee?: string | null;
}

type Placed = Pick<CardSummary, "status" | "assignee">;

function reassigns(card: Placed, { assignee }: Target): boolean {
  return assignee !== undefined && assignee !== card.assignee;
}

export function isHome(card: Placed, target: Target): boolean {
  return card.status === target.status && !reassigns(card, target);
}

/** The calls that a drop takes, in order. None means that the card cannot go there. */
export function stepsOf(card: Placed, target: Target): ("assign" | "move")[] {
  const canMove = moveByHand(card.status, target.status) !== undefined;
  if (!reassigns(card, target)) return canMove ? ["move"] : [];
  if (target.status === "done" || target.status === "archived") return [];
  if (target.status === card.status) return ["assign"];
  if (!canMove) return [];
  // The order keeps an agent from starting on a card that is only passing through.
  if (target.status === "blocked") return ["move", "assign"];
  // A new assignee already reclaims a running card.
  return card.status === "running" ? ["assign"] : ["assign", "move"];
}
