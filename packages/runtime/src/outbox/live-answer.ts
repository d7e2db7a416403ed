// What a chat sees while an answer is on its way: typing, then a draft that grows. A quick answer shows neither.
import type { Channel } from "@switchyard/channels";
import { type Address, clip } from "@switchyard/protocol";
import type { Lease, Run } from "@switchyard/store";
import type { Services } from "../services.ts";
import { post } from "./post.ts";
import type { Presence } from "./presence.ts";

const FIRST_TYPING_MS = 300;
const TYPING_EVERY_MS = 4500;
const FIRST_DRAFT_MS = 1000;
/** Drafts take only part of a chat's rate, which leaves room for the final text. */
const DRAFT_SLOWNESS = 1.5;
/** More than any platform's first message holds. */
const MAX_DRAFT_CHARS = 8000;

export interface LiveAnswerSetting {
  services: Services;
  presence: Presence;
  channel: Channel;
  lease: Lease;
  run: Run;
  isStreaming: boolean;
}

export class LiveAnswer {
  readonly #setting: LiveAnswerSetting;
  readonly #address: Address;
  #draft = "";
  #shown = "";
  #isClosed = false;
  #typingTimer: NodeJS.Timeout;
  #draftTimer: NodeJS.Timeout | undefined;

  constructor(setting: LiveAnswerSetting) {
    this.#setting = setting;
    this.#address = setting.run.origin.address;
    this.#typingTimer = setTimeout(() => this.#type(), FIRST_TYPING_MS);
  }

  show(draft: string): void {
    this.#draft = draft;
    if (draft && this.#setting.isStreaming) this.#showIn(FIRST_DRAFT_MS);
  }

  /** Call before the final text is stored, so that no draft can follow it. */
  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#typingTimer);
    clearTimeout(this.#draftTimer);
  }

  #type(): void {
    const { lease, presence } = this.#setting;
    void presence.showTyping(this.#address, lease.signal);
    this.#typingTimer = setTimeout(() => this.#type(), TYPING_EVERY_MS);
  }

  #showIn(delayMs: number): void {
    if (!this.#isClosed) this.#draftTimer ??= setTimeout(() => void this.#tick(), delayMs);
  }

  async #tick(): Promise<void> {
    const { services, channel, run } = this.#setting;
    try {
      await this.#showDraft();
    } catch (error) {
      services.log.debug({ err: error, run: run.id }, "A draft was dropped");
    }
    this.#draftTimer = undefined;
    const { count, perMs } = channel.chatRate(this.#address);
    if (this.#draft) this.#showIn(Math.max(FIRST_DRAFT_MS, (perMs / count) * DRAFT_SLOWNESS));
  }

  async #showDraft(): Promise<void> {
    const { services, presence, channel, lease, run } = this.#setting;
    if (!this.#draft) return;
    const [text] = channel.split(`${clip(this.#draft, MAX_DRAFT_CHARS)} …`, "markdown");
    if (!text || text === this.#shown) return;

    const { previewId } = await services.store.read.runs.get(run.id);
    if (this.#isClosed) return;
    if (previewId === null) {
      await lease.transaction(async (tx) => {
        const id = await post(tx, { address: this.#address, text, format: "draft" });
        await tx.runs.setPreview(run.id, id);
      });
      this.#shown = text;
      return;
    }
    if (await presence.editDraft({ runId: run.id, previewId, address: this.#address, text })) this.#shown = text;
  }
}
