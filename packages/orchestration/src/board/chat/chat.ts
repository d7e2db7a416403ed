// Who gives a command, and what they may do to which card.
import { type CommandContext, personKey, type Services } from "@switchyard/runtime";
import type { Card } from "@switchyard/store";
import { assigneeNamed, permittedAssignee } from "../create.ts";
import { type Desk, openDesk } from "../desk.ts";
import { requireChangeable, visibleCard } from "../sight.ts";

export interface Chat extends CommandContext {
  desk: Desk;
}

export function openChat(services: Services, context: CommandContext): Chat {
  const { tx, origin } = context;
  return { ...context, desk: openDesk(services, tx, personKey(origin.address, origin.sender)) };
}

export function cardToRead({ tx, origin }: Chat, id: number): Promise<Card> {
  return visibleCard(tx, origin, id);
}

export async function cardToChange(chat: Chat, id: number): Promise<Card> {
  return requireChangeable(chat, await cardToRead(chat, id));
}

export function assigneeFor({ config, agent, isOwner }: Chat, name: string): string {
  return isOwner ? assigneeNamed(config, name) : permittedAssignee(config, agent, name);
}
