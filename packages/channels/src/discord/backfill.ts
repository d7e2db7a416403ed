// Fetches what was written while no session was open. It works by scope: one server, or all direct chats.
//
//   began                  when this account first connected; nothing older is ever answered
//   swept:<scope>          up to where the last finished backfill read every chat of the scope
//   read:<scope>:<chat>    the last message stored from a chat, committed together with it
//
// A live message waits a little for its own chat's backfill, and moves no cursor until that has succeeded.
import { HOUR_MS, type Inbound, USER_CHAT_PREFIX } from "@switchyard/protocol";
import { type APIChannel, type APIMessage, type GatewayGuildCreateDispatchData, Routes } from "discord.js";
import { type CatchUpParts, CatchUps } from "../catch-ups.ts";
import type { ChannelPorts, Listener, MarkChanges } from "../channel.ts";
import { type DiscordApi, PAGE_SIZE } from "./api.ts";
import { directChatId } from "./direct-chats.ts";
import { type Context, inboundOf, isSomeonesWords, type Origin } from "./inbound.ts";
import { idAt, latest } from "./snowflake.ts";

/** The gateway forgets dedupe keys after 72 hours. */
const REACH_HOURS = 48;
/** Allows for our clock being ahead of Discord's, and for messages still on their way. */
const OVERLAP_MS = 300_000;
const DIRECT = "direct";

export interface BackfillParts extends CatchUpParts {
  api: DiscordApi;
  context: Context;
  listener: Listener;
}

interface Sweep {
  guildId: string | undefined;
  /** Nothing older is fetched. */
  floor: Promise<bigint>;
  /** As Discord listed them when the session began. Other chats are looked up. */
  listed: Map<string, APIChannel>;
  catchUps: CatchUps;
}

/** Must be stored before the first session's messages are. */
export async function noteFirstConnection({ marks }: ChannelPorts, at: number): Promise<void> {
  if ((await marks.get("began")) === undefined) await marks.set({ began: String(idAt(at)) });
}

function cursorKey(guildId: string | undefined, channelId: string): string {
  return `read:${guildId ?? DIRECT}:${channelId}`;
}

function labelOf(guildId: string | undefined, channelId: string, channel: APIChannel | undefined): string {
  if (guildId === undefined) return `the direct chat ${channelId}`;
  return channel ? `#${channel.name} (${channelId})` : `the channel ${channelId}`;
}

export class Backfill {
  readonly #parts: BackfillParts;
  readonly #sweeps = new Map<string | undefined, Sweep>();

  constructor(parts: BackfillParts) {
    this.#parts = parts;
  }

  /** Resolves once nothing older than a live message is left to fetch from its chat, or that is taking too long. */
  async giveWay(guildId: string | undefined, channelId: string): Promise<void> {
    const sweep = this.#sweeps.get(guildId);
    if (sweep) await this.#catchUpOnce(sweep, channelId);
    this.#parts.signal.throwIfAborted();
  }

  /** The marks to commit with a live message, after `giveWay`. */
  advance(guildId: string | undefined, channelId: string, messageId: string): MarkChanges {
    const isBehind = this.#sweeps.get(guildId)?.catchUps.isBehind(channelId);
    return isBehind ? {} : { [cursorKey(guildId, channelId)]: messageId };
  }

