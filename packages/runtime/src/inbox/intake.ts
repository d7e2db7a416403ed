// From a platform's message to a queued run, in one transaction, so that the adapter may then acknowledge it.
import type { Inbound } from "@switchyard/protocol";
import type { Transaction } from "@switchyard/store";
import { accountKey } from "../accounts/accounts.ts";
import { post } from "../outbox/post.ts";
import type { Turns } from "../runs/turns.ts";
import type { Services } from "../services.ts";
import { admit } from "./access.ts";
import { audienceOf } from "./audience.ts";
import { requestPairing } from "./pairing.ts";

const HOUR_MS = 60 * 60 * 1000;
/** Longer than any platform redelivers, and shorter than the week after which Telegram may reuse an id. */
const REMEMBER_MS = 72 * HOUR_MS;

export class Intake {
  readonly #services: Services;
  readonly #turns: Turns;
  #forgotAt = 0;

  constructor(services: Services, turns: Turns) {
    this.#services = services;
    this.#turns = turns;
  }

  accept(messages: Inbound[]): Promise<void> {
    return this.#services.store.transaction(async (tx) => {
      await this.#forgetOldMessages(tx);
      for (const message of messages) {
        const id = await tx.inbox.add(message);
        if (id === undefined) continue;
        const { fate, runId } = await this.#decide(tx, message);
        await tx.inbox.decide(id, fate, runId);
      }
    });
  }

  async #decide(tx: Transaction, message: Inbound): Promise<{ fate: string; runId?: string }> {
    const { address, sender } = message;
    const config = this.#services.config();
    const account = config.accounts.find(({ connection }) => accountKey(connection) === accountKey(address));
    const pairings = await tx.pairing.pairingsOf(address.channel, sender.id);
    const isPaired = pairings.some((pairing) => pairing.accountId === address.accountId);

    const admission = admit(message, account?.access, isPaired);
    if (admission.kind === "refuse") return this.#refuse(tx, message, admission.reason);
    if (admission.kind === "pair") {
      return this.#refuse(tx, message, await requestPairing(tx, message, this.#services.store.now()));
    }
    if (!message.text.trim()) {
      const content = message.unsupported ?? "message";
      await post(tx, address, `I cannot read this ${content}. Please write it as text.`);
      return this.#refuse(tx, message, `the ${content} holds no text`);
    }

    const { agentId, sessionKey, matchedBy } = config.router.resolve(message.route);
    const isPairedOwner = pairings.some((pairing) => pairing.isOwner);
    const note = message.unsupported ? `\n\n(A ${message.unsupported} came with this, which you cannot see.)` : "";
    const runId = await this.#turns.start(tx, {
      agentId,
      origin: { address, sender, sessionKey, audience: audienceOf(message, config, isPairedOwner) },
      text: message.text + note,
      images: [],
      sentAt: message.sentAt,
    });
    return { fate: `routed to ${agentId} by ${matchedBy}`, runId };
  }

  async #refuse(tx: Transaction, { address, sender }: Inbound, reason: string): Promise<{ fate: string }> {
    const from = { channel: address.channel, accountId: address.accountId, senderId: sender.id };
    await tx.events.append({ event: "message.refused", payload: { ...from, reason } });
    tx.afterCommit(() => this.#services.log.info(from, `A message was not passed on: ${reason}`));
    return { fate: reason };
  }

  /** Done as messages arrive, so that an idle gateway needs no timer for it. */
  async #forgetOldMessages(tx: Transaction): Promise<void> {
    const now = this.#services.store.now();
    if (now - this.#forgotAt < HOUR_MS) return;
    this.#forgotAt = now;
    await tx.inbox.forgetBefore(now - REMEMBER_MS);
  }
}
