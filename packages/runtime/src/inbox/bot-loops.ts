// Two bots that answer each other would never stop, so they get a few turns between one person's message and the next.
import type { Address } from "@switchyard/protocol";
import { conversationKey, type Tables } from "@switchyard/store";

const SCOPE = "bot-turns";
const MAX_BOT_TURNS = 5;
/** Nobody ever speaks in a channel of posts, and an exchange that has paused this long is no loop. */
const QUIET_MS = 60 * 60 * 1000;

type Marks = Pick<Tables["marks"], "get" | "set">;

/** Returns why the bot gets no turn, once it has had its share. */
export async function countBotTurn(marks: Marks, address: Address, now: number): Promise<string | undefined> {
  const key = conversationKey(address);
  const [count = 0, lastAt = 0] = (await marks.get(SCOPE, key))?.split(" ").map(Number) ?? [];
  const turns = now - lastAt < QUIET_MS ? count : 0;
  await marks.set(SCOPE, { [key]: `${turns + 1} ${now}` });
  if (turns < MAX_BOT_TURNS) return undefined;
  return `bots have had ${MAX_BOT_TURNS} turns in a row here, and get no more until a person speaks or an hour is quiet`;
}

export function notePersonSpoke(marks: Marks, address: Address): Promise<void> {
  return marks.set(SCOPE, { [conversationKey(address)]: null });
}