  /** Once the signal is aborted: resolves when the chats that live messages began to fetch store nothing more. */
  async stopped(): Promise<void> {
    for (const { catchUps } of this.#sweeps.values()) await catchUps.ended();
  }

  /** A direct chat without a cursor cannot be found again, so it gets one before its first commit can fail. */
  async noteDirectChat(channelId: string): Promise<void> {
    const { marks } = this.#parts.ports;
    const key = cursorKey(undefined, channelId);
    if ((await marks.get(key)) === undefined) await marks.set({ [key]: "0" });
  }

  sweepGuild(guild: GatewayGuildCreateDispatchData): Promise<void> {
    const listed = new Map([...guild.channels, ...guild.threads].map((channel) => [channel.id, channel]));
    const floor = this.#floor(guild.id, idAt(Date.parse(guild.joined_at) || 0));
    const sweep = { guildId: guild.id, floor, listed, catchUps: new CatchUps(this.#parts) };
    return this.#sweep(sweep, []);
  }

  /** A bot cannot list its direct chats: these are the ones with a cursor, and those of the people named. */
  sweepDirect(userIds: string[]): Promise<void> {
    const floor = this.#floor(DIRECT, 0n);
    return this.#sweep({ guildId: undefined, floor, listed: new Map(), catchUps: new CatchUps(this.#parts) }, userIds);
  }

  async #floor(scope: string, joined: bigint): Promise<bigint> {
    const { marks } = this.#parts.ports;
    return latest(joined, await marks.get("began"), await marks.get(`swept:${scope}`));
  }

  async #sweep(sweep: Sweep, userIds: string[]): Promise<void> {
    const { guildId, listed, catchUps } = sweep;
    const { ports, signal } = this.#parts;
    const { marks } = ports;
    this.#sweeps.set(guildId, sweep);
    const swept = latest(idAt(Date.now() - OVERLAP_MS), await sweep.floor);
    const prefix = cursorKey(guildId, "");
    const known = [...(await marks.list(prefix)).keys()].map((key) => key.slice(prefix.length));
    for (const channelId of [...known, ...listed.keys()]) await this.#catchUpOnce(sweep, channelId);
    for (const userId of userIds) await this.#catchUpWith(sweep, userId);
    await catchUps.ended();
    // An incomplete sweep stays, and keeps the cursors of its failed chats where they are.
    if (signal.aborted || !catchUps.isComplete) return;
    if (this.#sweeps.get(guildId) === sweep) this.#sweeps.delete(guildId);

    const changes: MarkChanges = { [`swept:${guildId ?? DIRECT}`]: String(swept) };
    // These were archived or deleted. A thread that is written to again is listed again.
    const unlisted = guildId === undefined ? [] : known.filter((channelId) => !listed.has(channelId));
    for (const channelId of unlisted) changes[prefix + channelId] = null;
    await marks.set(changes);
  }

  #catchUpWith(sweep: Sweep, userId: string): Promise<void> {
    const { api, ports, signal } = this.#parts;
    return sweep.catchUps.start(USER_CHAT_PREFIX + userId, `the direct chat with ${userId}`, async () => {
      const chatId = await api.insist(() => directChatId(api, ports.marks, userId, signal), signal);
      if (chatId !== undefined) return this.#catchUpOnce(sweep, chatId);
      ports.warn(`Discord opens no direct chat with ${userId}. Check that this entry of allowFrom is a user id.`);
    });
  }

  #catchUpOnce(sweep: Sweep, channelId: string): Promise<void> {
    const label = labelOf(sweep.guildId, channelId, sweep.listed.get(channelId));
    return sweep.catchUps.start(channelId, label, () => this.#catchUp(sweep, channelId));
  }

  async #catchUp({ guildId, floor, listed }: Sweep, channelId: string): Promise<void> {
    const { api, ports, signal } = this.#parts;
    const channel = listed.get(channelId) ?? (await api.read<APIChannel>(Routes.channel(channelId), signal));
    // A forum has a last message id too, but that is its last post, which is a thread.
    if (!channel || !("last_message_id" in channel) || "available_tags" in channel) return;
    const newest = latest(channel.last_message_id);
    if (newest <= (await floor)) return;
    const cursor = await ports.marks.get(cursorKey(guildId, channelId));
    const stored = latest(cursor, await floor);
    if (newest <= stored) return;

    const label = labelOf(guildId, channelId, channel);
    const reach = idAt(Date.now() - REACH_HOURS * HOUR_MS);
    if (stored < reach && (await this.#hasWordsBetween(channelId, stored, reach))) {
      ports.warn(`Messages in ${label} that are over ${REACH_HOURS} hours old stay unanswered. Ask for them again.`);
    }
    if (newest <= reach) return;
    const foundAny = await this.#storeRange(guildId, channelId, latest(stored, reach), newest);
    // Discord lists channels that are hidden from the bot too, so only one that has been heard from is worth a word.
    if (!foundAny && cursor !== undefined) {
      ports.warn(
        `What was written in ${label} during the gap was deleted, or the bot needs Read Message History there.`,
      );
    }
  }

  async #hasWordsBetween(channelId: string, after: bigint, before: bigint): Promise<boolean> {
    const { api, context, signal } = this.#parts;
    const page = (await api.insist(() => api.page(channelId, "before", before, signal), signal)) ?? [];
    return page.some((message) => BigInt(message.id) > after && isSomeonesWords(message, context.botId));
  }

  /** Oldest first, one commit a page. What is newer than `newest` arrives live. Tells whether Discord gave any. */
  async #storeRange(guildId: string | undefined, channelId: string, from: bigint, newest: bigint): Promise<boolean> {
    const { api, listener, signal } = this.#parts;
    const members = new Map<string, Origin["member"]>();
    for (let after = from; after < newest; ) {
      const page = (await api.insist(() => api.page(channelId, "after", after, signal), signal)) ?? [];
      if (page.length === 0) return after > from;
      const missed = page.filter(({ id }) => BigInt(id) <= newest).reverse();
      after = page.length < PAGE_SIZE || missed.length < page.length ? newest : latest(missed.at(-1)?.id);
      const messages = await this.#translate(missed, guildId, members);
      signal.throwIfAborted();
      await listener.accept(messages, { [cursorKey(guildId, channelId)]: String(after) });
    }
    return true;
  }

  /** A fetched message lacks its sender's roles, which bindings need. */
  async #translate(
    fetched: APIMessage[],
    guildId: string | undefined,
    members: Map<string, Origin["member"]>,
  ): Promise<Inbound[]> {
    const { context } = this.#parts;
    const messages: Inbound[] = [];
    for (const message of fetched.filter((one) => isSomeonesWords(one, context.botId))) {
      const userId = message.author.id;
      if (guildId !== undefined && message.webhook_id === undefined && !members.has(userId)) {
        members.set(userId, await context.directory.member(guildId, userId));
      }
      const inbound = await inboundOf(context, message, { guildId, member: members.get(userId) });
      if (inbound) messages.push(inbound);
    }
    return messages;
  }
}
