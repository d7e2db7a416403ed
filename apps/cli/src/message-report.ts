// What became of messages, received and sent, for a person to read.
import { clip, type DeliveryStatus, type MethodResult, type RunStatus } from "@switchyard/protocol";
import { section } from "./help.ts";
import { commandLine } from "./invocation.ts";
import { ago, oneLine } from "./output.ts";

type Received = MethodResult<"messages.list">[number];
type Undelivered = MethodResult<"deliveries.list">[number];

const MAX_EXCERPT_CHARS = 100;

const RUN_STATES: Record<RunStatus, string> = {
  queued: "waits for its turn",
  running: "is running",
  waiting: "waits for other work",
  succeeded: "finished",
  failed: "failed",
  cancelled: "was cancelled",
};

const DELIVERY_STATES: Record<DeliveryStatus, string> = {
  pending: "waits to be sent",
  sending: "is being sent",
  sent: "was sent",
  failed: "could not be sent",
  in_doubt: "may not have arrived",
  dismissed: "was dismissed",
};

/** Takes the gateway's order, and puts the newest last, next to the prompt. */
export function receivedReport(newestFirst: Received[], now: number): string {
  return newestFirst
    .toReversed()
    .map((message) => receivedEntry(message, now))
    .join("\n\n");
}

export function undeliveredReport(newestFirst: Undelivered[], now: number): string {
  return newestFirst
    .toReversed()
    .map((delivery) => undeliveredEntry(delivery, now))
    .join("\n\n");
}

export function nothingReceived(isFiltered: boolean): string {
  const finding = isFiltered
    ? "No message of the last three days matches. Words are sought only in a message's beginning, so try without filters."
    : "No message has arrived in the last three days.";
  const causes = section("A message that is not listed never reached the gateway", [
    `Is its account receiving? See: ${commandLine("status")}`,
    "Telegram: privacy mode hides most of a group's talk. Turn it off with @BotFather's /setprivacy, and add the bot again.",
    "Slack: the app hears only the channels that it is in. Type /invite and its name there.",
    "Discord: the bot needs the Message Content intent, set in the Developer Portal, and the right to view the channel.",
  ]);
  return `${finding}\n${causes}`;
}

function receivedEntry(message: Received, now: number): string {
  const { channel, accountId, chatId, senderId, senderName, setting, run } = message;
  const place = `${channel}/${accountId}, chat ${chatId}`;
  return entry(`${ago(message.receivedAt, now)}, from ${senderName} (${senderId}) on ${place}`, [
    quoted(message.excerpt),
    `Outcome: ${message.fate}`,
    ...(setting ? [`Decided by: ${setting}`] : []),
    ...(run ? [withCause(`Run ${run.id} of the agent ${run.agentId} ${RUN_STATES[run.status]}`, run.error)] : []),
    ...message.deliveries.flatMap(deliveryLines),
  ]);
}

function undeliveredEntry(delivery: Undelivered, now: number): string {
  const { channel, accountId, chatId, threadId } = delivery.address;
  const place = `${channel}/${accountId}, chat ${chatId}${threadId ? `, thread ${threadId}` : ""}`;
  return entry(`${ago(delivery.createdAt, now)}, to ${place}`, [quoted(delivery.text), ...deliveryLines(delivery)]);
}

function deliveryLines({ id, status, error }: Received["deliveries"][number]): string[] {
  const state = withCause(`Delivery ${id} ${DELIVERY_STATES[status]}`, status === "sent" ? null : error);
  if (status !== "failed" && status !== "in_doubt") return [state];
  return [state, `To send it again: ${commandLine("deliveries", "retry", String(id))}`];
}

function entry(heading: string, lines: string[]): string {
  return [heading, ...lines].map(oneLine).join("\n  ");
}

function quoted(text: string): string {
  const words = oneLine(text);
  return words ? `"${clip(words, MAX_EXCERPT_CHARS)}"` : "(no text)";
}

function withCause(state: string, error: string | null): string {
  return error ? `${state}: ${error}` : state;
}
