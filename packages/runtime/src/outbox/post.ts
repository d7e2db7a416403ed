// Puts a message in the outbox, in the transaction of the change that it tells of.
import { ADMIN_CHANNEL, type Address } from "@switchyard/protocol";
import { chatKey, type Run, type Transaction } from "@switchyard/store";
import { sendPool } from "../pools.ts";

export const DELIVERY_JOB = "delivery";

export async function post(tx: Transaction, address: Address, text: string, runId?: string): Promise<void> {
  const id = await tx.outbox.add({ address, text, status: "pending", runId });
  await tx.jobs.enqueue({
    kind: DELIVERY_JOB,
    subject: String(id),
    lane: `chat:${chatKey(address)}`,
    pool: sendPool(address),
  });
}

/** Writes to the account, chat and thread in which the run's tree began. */
export async function tellChat(tx: Transaction, run: Run, kind: "answer" | "notice", text: string): Promise<void> {
  const { address, sessionKey } = run.origin;
  if (address.channel !== ADMIN_CHANNEL) return post(tx, address, text, run.id);
  // The operator's clients hear the event, and find the row if they were away.
  await tx.outbox.add({ address, text, status: "sent", runId: run.id });
  await tx.events.append({
    event: "chat.message",
    payload: { runId: run.id, rootId: run.rootId, sessionKey, kind, text },
  });
}
