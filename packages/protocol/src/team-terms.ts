// Apart from the schemas of teams, so that the console can use it without loading them.
import type { TeamDetail } from "./team.ts";

export const TEAM_LEAD = "lead";
export const MAX_TEAM_TEXT_CHARS = 20_000;

type Letter = TeamDetail["messages"][number]["letters"][number];

/** How far a message has got on its way to one recipient. */
export function receiptInWords({ outcome, attempts }: Letter): string {
  if (outcome) return { confirmed: "read", escalated: "overdue", abandoned: "never read" }[outcome];
  return attempts.every(({ state }) => state === "registered") ? "sent" : "in the inbox";
}
