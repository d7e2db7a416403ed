// A round as people read it in a chat. All of it is sent as plain text.
import { clip, plural, type RoundDetail, type RoundMessage } from "@switchyard/protocol";
import { labelOf } from "@switchyard/runtime";

/** For a digest's texts together, so that it is a message or two on any platform. */
const DIGEST_CHARS = 2400;
const MAX_LISTED = 20;

export function wordMessage(roundId: number, message: RoundMessage): string {
  return `Round ${roundId} · ${headingOf(message)}\n${message.text}`.trimEnd();
}

/** `latest` are the last of `count` messages. */
export function wordDigest(roundId: number, count: number, latest: readonly RoundMessage[]): string {
  const share = Math.floor(DIGEST_CHARS / latest.length);
  // On one line each, so that no text can pass for another agent's entry.
  const lines = latest.map((each) => `${headingOf(each)} ${clip(each.text.replace(/\s+/g, " "), share)}`.trimEnd());
  const which = count > latest.length ? `, of which these are the last ${latest.length}` : "";
  return [`Round ${roundId} · digest of ${count} messages${which}`, ...lines].join("\n");
}

export function wordStatus(round: RoundDetail): string {
  const { id, topic, phase, ending, participants, messageCount, openQuestions, secondsLeft } = round;
  const title = `Round ${id}, "${labelOf(topic)}", is ${phase}`;
  if (ending) return `${title} (${ending.outcome.replace("_", " ")}) after ${plural(messageCount, "message")}.`;
  const lines = participants.map(({ name, role, owes, excusedFor }) => {
    const duty = owes.length > 0 ? `owes ${owes.join(", ")}` : "owes nothing";
    return `${name} (${role}) ${excusedFor === undefined ? duty : "is excused"}`;
  });
  return [
    `${title}.`,
    `Messages: ${messageCount}. Open questions: ${openQuestions.length}. Minutes left: ${Math.ceil(secondsLeft / 60)}.`,
    ...lines.slice(0, MAX_LISTED),
    ...(lines.length > MAX_LISTED ? [`And ${lines.length - MAX_LISTED} more.`] : []),
  ].join("\n");
}

function headingOf(message: RoundMessage): string {
  return `${message.id} · ${message.from} ${deedOf(message)}`;
}

function deedOf({ type, to, replyTo }: RoundMessage): string {
  const deeds: Partial<Record<RoundMessage["type"], string>> = {
    ROUND_START: "sets the topic",
    ROUND_ACK: "is ready",
    EXECUTION_OPEN: "opens the discussion",
    question: `asks ${to}`,
    answer: `answers ${to} (${replyTo})`,
    final_view: "gives its view",
    final_summary: "sums up",
  };
  return `${deeds[type] ?? `says to ${to}`}:`;
}
