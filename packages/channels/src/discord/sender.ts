// Sends and edits. A repeat is recognised by its nonce while Discord remembers that, and later by the chat's history.
import { type Address, clip, USER_CHAT_PREFIX } from "@switchyard/protocol";
import {
  type APIChannel,
  type APIMessage,
  type APIUser,
  ButtonStyle,
  ComponentType,
  MessageFlags,
  type RawFile,
  RESTJSONErrorCodes,
  Routes,
} from "discord.js";
import type { Button, Content, Marks, Outbound, SendResult } from "../channel.ts";
import { type DiscordApi, PAGE_SIZE } from "./api.ts";
import { directChatId } from "./direct-chats.ts";
import { classify, sendFailure } from "./failures.ts";
import { markAsRepeat, NO_PINGS, render } from "./format.ts";
import { idAt, latest } from "./snowflake.ts";

/** Discord promises only "a few minutes". */
const NONCE_TRUSTED_MS = 120_000;
/** For our clock being ahead of Discord's. More would mistake an earlier message with the same words for this one. */
const CLOCK_MARGIN_MS = 2000;
const MAX_HISTORY_PAGES = 5;
const BUTTONS_A_ROW = 5;
const MAX_LABEL_LENGTH = 80;
/** Stands for a message that arrived and has been deleted. */
const NO_MESSAGE = "0";
const STOPPED: SendResult = { kind: "retry", reason: "Sending was stopped before it began." };

interface Draft {
  content: string;
  components?: unknown[];
  files?: (RawFile & { data: Uint8Array })[];
}

export class Sender {
  readonly #api: DiscordApi;
  readonly #marks: Marks;
  #botId: string | undefined;

  constructor(api: DiscordApi, marks: Marks) {
    this.#api = api;
    this.#marks = marks;
  }

  send({ address, key, content, inDoubtSince }: Outbound, signal: AbortSignal): Promise<SendResult> {
    return this.#inChat(address, signal, async (channelId) => {
      const draft: Draft =
        "bytes" in content
          ? { content: "", files: [{ name: content.name, contentType: content.mediaType, data: content.bytes }] }
          : draftOf(content);
      if (inDoubtSince !== undefined && Date.now() - inDoubtSince > NONCE_TRUSTED_MS) {
        const earlier = await this.#findEarlier(channelId, draft, inDoubtSince, signal);
        if (typeof earlier === "object") return earlier.id;
        if (earlier === "unsettled") draft.content = markAsRepeat(draft.content);
      }
      return this.#create(channelId, key, draft, signal);
    });
  }

  edit(address: Address, messageId: string, content: Content, signal: AbortSignal): Promise<SendResult> {
    return this.#inChat(address, signal, async (channelId) => {
      const body = { ...draftOf(content), allowed_mentions: NO_PINGS };
      await this.#api.call("patch", Routes.channelMessage(channelId, messageId), { body, signal });
      return messageId;
    });
  }

  async showTyping(address: Address, signal: AbortSignal): Promise<void> {
    await this.#inChat(address, signal, async (channelId) => {
      await this.#api.call("post", Routes.channelTyping(channelId), { signal });
      return NO_MESSAGE;
    });
  }

  async #inChat(
    { chatId, threadId }: Address,
    signal: AbortSignal,
    write: (channelId: string) => Promise<string>,
  ): Promise<SendResult> {
    if (signal.aborted) return STOPPED;
    // Who may be written to is judged by `chatId`, so nothing else may choose the destination.
    if (threadId !== undefined && threadId !== chatId) {
      return {
        kind: "refused",
        reason: "A Discord thread is a chat of its own. Give its id as the chat, with no threadId.",
      };
    }
    const isPerson = chatId.startsWith(USER_CHAT_PREFIX);
    const id = isPerson ? chatId.slice(USER_CHAT_PREFIX.length) : chatId;
    // It becomes part of a request's path, and a model may have written it.
    if (!/^\d{1,20}$/.test(id)) {
      return {
        kind: "refused",
        reason: `"${clip(chatId, 50)}" is not a Discord chat. Give a channel's id, or user:<id>.`,
      };
    }

    let channelId: string | undefined;
    try {
      channelId = isPerson ? await directChatId(this.#api, this.#marks, id, signal) : id;
      return { kind: "sent", messageId: await write(channelId) };
    } catch (error) {
      const result = sendFailure(error);
      return channelId === undefined && result.kind === "unknown" ? { kind: "retry", reason: result.reason } : result;
    }
  }

  async #create(channelId: string, nonce: string, { files, ...draft }: Draft, signal: AbortSignal): Promise<string> {
    // A link preview would have Discord fetch any address that a model writes.
    const body = {
      ...draft,
      nonce,
      enforce_nonce: true,
      allowed_mentions: NO_PINGS,
      flags: MessageFlags.SuppressEmbeds,
    };
    try {
      return (await this.#api.call<APIMessage>("post", Routes.channelMessages(channelId), { body, files, signal })).id;
    } catch (error) {
      const failure = classify(error);
      if (failure.kind === "refused" && failure.code === RESTJSONErrorCodes.UnknownMessage) return NO_MESSAGE;
      throw error;
    }
  }

  /** Rejects only if nothing could be sent now either, so that the next try can still settle it. */
  async #findEarlier(
    channelId: string,
    draft: Draft,
    since: number,
    signal: AbortSignal,
  ): Promise<APIMessage | "absent" | "unsettled"> {
    const api = this.#api;
    try {
      this.#botId ??= (await api.call<APIUser>("get", Routes.user(), { signal })).id;
      let after = idAt(since - CLOCK_MARGIN_MS);
      for (let pages = 0; pages < MAX_HISTORY_PAGES; pages += 1) {
        const page = await api.page(channelId, "after", after, signal);
        const found = page.findLast((message) => message.author.id === this.#botId && isCopyOf(draft, message));
        if (found) return found;
        if (page.length === 0 && pages === 0) {
          // Without Read Message History, every page is empty.
          const channel = await api.call<APIChannel>("get", Routes.channel(channelId), { signal });
          return "last_message_id" in channel && latest(channel.last_message_id) > after ? "unsettled" : "absent";
        }
        if (page.length < PAGE_SIZE) return "absent";
        after = latest(page[0]?.id);
      }
      return "unsettled";
    } catch (error) {
      const { kind } = classify(error);
      if (kind === "refused" || kind === "unanswered") return "unsettled";
      throw error;
    }
  }
}

function draftOf({ text, format, buttons }: Content): Draft {
  return { content: render(text, format), components: rowsOf(buttons) };
}

function rowsOf(buttons: Button[]): unknown[] {
  const all = buttons.map(({ id, label }) => ({
    type: ComponentType.Button,
    style: ButtonStyle.Secondary,
    custom_id: id,
    label: clip(label, MAX_LABEL_LENGTH - 1),
  }));
  return Array.from({ length: Math.ceil(all.length / BUTTONS_A_ROW) }, (_, row) => ({
    type: ComponentType.ActionRow,
    components: all.slice(row * BUTTONS_A_ROW, (row + 1) * BUTTONS_A_ROW),
  }));
}

/** Discord trims a text and rewrites a file's name, so a file is known by its size. */
function isCopyOf({ content, files }: Draft, message: APIMessage): boolean {
  const hasSameText = [content, markAsRepeat(content)].some((text) => text.trim() === message.content.trim());
  return hasSameText && files?.[0]?.data.length === message.attachments[0]?.size;
}
