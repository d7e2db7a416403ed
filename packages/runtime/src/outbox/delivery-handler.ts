// Sends one part of a message for each claim. The intent is stored before the send and the result after,
// so a crash between the two is known for what it is: a send in doubt.
import { setTimeout as sleep } from "node:timers/promises";
import type { SendResult } from "@switchyard/channels";
import { chatKey, type Delivery, type Job, type JobHandler, type Lease, type Transaction } from "@switchyard/store";
import { type Accounts, accountKey } from "../accounts/accounts.ts";
import type { Services } from "../services.ts";
import { Pacer } from "./pacer.ts";
import { post } from "./post.ts";
import { judge, type Verdict } from "./verdict.ts";

const DOUBT_NOTICE = "My last message may not have reached you whole. If it is missing, please ask again.";

export class DeliveryHandler implements JobHandler {
  readonly #services: Services;
  readonly #accounts: Accounts;
  readonly #pacer = new Pacer();

  constructor(services: Services, accounts: Accounts) {
    this.#services = services;
    this.#accounts = accounts;
  }

  async run(lease: Lease): Promise<void> {
    const { store, redact } = this.#services;
    const delivery = await store.read.outbox.get(Number(lease.job.subject));
    const { address } = delivery;
    const account = this.#accounts.find(address);
    const channel = await account?.channel;
    const parts = channel?.split(redact(delivery.text)) ?? [];
    const conclude = (result: SendResult): Promise<void> =>
      lease.transaction((tx) => this.#record(tx, lease, judge(delivery, result, parts.length)));

    if (delivery.status === "sending" && channel) {
      return conclude({ kind: "unknown", reason: "The gateway went down before the platform confirmed the message." });
    }
    if (!channel) {
      // Kept as it is, a send in doubt is still known as one when the account returns.
      const doubts = delivery.status === "sending" ? 1 : delivery.doubts;
      const reason = `The account ${accountKey(address)} is not enabled. Enable it to have this message sent.`;
      const verdict = judge({ ...delivery, doubts }, { kind: "retry", reason }, 0);
      return lease.transaction((tx) => this.#record(tx, lease, verdict));
    }
    // The one repeat is not spent while the platform is known to be down.
    if (delivery.doubts > 0 && account?.status.state === "reconnecting") {
      return conclude({ kind: "retry", reason: account.status.problem ?? "The account is reconnecting." });
    }
    const text = parts[delivery.messageIds.length];
    if (text === undefined) return conclude({ kind: "refused", reason: "The message has nothing to show." });

    const now = store.now();
    const chatRate = channel.chatRate(address);
    const chatWaitMs = this.#pacer.nextSlot(chatKey(address), chatRate, now) - now;
    if (chatWaitMs > 0) return lease.transaction((tx) => lease.postpone(tx, chatWaitMs));
    const slot = this.#pacer.book(accountKey(address), channel.accountRate, now);
    this.#pacer.book(chatKey(address), chatRate, slot);
    if (slot > now) await sleep(slot - now, undefined, { signal: lease.signal });

    lease.signal.throwIfAborted();
    await lease.transaction((tx) => tx.outbox.save({ ...delivery, status: "sending" }));
    return conclude(await channel.send({ address, text, inDoubt: delivery.doubts > 0 }, lease.signal));
  }

  async abandon(tx: Transaction, job: Job, reason: string): Promise<void> {
    const delivery = await tx.outbox.get(Number(job.subject));
    await this.#end(tx, { ...delivery, status: "failed", error: `Sending was given up: ${reason}.` });
  }

  async #record(tx: Transaction, lease: Lease, { delivery, waitMs }: Verdict): Promise<void> {
    if (waitMs === undefined) {
      await lease.finish(tx);
      return this.#end(tx, delivery);
    }
    await tx.outbox.save(delivery);
    await lease.postpone(tx, waitMs);
    if (delivery.failures + delivery.doubts === 1) this.#log(tx, "warn", delivery, "A message will be sent again");
  }

  async #end(tx: Transaction, delivery: Delivery): Promise<void> {
    await tx.outbox.save(delivery);
    if (delivery.status === "sent") return;
    const reason = delivery.error ?? delivery.status;
    await tx.events.append({ event: "delivery.failed", payload: { deliveryId: delivery.id, reason } });
    this.#log(tx, "error", delivery, "A message was not delivered");
    // The notice belongs to no run, so a notice in doubt earns no further one.
    if (delivery.status === "in_doubt" && delivery.runId) await post(tx, delivery.address, DOUBT_NOTICE);
  }

  #log(tx: Transaction, level: "warn" | "error", { id, address, error }: Delivery, message: string): void {
    tx.afterCommit(() => this.#services.log[level]({ delivery: id, chat: chatKey(address), reason: error }, message));
  }
}
