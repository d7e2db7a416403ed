// Who gives a command, and what they may do to which card.
import { RequestError } from "@switchyard/protocol";
import { type CommandContext, personKey, type Services } from "@switchyard/runtime";
import type { Card } from "@switchyard/store";
import { assigneeNamed, permittedAssignee } from "../create.ts";
import { type Desk, openDesk } from "../desk.ts";
import { visibleCard } from "../sight.ts";

export interface Chat extends CommandContext {
  desk: Desk;
}

export async function openChat(services: Services, context: CommandContext): Promise<Chat> {
  return { ...context, desk: await openDesk(services, context.tx, makerOf(context)) };
}

export function cardToRead({ tx, origin }: Chat, id: number): Promise<Card> {
  return visibleCard(tx, origin, id);
}

/** A card works with its maker's rights, which the rest of a group must not borrow. */
export async function cardToChange(chat: Chat, id: number): Promise<Card> {
  const card = await cardToRead(chat, id);
  if (chat.isOwner || chat.origin.audience.kind === "person" || makerOf(card) === makerOf(chat)) return card;
  throw new RequestError("conflict", `Only the person who asked for card ${id} can change it, or an owner.`);
}

export function assigneeFor({ config, agent, isOwner }: Chat, name: string): string {
  return isOwner ? assigneeNamed(config, name) : permittedAssignee(config, agent, name);
}

function makerOf({ origin }: Pick<Card, "origin">): string {
  return personKey(origin.address, origin.sender);
}
