// From a run to the card that it works on.
import type { Attempt, Card, Run, Tables } from "@switchyard/store";

/** A run that triages a card answers to a schema, and one that works on it reports with a tool. */
export function isWorker({ kind, terms }: Pick<Run, "kind" | "terms">): boolean {
  return kind === "card" && !terms.outputSchema;
}

/** The card that a run's tree is work for, whether or not it still holds it. */
export async function cardOf(tables: Tables, { origin: { source } }: Run): Promise<Card | undefined> {
  return source?.kind === "card" ? tables.cards.find(Number(source.id)) : undefined;
}

/** The card and attempt of a run, while it holds them. */
export async function heldBy(tables: Tables, run: Run): Promise<{ card: Card; attempt: Attempt } | undefined> {
  const card = await cardOf(tables, run);
  const attempt = card?.attemptId ? await tables.cardRecords.attempt(card.attemptId) : undefined;
  return card && attempt?.runId === run.id ? { card, attempt } : undefined;
}
