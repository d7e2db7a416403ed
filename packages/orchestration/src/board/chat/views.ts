// Cards as a chat shows them.
import { CARD_STATUSES, type CardSummary, clip, whyCardWaits } from "@switchyard/protocol";
import type { Card } from "@switchyard/store";
import { summariesOf, summaryOf } from "../reports.ts";
import { visibleCards } from "../sight.ts";
import type { Chat } from "./chat.ts";
import { misuse, wordsOf } from "./typing.ts";

const MAX_LISTED = 20;
const MAX_COUNTED = 1000;
const MAX_COMMENTS = 5;
const LINE_CHARS = 120;
const TEXT_CHARS = 1200;

const inUtc = (at: number): string => `${new Date(at).toISOString().slice(0, 16).replace("T", " ")} UTC`;

export async function standing({ tx, now }: Chat, card: Card): Promise<string> {
  return lineOf(await summaryOf(tx, card), now);
}

export async function list({ tx, origin, now }: Chat, typed: string): Promise<string> {
  const words = wordsOf(typed.toLowerCase());
  const status = CARD_STATUSES.find((name) => words.includes(name));
  const assignee = words.find((word) => word.startsWith("@"))?.slice(1);
  if (words.some((word) => word !== status && word !== `@${assignee}`)) {
    throw misuse(`/kanban list takes an @agent and one of: ${CARD_STATUSES.join(", ")}.`);
  }
  const cards = await summariesOf(tx, await visibleCards(tx, origin, { status, assignee, limit: MAX_LISTED + 1 }));
  if (cards.length === 0) return typed ? "No card matches." : "There are no cards. Make one: /kanban create <title>";
  const lines = cards.slice(0, MAX_LISTED).map((card) => lineOf(card, now));
  if (cards.length > MAX_LISTED)
    lines.push(`These are the newest ${MAX_LISTED}. Add a status or an @agent for others.`);
  return lines.join("\n");
}

export async function show(chat: Chat, card: Card): Promise<string> {
  const { cardRecords } = chat.tx;
  const comments = await cardRecords.entries(card.id, { kind: "comment", limit: MAX_COMMENTS });
  const files = await cardRecords.artifacts(card.id);
  const parts = [
    await standing(chat, card),
    clip(card.body, TEXT_CHARS),
    card.reason && card.reason.length > LINE_CHARS && clip(card.reason, TEXT_CHARS),
    card.summary && `Result: ${card.summary}`,
    files.length > 0 && `Files: ${files.map(({ name }) => name).join(", ")}`,
    comments.map(({ by, text }) => `${by}: ${clip(text, TEXT_CHARS)}`).join("\n"),
  ];
  return parts.filter(Boolean).join("\n\n");
}

export async function stats({ tx, origin }: Chat): Promise<string> {
  const rows = origin.audience.isOwner
    ? await tx.cards.stats()
    : (await visibleCards(tx, origin, { limit: MAX_COUNTED })).map(({ status }) => ({ status, count: 1 }));
  const totals = CARD_STATUSES.filter((status) => status !== "archived").map((status) => {
    const total = rows.filter((row) => row.status === status).reduce((sum, row) => sum + row.count, 0);
    return `${status}: ${total}`;
  });
  const isCutShort = !origin.audience.isOwner && rows.length === MAX_COUNTED;
  return [...totals, ...(isCutShort ? [`That is of the newest ${MAX_COUNTED} cards.`] : [])].join("\n");
}

function lineOf(card: CardSummary, now: number): string {
  const why = clip(whyCardWaits(card, now, inUtc).replace(/\s+/g, " "), LINE_CHARS);
  const state = `${card.status}, ${card.assignee ?? "unassigned"}`;
  return `#${card.id} ${clip(card.title, LINE_CHARS)} (${state})${why ? `: ${why}` : ""}`;
}
