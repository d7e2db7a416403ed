// Sends one part of a message for each claim. The intent is stored before the send and the result after,
// so a crash between the two is known for what it is: a send in doubt.
import { setTimeout as sleep } from "node:timers/promises";
import type { Channel, Content, Outbound, SendResult } from "@switchyard/channels";
import { chatKey, type Delivery, type Job, type JobHandler, type Lease, type Transaction } from "@switchyard/store";
import { accountKey } from "../accounts/account-key.ts";
import type { Accounts } from "../accounts/accounts.ts";
import type { Services } from "../services.ts";
import { postNotice } from "./post.ts";
import type { Traffic } from "./traffic.ts";
import { currentPart, isInDoubt, judge, sentIds, type Verdict } from "./verdict.ts";

const DOUBT_NOTICE = "My last message may not have reached you whole. If it is missing, please ask again.";
const MAX_EDIT_TRIES = 3;
const CRASHED: SendResult = {
  kind: "unknown",
  reason: "The gateway went down before the platform confirmed the message.",
};

export class DeliveryHandler implements JobHandler {
  readonly #services: Services;
  readonly #accounts: Accounts;
  readonly #traffic: Traffic;
  /** Those whose claim has booked a slot and stored the intent, with the delivery as it was stored. */
  readonly #cleared = new WeakMap<Job, Delivery>();

  constructor(services: Services, accounts: Accounts, traffic: Traffic) {
    this.#services = services;
    this.#accounts = accounts;
    this.#traffic = traffic;
  }

