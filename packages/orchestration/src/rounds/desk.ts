// What all work on rounds shares.
import { RequestError } from "@switchyard/protocol";
import type { Services } from "@switchyard/runtime";
import type { Round, Run, Tables, Transaction } from "@switchyard/store";
import type { Mailbox } from "../mailbox/mailbox.ts";

export const GATEWAY = "the gateway";

export interface RoundDesk {
  services: Services;
  mailbox: Mailbox;
}

/** Its mailbox, its own budget's scope, and the scope of its marks. */
export function spaceOf(id: number): string {
  return `round:${id}`;
}

export function roundIdIn(space: string): number {
  return Number(space.slice(space.indexOf(":") + 1));
}

/** The round in which the run is a participant's own turn. A child is in none. */
export function roundIdOf({ kind, origin: { source } }: Pick<Run, "kind" | "origin">): number | undefined {
  return kind === "seat" && source?.kind === "round" ? Number(source.id) : undefined;
}

export async function roundNamed(tables: Tables, id: number): Promise<Round> {
  return (await tables.rounds.find(id)) ?? missing(id);
}

export async function lockRound(tx: Transaction, id: number): Promise<Round> {
  return (await tx.rounds.lock(id)) ?? missing(id);
}

function missing(id: number): never {
  throw new RequestError("not_found", `There is no round ${id}. "switchyard round list" shows those that there are.`);
}
