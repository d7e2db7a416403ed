// Rounds as the terminal shows them.
import { clip, plural, type RoundDetail, type RoundEntry, type RoundSummary } from "@switchyard/protocol";
import { ago, duration, oneLine, table } from "../output.ts";

const MAX_CELL_CHARS = 80;

export function roundTable(rounds: readonly RoundSummary[], now: number): string {
  const rows = rounds.map((round) => [
    String(round.id),
    standingOf(round),
    round.lead,
    String(round.members.length),
    String(round.messageCount),
    ago(round.createdAt, now),
    cell(round.topic),
  ]);
  return table([["ID", "PHASE", "LEAD", "MEMBERS", "MESSAGES", "STARTED", "TOPIC"], ...rows]).join("\n");
}

export function roundReport(round: RoundDetail, latest: readonly RoundEntry[]): string {
  const isOpen = round.phase !== "closed";
  const time = isOpen ? `, ${duration(round.secondsLeft)} left` : "";
  const people = round.participants.map(({ name, role, viewId, owes, excusedFor, isSilent, runId }) => [
    name,
    role,
    viewId ?? "",
    owes.join(", "),
    excusedFor === undefined
      ? [isSilent && "silent", runId && `in run ${runId}`].filter(Boolean).join(", ")
      : "excused",
  ]);
  const gate = round.isGateReady
    ? ["The gate is ready."]
    : ["The gate lacks:", ...round.lacks.map((lack) => `  ${lack}`)];
  const parts = [
    [
      `Round ${round.id}: ${oneLine(round.topic)}`,
      `${standingOf(round)}, ${plural(round.messageCount, "message")}${time}`,
    ],
    table([["AGENT", "ROLE", "VIEW", "OWES", "NOW"], ...people]),
    table([["ID", "LATEST ENTRIES", "FROM", "TO", "READ", "TEXT"], ...latest.flatMap(rowsOf)]),
    isOpen ? gate : ["Result:", round.result ?? ""],
  ];
  return parts.map((lines) => lines.join("\n")).join("\n\n");
}

function rowsOf({ event, letters }: RoundEntry): string[][] {
  const row = (what: string, from: string, to: string, text: string): string[][] => [
    ["", what, from, to, "", cell(text)],
  ];
  switch (event.kind) {
    case "message": {
      const { id, type, from, to, text } = event.message;
      const read = letters.filter(({ outcome }) => outcome === "confirmed").length;
      return [[id, type, from, to, letters.length > 0 ? `${read}/${letters.length}` : "", cell(text)]];
    }
    case "refused":
      return row(`refused ${event.type}`, event.from, "", event.reason);
    case "excused":
      return row("excused", event.by, event.name, event.reason);
    case "waived":
      return row(`waived ${event.question.id}`, event.by, event.question.to, event.reason);
    case "written_off":
      return row(`no receipt for ${event.messageId}`, event.by, event.recipient, event.reason);
    case "noticed":
      return row(event.notice, "the gateway", event.to, event.text);
    default:
      return [];
  }
}

function standingOf({ phase, ending }: RoundSummary): string {
  return ending && ending.outcome !== "delivered" ? `${phase} (${ending.outcome.replace("_", " ")})` : phase;
}

function cell(text: string): string {
  return clip(oneLine(text), MAX_CELL_CHARS);
}