  /** A new text that can leave at once needs no commit of its own for the intent. */
  async onClaim(tx: Transaction, job: Job): Promise<void> {
    const delivery = await tx.outbox.get(Number(job.subject));
    const account = this.#accounts.find(delivery.address);
    if (!isNewText(delivery) || account?.status.state !== "receiving") return;
    if (!this.#traffic.bookAtOnce(await account.channel, delivery.address)) return;
    const tried: Delivery = { ...delivery, status: "sending", triedAt: this.#services.store.now() };
    await tx.outbox.save(tried);
    tx.afterCommit(() => this.#cleared.set(job, tried));
  }

  async run(lease: Lease): Promise<void> {
    const { job } = lease;
    const delivery = this.#cleared.get(job) ?? (await this.#services.store.read.outbox.get(Number(job.subject)));
    const verdict = await this.#advance(lease, delivery);
    await lease.transaction((tx) => this.#record(tx, lease, verdict));
    if (delivery.error ?? verdict.delivery.error) {
      this.#services.announce({ event: "delivery.changed", payload: { deliveryId: delivery.id } });
    }
  }

  async abandon(tx: Transaction, job: Job, reason: string): Promise<void> {
    const delivery = await tx.outbox.get(Number(job.subject));
    // It may have been cut off in the middle of a send.
    await this.#end(tx, { ...delivery, status: "in_doubt", doubts: 1, error: `Sending was given up: ${reason}.` });
  }

  async #advance(lease: Lease, delivery: Delivery): Promise<Verdict> {
    const { address } = delivery;
    const account = this.#accounts.find(address);
    if (!account) return withoutAccount(delivery);
    const channel = await account.channel;
    const parts = await this.#partsOf(delivery, channel);
    const { settlesDoubts } = channel;
    const sending = { partCount: parts.length, settlesDoubts, isLastWord: delivery.text === DOUBT_NOTICE };
    let content = parts[currentPart(delivery)];

    const isCleared = this.#cleared.has(lease.job);
    if (delivery.status === "sending" && !isCleared) return judge(delivery, CRASHED, sending);
    if (!content) return judge(delivery, { kind: "refused", reason: "The message has nothing to show." }, sending);
    if (isCleared) return judge(delivery, await this.#send(lease, channel, delivery, { content }), sending);
    // A repeat is not spent while the platform is known to be down.
    if (isInDoubt(delivery) && account.status.state === "reconnecting") {
      return judge(delivery, { kind: "retry", reason: account.status.problem ?? "" }, sending);
    }

    const replacedId = await this.#messageToReplace(delivery);
    const chatWaitMs = this.#traffic.chatWaitMs(channel, address);
    if (chatWaitMs > 0) return { delivery, waitMs: chatWaitMs };
    const accountWaitMs = this.#traffic.book(channel, address);
    if (accountWaitMs > 0) await sleep(accountWaitMs, undefined, { signal: lease.signal });
    lease.signal.throwIfAborted();

    if (replacedId && "text" in content) {
      const result = await channel.edit(address, replacedId, content, lease.signal);
      // An edit is safe to repeat. One that keeps failing, or is refused as for a deleted preview, gives way to a new message.
      if (result.kind === "sent" || result.kind === "retry") return judge(delivery, result, sending);
      const mayRepeat = result.kind === "unknown" && delivery.failures + 1 < MAX_EDIT_TRIES;
      if (mayRepeat) return judge(delivery, { kind: "retry", reason: result.reason }, sending);
      // One of those edits may have landed. Every part leaves room for the mark.
      if (result.kind === "unknown") content = { ...content, text: `↻\n${content.text}` };
    }

    const inDoubtSince = isInDoubt(delivery) ? doubtedSince(delivery) : undefined;
    const tried: Delivery = { ...delivery, status: "sending", triedAt: inDoubtSince ?? this.#services.store.now() };
    await lease.transaction((tx) => tx.outbox.save(tried));
    return judge(tried, await this.#send(lease, channel, tried, { content, inDoubtSince }), sending);
  }

  async #send(
    lease: Lease,
    channel: Channel,
    delivery: Delivery,
    part: Omit<Outbound, "address" | "key">,
  ): Promise<SendResult> {
    const { address } = delivery;
    const result = await channel.send({ address, key: sendKey(delivery), ...part }, lease.signal);
    if (result.kind === "retry" && result.afterMs) this.#traffic.hold(channel, address, result.afterMs);
    return result;
  }

  async #partsOf(delivery: Delivery, channel: Channel): Promise<Outbound["content"][]> {
    const { store, redact } = this.#services;
    if (delivery.format === "file") return [await store.read.outbox.fileOf(delivery)];
    const { buttons } = delivery;
    const format = delivery.format === "plain" ? "plain" : "markdown";
    const texts = channel.split(redact(delivery.text), format);
    return texts.map((text, index): Content => ({ text, format, buttons: index === texts.length - 1 ? buttons : [] }));
  }

  /** The replaced delivery went before this one in the chat's lane, so by now it has its id or never will. */
  async #messageToReplace(delivery: Delivery): Promise<string | undefined> {
    if (!delivery.replacesId || currentPart(delivery) > 0 || isInDoubt(delivery)) return undefined;
    await this.#traffic.draftsLanded(delivery.replacesId);
    const replaced = await this.#services.store.read.outbox.get(delivery.replacesId);
    return sentIds(replaced).at(-1);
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
    const { id, address, status, format, runId } = delivery;
    // The final text follows a draft, so one that is lost is no loss.
    if (format === "draft" && status !== "sent") return tx.outbox.save({ ...delivery, status: "dismissed" });
    await tx.outbox.save(delivery);
    if (status === "sent") return format === "file" ? tx.outbox.dropFile(id) : undefined;
    const reason = delivery.error ?? status;
    await tx.events.append({ event: "delivery.failed", payload: { deliveryId: id, reason } });
    this.#log(tx, "error", delivery, "A message was not delivered");
    if (status === "in_doubt") return tellOfDoubt(tx, delivery);
    // A notice belongs to no run, so its own refusal earns no further one.
    if (!runId) return;
    if (format === "file") await postNotice(tx, address, `I could not send the file ${delivery.text}. ${reason}`);
    else if (sentIds(delivery).length > 0)
      await postNotice(tx, address, `A part of my last message is missing. ${reason}`);
  }

  #log(tx: Transaction, level: "warn" | "error", { id, address, error }: Delivery, message: string): void {
    tx.afterCommit(() => this.#services.log[level]({ delivery: id, chat: chatKey(address), reason: error }, message));
  }
}

/** A draft is followed by its final text, and the notice earns no further one. */
async function tellOfDoubt(tx: Transaction, { address, format, text }: Delivery): Promise<void> {
  if (format !== "draft" && text !== DOUBT_NOTICE) await postNotice(tx, address, DOUBT_NOTICE);
}

/** It has never been tried, replaces nothing, and has no file to read. */
function isNewText({ status, failures, doubts, messageIds, replacesId, format }: Delivery): boolean {
  const isUntried = status === "pending" && failures + doubts + messageIds.length === 0;
  return isUntried && !replacesId && format !== "file";
}

function withoutAccount(delivery: Delivery): Verdict {
  // A send in doubt is still known as one when the account returns.
  const doubts = delivery.status === "sending" ? 1 : delivery.doubts;
  const reason = `The account ${accountKey(delivery.address)} is not enabled. Enable it to have this message sent.`;
  return judge({ ...delivery, doubts }, { kind: "retry", reason }, { partCount: 0, settlesDoubts: false });
}

/** A part that the operator has retried was first tried at some time since the delivery was made. */
function doubtedSince(delivery: Delivery): number {
  return delivery.doubts > 0 ? delivery.triedAt : delivery.createdAt;
}

/** The time keeps it apart from the keys of another home, or of this one before a restore. */
function sendKey(delivery: Delivery): string {
  return [delivery.createdAt, delivery.id, currentPart(delivery)].map((number) => number.toString(36)).join("-");
}
