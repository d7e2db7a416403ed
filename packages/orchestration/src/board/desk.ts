// What every change to the board works with, and the two steps that all of them share.
import type { AgentConfig, Config } from "@switchyard/config";
import { CARD_MOVES, type CardMove, type CardStatus, type MoveName, RequestError } from "@switchyard/protocol";
import type { Services } from "@switchyard/runtime";
import type { Allowance, Card, Tables, Transaction } from "@switchyard/store";

export const GATEWAY = "gateway";

export interface Desk {
  tx: Transaction;
  config: Config;
  now: number;
  /** Who makes the change: `agent:<id>`, `channel:senderId`, `operator` or the gateway itself. */
  by: string;
  redact: Services["redact"];
}

export function openDesk({ config, store, redact }: Services, tx: Transaction, by: string): Desk {
  return { tx, config: config(), now: store.now(), by, redact };
}

export async function cardNamed(tables: Tables, id: number): Promise<Card> {
  const card = await tables.cards.find(id);
  if (card) return card;
  throw noSuchCard(id);
}

export function noSuchCard(id: number): RequestError {
  return new RequestError("not_found", `There is no card ${id}. The board's list shows those that there are.`);
}

/** Stores a card as it now stands, with a line of history and an event. */
export async function record(desk: Desk, card: Card, kind: string, text = ""): Promise<Card> {
  const saved = { ...card, updatedAt: desk.now };
  const { id: cardId, board, status } = saved;
  await desk.tx.cards.save(saved);
  await desk.tx.cardRecords.addEntry({ cardId, kind, by: desk.by, text: desk.redact(text) });
  await desk.tx.events.append({ event: "card.changed", payload: { cardId, board, status, change: kind } });
  return saved;
}

/** Throws unless the table has this move from where the card stands. */
export function requireMove({ id, status }: Card, name: MoveName): void {
  const { from }: CardMove = CARD_MOVES[name];
  if (from.includes(status)) return;
  throw new RequestError("conflict", `Card ${id} is ${status}, and "${name}" needs one that is ${from.join(" or ")}.`);
}

/** The only way in which a card's status changes. */
export async function move(desk: Desk, card: Card, name: MoveName, text?: string): Promise<Card> {
  requireMove(card, name);
  const [first, ifParentsOpen]: readonly [CardStatus, CardStatus?] = CARD_MOVES[name].to;
  const status = ifParentsOpen && (await desk.tx.cards.hasOpenParents(card.id)) ? ifParentsOpen : first;
  return record(desk, { ...card, status }, name, text);
}

/** The budget that work on a card draws on. */
export function projectOf(card: Card, agent: AgentConfig): Allowance {
  return card.project ?? { kind: "project", scope: ownScope(card), limit: agent.budget.project };
}

export function ownScope({ id }: Card): string {
  return `card:${id}`;
}
