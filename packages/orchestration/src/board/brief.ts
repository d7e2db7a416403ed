// What a worker is told of its card.
import { clip } from "@switchyard/protocol";
import type { Card, Tables } from "@switchyard/store";
import { cardNamed } from "./desk.ts";

const BODY_CHARS = 8000;
const HAND_OFF_CHARS = 4000;
const NOTE_CHARS = 1000;
/** With very many parents, each gets less. */
const ALL_HAND_OFFS_CHARS = 60_000;
const ATTEMPTS = 10;
const COMMENTS = 30;

export async function briefOf(tables: Tables, card: Card): Promise<string> {
  const attempts = (await tables.cardRecords.attempts(card.id, ATTEMPTS + 1)).filter(({ outcome }) => outcome !== null);
  const comments = await tables.cardRecords.entries(card.id, { kind: "comment", limit: COMMENTS });
  const sections = {
    "Skills to read first": card.skills,
    "Handed over by the cards that this one waited for": await handOffs(tables, card),
    "Earlier attempts": attempts.slice(-ATTEMPTS).map(({ worker, purpose, outcome, error, summary }) => {
      const words = [error, summary].filter(Boolean).join(" ");
      return `${worker} (${purpose}), ${outcome}: ${clip(words, NOTE_CHARS)}`;
    }),
    Comments: comments.map(({ by, text }) => `${by}: ${shortened(text, NOTE_CHARS * 2)}`),
  };
  const lists = Object.entries(sections).flatMap(([heading, items]) =>
    items.length > 0 ? [`## ${heading}`, ...items.map((item) => `- ${item}`)].join("\n") : [],
  );
  return [`# ${card.title}`, shortened(card.body, BODY_CHARS), ...lists].filter(Boolean).join("\n\n");
}

async function handOffs(tables: Tables, card: Card): Promise<string[]> {
  const links = (await tables.cards.parentsOf([card.id])).filter(({ completedAt }) => completedAt !== null);
  const share = Math.min(HAND_OFF_CHARS, Math.floor(ALL_HAND_OFFS_CHARS / links.length));
  const lines: string[] = [];
  for (const { id } of links) {
    const { title, assignee, summary, metadata } = await cardNamed(tables, id);
    const files = (await tables.cardRecords.artifacts(id)).map(({ name }) => inputPath(id, name));
    const parts = [
      `Card ${id}, "${title}", by ${assignee ?? "hand"}: ${shortened(summary ?? "", share)}`,
      metadata && `Metadata: ${shortened(JSON.stringify(metadata), share)}`,
      files.length > 0 && `Files: ${files.join(", ")}`,
    ];
    lines.push(parts.filter(Boolean).join("\n  "));
  }
  return lines;
}

/** Where a worker finds a parent's artifact, within its folder. */
export function inputPath(parentId: number, name: string): string {
  return `inputs/${parentId}/${name}`;
}

function shortened(text: string, maxChars: number): string {
  return text.length <= maxChars ? text : `${clip(text, maxChars)} (kanban_show has the rest)`;
}
