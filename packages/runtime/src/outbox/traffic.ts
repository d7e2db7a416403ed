// What deliveries and draft edits share: the platform's rates, and the order of their writes to one message.
import type { Channel, Content } from "@switchyard/channels";
import type { Address } from "@switchyard/protocol";
import { chatKey, type Delivery } from "@switchyard/store";
import { accountKey } from "../accounts/account-key.ts";
import { Pacer } from "./pacer.ts";

export class Traffic {
  readonly #pacer = new Pacer();
  readonly #now: () => number;
  /** Draft edits on their way, by the delivery that they edit. */
  readonly #edits = new Map<number, Promise<unknown>>();

  constructor(now: () => number) {
    this.#now = now;
  }

  chatWaitMs(channel: Channel, address: Address): number {
    const now = this.#now();
    return this.#pacer.nextSlot(chatKey(address), channel.chatRate(address), now) - now;
  }

  /** Books the account's next slot for this chat, and returns how long it is until then. */
  book(channel: Channel, address: Address): number {
    const now = this.#now();
    const slot = this.#pacer.book(accountKey(address), channel.accountRate, now);
    this.#pacer.book(chatKey(address), channel.chatRate(address), slot);
    return slot - now;
  }

  /** Books a slot only if there is one right now. */
  bookAtOnce(channel: Channel, address: Address): boolean {
    const now = this.#now();
    const isAccountBusy = this.#pacer.nextSlot(accountKey(address), channel.accountRate, now) > now;
    if (isAccountBusy || this.chatWaitMs(channel, address) > 0) return false;
    this.book(channel, address);
    return true;
  }

  /** Keeps everything out of a chat for as long as its platform has asked. */
  hold(channel: Channel, address: Address, waitMs: number): void {
    this.#pacer.hold(chatKey(address), channel.chatRate(address), this.#now() + waitMs);
  }

  /**
   * Shows a draft in a preview that has been sent, if a slot is free right now. False when it was not shown.
   * The final text waits for all of this, so nothing can slip between `openPreview` and the edit.
   */
  async editDraft(
    channel: Channel,
    previewId: number,
    content: Content,
    openPreview: () => Promise<Delivery | undefined>,
  ): Promise<boolean> {
    if (this.#edits.has(previewId)) return false;
    const edit = openPreview().then((preview) => preview !== undefined && this.#edit(channel, preview, content));
    this.#edits.set(previewId, edit);
    return edit.finally(() => this.#edits.delete(previewId));
  }

  async draftsLanded(previewId: number): Promise<void> {
    await Promise.allSettled([this.#edits.get(previewId)]);
  }

  async #edit(channel: Channel, { address, messageIds }: Delivery, content: Content): Promise<boolean> {
    if (!messageIds[0] || !this.bookAtOnce(channel, address)) return false;
    // Never aborted: an edit that was cut off could still land on top of the final text.
    const result = await channel.edit(address, messageIds[0], content, new AbortController().signal);
    if (result.kind === "retry" && result.afterMs) this.hold(channel, address, result.afterMs);
    return result.kind === "sent";
  }
}
