// Two bots that answer each other would never stop, so they get a few turns between one person's message and the next.
import type { Address } from "@switchyard/protocol";
import { conversationKey, type Transaction } from "@switchyard/store";

const SCOPE = "bot-turns";
const MAX_BOT_TURNS = 5;

/** Returns why the bot gets no turn, once it has had its share. */
export async function countBotTurn(tx: Transaction, address: Address): Promise<string | undefined> {
  const key = conversationKey(address);
  const turns = Number((await tx.marks.get(SCOPE, key)) ?? 0);
  if (turns >= MAX_BOT_TURNS)
    return `bots have had ${turns} turns in a row here, and get no more until a person speaks`;
  await tx.marks.set(SCOPE, { [key]: String(turns + 1) });
  return undefined;
}

export function notePersonSpoke(tx: Transaction, address: Address): Promise<void> {
  return tx.marks.set(SCOPE, { [conversationKey(address)]: null });
}
