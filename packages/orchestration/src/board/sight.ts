// Which cards someone may see and change. A hidden card and a missing one get the same words.
import { type Audience, RequestError } from "@switchyard/protocol";
import { personKey } from "@switchyard/runtime";
import type { Card, CardFilter, Origin, Tables } from "@switchyard/store";
import { noSuchCard } from "./desk.ts";

export interface Viewer {
  audience: Audience;
  /** Of the card that it works on, if that has one. It then sees no card outside that tenant. */
  tenant?: string | null;
}

export function maySee({ audience, tenant }: Viewer, card: Card): boolean {
  const { kind, id } = card.origin.audience;
  if (tenant && card.tenant !== tenant) return false;
  return audience.isOwner || (audience.kind === kind && audience.id === id);
}

export async function visibleCard(tables: Tables, viewer: Viewer, id: number): Promise<Card> {
  const card = await tables.cards.find(id);
  if (card && maySee(viewer, card)) return card;
  throw noSuchCard(id);
}

/** A card works with its maker's rights, which the rest of a group must not borrow. The card must be visible. */
export function requireChangeable(who: { origin: Origin; isOwner: boolean }, card: Card): Card {
  if (who.isOwner || who.origin.audience.kind === "person" || makerOf(card) === makerOf(who)) return card;
  throw new RequestError("conflict", `Only the person who asked for card ${card.id} can change it, or an owner.`);
}

export function makerOf({ origin }: Pick<Card, "origin">): string {
  return personKey(origin.address, origin.sender);
}

/** Newest first. */
export async function visibleCards(
  tables: Tables,
  { audience, tenant }: Viewer,
  filter: Omit<CardFilter, "audience">,
): Promise<Card[]> {
  if (tenant && filter.tenant && filter.tenant !== tenant) return [];
  return tables.cards.list({
    ...filter,
    tenant: tenant ?? filter.tenant,
    audience: audience.isOwner ? undefined : audience,
  });
}
