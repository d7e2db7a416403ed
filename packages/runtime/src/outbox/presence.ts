// Shows typing and drafts. Both count against the platform's rates, so the node that holds the account does it.
import type { Address, PeerMessages } from "@switchyard/protocol";
import type { Delivery } from "@switchyard/store";
import type { Accounts } from "../accounts/accounts.ts";
import type { Services } from "../services.ts";
import type { Traffic } from "./traffic.ts";

type Draft = PeerMessages["draft"];

const TYPING_LIMIT_MS = 5000;

export class Presence {
  readonly #services: Services;
  readonly #accounts: Accounts;
  readonly #traffic: Traffic;

  constructor(services: Services, accounts: Accounts, traffic: Traffic) {
    this.#services = services;
    this.#accounts = accounts;
    this.#traffic = traffic;
    const drop = (error: unknown): void => services.log.debug({ err: error }, "A sign of life was dropped");
    services.store.cluster?.heard
      .on("typing", (address) => void this.#type(address, AbortSignal.timeout(TYPING_LIMIT_MS)).catch(drop))
      .on("draft", (draft) => void this.#edit(draft).catch(drop));
  }

  async showTyping(address: Address, signal: AbortSignal): Promise<void> {
    if (this.#accounts.find(address)?.isHeld) return this.#type(address, signal);
    this.#services.store.cluster?.tell("typing", address);
  }

  /** False when it is known not to have been shown. */
  async editDraft(draft: Draft): Promise<boolean> {
    if (this.#accounts.find(draft.address)?.isHeld) return this.#edit(draft);
    this.#services.store.cluster?.tell("draft", draft);
    return true;
  }

  async #type(address: Address, signal: AbortSignal): Promise<void> {
    const account = this.#accounts.find(address);
    if (!account?.isHeld) return;
    const channel = await account.channel;
    if (this.#traffic.chatWaitMs(channel, address) === 0) await channel.showTyping(address, signal);
  }

  async #edit({ runId, previewId, address, text }: Draft): Promise<boolean> {
    const account = this.#accounts.find(address);
    if (!account?.isHeld) return false;
    const { read } = this.#services.store;
    const openPreview = async (): Promise<Delivery | undefined> => {
      const run = await read.runs.get(runId);
      return run.status === "running" && run.previewId === previewId ? read.outbox.get(previewId) : undefined;
    };
    const content = { text, format: "markdown" as const, buttons: [] };
    return this.#traffic.editDraft(await account.channel, previewId, content, openPreview);
  }
}
