// Cards as people read them.
import {
  CARD_STATUSES,
  type CardAttempt,
  type CardEntry,
  type CardSummary,
  clip,
  type MethodResult,
  plural,
  whyCardWaits,
} from "@switchyard/protocol";
import type { JsonOption } from "../flags.ts";
import { ago, duration, oneLine, print, printJson, table, timestamp } from "../output.ts";

const MAX_CELL_CHARS = 70;

export function cardTable(cards: CardSummary[], now: number): string {
  const rows = cards.map((card) => [
    String(card.id),
    card.status,
    card.assignee ?? "-",
    shortened(card.title),
    shortened(whyCardWaits(card, now, timestamp)),
  ]);
  return table([["ID", "STATUS", "ASSIGNEE", "TITLE", "WHY IT WAITS"], ...rows]).join("\n");
}

/** Where a card stands after a change. */
export function reportCard(card: CardSummary, { json }: JsonOption): void {
  if (json) return printJson(card);
  const why = whyCardWaits(card, Date.now(), timestamp);
  const standing = card.status === "todo" || card.status === "triage" ? `in ${card.status}` : card.status;
  print(oneLine(`Card ${card.id} is ${standing}${why ? ` (${why})` : ""}.`));
}

export function cardReport(card: MethodResult<"board.get">, now: number): string {
  const { kind, path } = card.workspace;
  const facts = Object.entries({
    Status: card.status,
    Why: whyCardWaits(card, now, timestamp),
    Assignee: card.assignee ?? "nobody",
    Board: card.board,
    Tenant: card.tenant ?? "",
    Priority: card.priority === 0 ? "" : String(card.priority),
    Workspace: path ? `${kind}:${path}` : kind,
    Parents: card.parents.join(", "),
    Children: card.children.join(", "),
    Artifacts: card.artifacts.map(({ name, bytes }) => `${name} (${plural(bytes, "byte")})`).join(", "),
    Created: `${ago(card.createdAt, now)} by ${card.createdBy}`,
  });
  const comments = card.history.filter((entry) => entry.kind === "comment");
  const sections = Object.entries({
    Body: card.body,
    Summary: card.summary ?? "",
    Metadata: card.metadata ? JSON.stringify(card.metadata) : "",
    Comments: comments.map(({ by, text }) => `${by}: ${oneLine(text)}`).join("\n"),
    Attempts: card.attempts.length > 0 ? attemptTable(card.attempts, now) : "",
  });
  return [
    `Card ${card.id}: ${oneLine(card.title)}`,
    table(facts.filter(([, value]) => value)).join("\n"),
    ...sections.filter(([, text]) => text).map(([heading, text]) => `${heading}:\n${text.replace(/^/gm, "  ")}`),
  ].join("\n\n");
}

export function attemptTable(attempts: CardAttempt[], now: number): string {
  const rows = attempts.map((attempt) => [
    String(attempt.id),
    attempt.purpose === "work" ? attempt.worker : `${attempt.worker} (${attempt.purpose})`,
    attempt.outcome ?? "running",
    duration(((attempt.endedAt ?? now) - attempt.startedAt) / 1000),
    attempt.runId ?? "-",
    shortened(attempt.error ?? attempt.summary ?? attempt.note ?? ""),
  ]);
  return table([["ATTEMPT", "WORKER", "OUTCOME", "TOOK", "RUN", "RESULT"], ...rows]).join("\n");
}

export function historyTable(history: CardEntry[]): string {
  return table(history.map(({ at, by, kind, text }) => [timestamp(at), by, kind, text])).join("\n");
}

/** A row for each board or assignee, and a column for each status. */
export function countTable(counts: MethodResult<"board.stats">, by: "board" | "assignee"): string {
  const names = [...new Set(counts.map((row) => row[by]))];
  const total = (name: string | null, status: string): number =>
    counts.filter((row) => row[by] === name && row.status === status).reduce((sum, row) => sum + row.count, 0);
  const rows = names.map((name) => [name ?? "-", ...CARD_STATUSES.map((status) => String(total(name, status)))]);
  return table([[by, ...CARD_STATUSES].map((heading) => heading.toUpperCase()), ...rows]).join("\n");
}

function shortened(text: string): string {
  return clip(oneLine(text), MAX_CELL_CHARS - 1);
}
