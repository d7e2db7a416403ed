// Cards as lists show them.
import type { CardSummary } from "@switchyard/protocol";
import type { Card, Tables } from "@switchyard/store";

export async function summariesOf(tables: Tables, cards: readonly Card[]): Promise<(Card & CardSummary)[]> {
  const links = await tables.cards.parentsOf(cards.map(({ id }) => id));
  return cards.map((card) => {
    const parents = links.filter(({ childId }) => childId === card.id);
    const waitingOn = parents
      .filter(({ completedAt }) => completedAt === null)
      .map(({ id, status }) => ({ id, status }));
    return { ...card, parents: parents.map(({ id }) => id), waitingOn };
  });
}

export async function summaryOf<Given extends Card>(tables: Tables, card: Given): Promise<Given & CardSummary> {
  const [summary] = await summariesOf(tables, [card]);
  return { ...card, parents: summary?.parents ?? [], waitingOn: summary?.waitingOn ?? [] };
}
