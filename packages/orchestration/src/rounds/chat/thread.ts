// A thread holds one round at a time, whichever of our bots a message reaches there.
import type { Speaker } from "@switchyard/runtime";
import { conversationKey, type Origin, type Round, type Tables, type Transaction } from "@switchyard/store";
import { isSamePerson } from "../../audiences.ts";

const SCOPE = "round-threads";

type Where = Pick<Origin, "address" | "places">;

/** The latest, which may be closed. */
export async function roundIn(tables: Tables, where: Where): Promise<Round | undefined> {
  const id = await tables.marks.get(SCOPE, keyOf(where));
  return id === undefined ? undefined : tables.rounds.find(Number(id));
}

export function giveThreadTo(tx: Transaction, { id, origin }: Round): Promise<void> {
  return tx.marks.set(SCOPE, { [keyOf(origin)]: String(id) });
}

export function isOpen(round: Round | undefined): boolean {
  return round !== undefined && round.state.phase !== "closed";
}

/** Its agents work with the starter's rights, so nobody with fewer may direct them. */
export function maySteer({ origin, isOwner }: Speaker, round: Round): boolean {
  return isOwner || isSamePerson(origin, round.origin);
}

/** Bots share a group, but each has a direct chat of its own. */
function keyOf({ address, places }: Where): string {
  return conversationKey(places.length > 0 ? { ...address, accountId: "" } : address);
}
