// What the ways to control a run have in common. Each refuses before it changes anything.
import type { Config } from "@switchyard/config";
import { type Address, RequestError, type Sender } from "@switchyard/protocol";
import type { Run, Transaction } from "@switchyard/store";
import { labelOf } from "../runs/framing.ts";
import { RUN_TRAITS } from "../runs/kinds.ts";

/** A person's hand on a run, within one transaction. */
export interface Hand {
  tx: Transaction;
  config: Config;
  sender: Sender;
  /** Where they are. */
  address: Address;
}

export interface Outcome {
  id: string;
  message: string;
}

export function conflict(message: string): RequestError {
  return new RequestError("conflict", message);
}

/** `done` is such as "steered". */
export function refuseUndirected({ kind, label, endedAt }: Run, done: string): void {
  const what = RUN_TRAITS[kind].undirected;
  const remedy = endedAt === null ? "It can be stopped." : "Ask for it again.";
  if (what) throw conflict(`"${label}" is ${what}, so it cannot be ${done}. ${remedy}`);
}

/** The run as it stands, held until the transaction ends. */
export async function lockLive(tx: Transaction, id: string, done: string): Promise<Run> {
  const run = await tx.runs.lock(id);
  if (run.endedAt !== null) throw conflict(`"${run.label}" has already ended.`);
  refuseUndirected(run, done);
  return run;
}

export function beganBy({ origin }: Run, { sender, address }: Pick<Hand, "sender" | "address">): boolean {
  return origin.address.channel === address.channel && origin.sender.id === sender.id;
}

/** For the header of an input. */
export function introduce(hand: Hand, run: Run): string {
  return `"${labelOf(hand.sender.name)}", who ${beganBy(run, hand) ? "began" : "oversees"} this work`;
}
