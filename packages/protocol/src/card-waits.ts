// Why a card is not being worked on, in the words that the command line and the chat share.
import type { CardSummary } from "./board.ts";

const MAX_NAMED_PARENTS = 5;

/** Empty for a card that waits for nothing. `showTime` writes a time for the reader. */
export function whyCardWaits(card: CardSummary, now: number, showTime: (at: number) => string): string {
  const { status, reason, assignee, scheduledAt, waitingOn } = card;
  if (status === "blocked") return reason ?? "";
  if (status === "triage") return reason ?? "waits to be specified or decomposed";
  if (status !== "todo" && status !== "ready") return "";
  if (waitingOn.length > 0) return waitForParents(waitingOn);
  if (assignee === null) return "has no assignee";
  if (scheduledAt !== null && scheduledAt > now) return `starts at ${showTime(scheduledAt)}`;
  return reason === null ? `waits for its turn with ${assignee}` : `will be tried again: ${reason}`;
}

function waitForParents(parents: CardSummary["waitingOn"]): string {
  const abandoned = parents.find(({ status }) => status === "archived");
  if (abandoned) return `waits for #${abandoned.id}, which was archived unfinished: unlink it`;
  const named = parents.slice(0, MAX_NAMED_PARENTS).map(({ id }) => `#${id}`);
  const others = parents.length - named.length;
  return `waits for ${named.join(", ")}${others > 0 ? ` and ${others} more` : ""}`;
}
