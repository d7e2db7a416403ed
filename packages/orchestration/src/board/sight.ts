// Which cards someone may see and change. A hidden card and a missing one get the same words.
import { type Audience, RequestError } from "@switchyard/protocol";
import type { Card, CardFilter, Origin, Tables } from "@switchyard/store";
import { isSamePerson, visibleTo } from "../audiences.ts";
import { noSuchCard } from "./desk.ts";

export interface Viewer {
  audience: Audience;
  /** Of the card that it works on, if that has one. It then sees no card outside that tenant. */
  tenant?: string | null;
}

export function maySee({ audience, tenant }: Viewer, card: Card): boolean {
  if (tenant && card.tenant !== tenant) return false;
  return visibleTo(audience)(card);
}

export async function visibleCard(tables: Tables, viewer: Viewer, id: number): Promise<Card> {
  const card = await tables.cards.find(id);
  if (card && maySee(viewer, card)) return card;
  throw noSuchCard(id);
}

/** A card works with its maker's rights, which the rest of a group must not borrow. The card must be visible. */
export function requireChangeable(who: { origin: Origin; isOwner: boolean }, card: Card): Card {
  if (who.isOwner || who.origin.audience.kind === "person" || isSamePerson(card.origin, who.origin)) return card;
  throw new RequestError("conflict", `Only the person who asked for card ${card.id} can change it, or an owner.`);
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
