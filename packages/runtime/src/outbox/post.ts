// Puts a message in the outbox, in the transaction of the change that it tells of.
import { ADMIN_CHANNEL, type Address, type FileContent, RequestError } from "@switchyard/protocol";
import { chatKey, type Delivery, type NewDelivery, type Run, type Transaction } from "@switchyard/store";
import { sendPool } from "../pools.ts";
import { revived } from "./verdict.ts";

export const DELIVERY_JOB = "delivery";

/** A `file` is told only to the operator, who can open its path. */
const FORMATS = { answer: "markdown", notice: "plain", file: "file" } as const;

/** Returns the delivery's id. */
export async function post(tx: Transaction, message: NewDelivery): Promise<number> {
  const id = await tx.outbox.add(message, "pending");
  await queueDelivery(tx, id, message.address);
  return id;
}

/** The gateway's own words, which may quote anyone's and so carry no markup. */
export async function postNotice(tx: Transaction, address: Address, text: string): Promise<void> {
  await post(tx, { address, text, format: "plain" });
}

export async function postFile(tx: Transaction, address: Address, file: FileContent, runId?: string): Promise<void> {
  await tx.outbox.attachFile(await post(tx, { address, text: file.name, format: "file", runId }), file);
}

/** Writes to the account, chat and thread in which the run's tree began, over the preview `replacesId` if there is one. */
export async function tellChat(
  tx: Transaction,
  run: Run,
  kind: keyof typeof FORMATS,
  text: string,
  replacesId?: number | null,
): Promise<void> {
  const { address, sessionKey } = run.origin;
  const message: NewDelivery = {
    address,
    text,
    format: FORMATS[kind],
    runId: run.id,
    replacesId,
  };
  if (address.channel !== ADMIN_CHANNEL) {
    await post(tx, message);
    return;
  }
  // The operator's clients hear the event, and find the row if they were away.
  await tx.outbox.add(message, "sent");
  await tx.events.append({
    event: "chat.message",
    payload: { runId: run.id, rootId: run.rootId, sessionKey, kind, text },
  });
}

export async function retryDelivery(tx: Transaction, id: number): Promise<void> {
  const delivery = await givenUp(tx, id);
  await tx.outbox.save(revived(delivery));
  await queueDelivery(tx, id, delivery.address);
}

export async function dismissDelivery(tx: Transaction, id: number): Promise<void> {
  await tx.outbox.save({ ...(await givenUp(tx, id)), status: "dismissed" });
  await tx.outbox.dropFile(id);
}

async function givenUp(tx: Transaction, id: number): Promise<Delivery> {
  const delivery = await tx.outbox.find(id);
  if (delivery?.status === "failed" || delivery?.status === "in_doubt") return delivery;
  const state = delivery ? `is ${delivery.status}` : "does not exist";
  throw new RequestError(
    "not_found",
    `Delivery ${id} ${state}. Only one that failed or is in doubt can be retried or dismissed.`,
  );
}

/** A job in this lane runs once all that was posted to the chat before it has left the outbox. */
export function chatLane(address: Address): string {
  return `chat:${chatKey(address)}`;
}

async function queueDelivery(tx: Transaction, id: number, address: Address): Promise<void> {
  const lane = chatLane(address);
  await tx.jobs.enqueue({ kind: DELIVERY_JOB, subject: String(id), lane, pool: sendPool(address) });
}
