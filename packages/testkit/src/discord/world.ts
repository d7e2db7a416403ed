// What Discord holds: one server with its people, roles and channels, and the messages in them.
import type { FileContent } from "@switchyard/protocol";
import {
  CHANNEL_TYPES,
  type DiscordAttachment,
  type DiscordChannel,
  type DiscordMessage,
  type DiscordUser,
} from "./wire.ts";

const EPOCH_MS = 1_420_070_400_000;
const ADDRESS_LIFETIME_MS = 86_400_000;

export type Upload = FileContent & { isVoice?: boolean; broken?: boolean; expired?: boolean };

export class DiscordWorld {
  readonly guildId = "900000000000000001";
  readonly bot: DiscordUser = { id: "900000000000000002", username: "yardbot", global_name: null, bot: true };
  readonly ada: DiscordUser = { id: "900000000000000003", username: "ada", global_name: "Ada" };
  readonly bob: DiscordUser = { id: "900000000000000004", username: "bob", global_name: "Bob" };
  readonly robot: DiscordUser = { id: "900000000000000005", username: "Robot", global_name: null, bot: true };
  /** The role that Discord made for the bot, and one that people can be given. */
  readonly botRoleId = "900000000000000006";
  readonly opsRoleId = "900000000000000007";
  readonly channels = new Map<string, DiscordChannel>();
  /** Oldest first. */
  readonly messages: DiscordMessage[] = [];
  readonly files = new Map<string, Upload>();
  /** By user id. */
  readonly roles = new Map<string, string[]>();
  /** Channels where the bot lacks Read Message History. */
  readonly withoutHistory = new Set<string>();
  joinedAt = "2024-01-01T00:00:00.000Z";
  /** Where files are served. */
  cdnUrl = "";
  /** Passes an event on to the sessions. */
  emit: (name: string, data: object) => void = () => {};
  #serial = 0n;

  idAt(timeMs: number = Date.now()): string {
    this.#serial += 1n;
    return String((BigInt(timeMs - EPOCH_MS) << 22n) + this.#serial);
  }

  user(id: string): DiscordUser | undefined {
    return [this.bot, this.ada, this.bob, this.robot].find((user) => user.id === id);
  }

  member(userId: string): object {
    return { roles: this.roles.get(userId) ?? [], nick: null, joined_at: this.joinedAt };
  }

  guild(): object {
    const all = [...this.channels.values()].filter((channel) => channel.guild_id !== undefined);
    return {
      id: this.guildId,
      name: "Yard",
      joined_at: this.joinedAt,
      unavailable: false,
      roles: [
        { id: this.guildId, name: "@everyone" },
        { id: this.botRoleId, name: this.bot.username, managed: true, tags: { bot_id: this.bot.id } },
        { id: this.opsRoleId, name: "ops" },
      ],
      channels: all.filter((channel) => !channel.thread_metadata),
      threads: all.filter((channel) => channel.thread_metadata?.archived === false),
    };
  }

  addChannel(
    kind: Exclude<keyof typeof CHANNEL_TYPES, "direct">,
    name: string,
    parent?: DiscordChannel,
  ): DiscordChannel {
    const channel: DiscordChannel = {
      id: this.idAt(),
      type: CHANNEL_TYPES[kind],
      name,
      guild_id: this.guildId,
      parent_id: parent?.id ?? null,
      last_message_id: null,
      ...(kind === "thread" && { thread_metadata: { archived: false } }),
      ...(kind === "forum" && { available_tags: [] }),
    };
    this.channels.set(channel.id, channel);
    if (parent?.type === CHANNEL_TYPES.forum) parent.last_message_id = channel.id;
    this.emit(kind === "thread" ? "THREAD_CREATE" : "CHANNEL_CREATE", channel);
    return channel;
  }

  direct(user: DiscordUser): DiscordChannel {
    const known = [...this.channels.values()].find(({ recipients }) => recipients?.[0]?.id === user.id);
    if (known) return known;
    const channel = { id: this.idAt(), type: CHANNEL_TYPES.direct, recipients: [user], last_message_id: null };
    this.channels.set(channel.id, channel);
    return channel;
  }

  attach(file: Upload): DiscordAttachment {
    const id = this.idAt();
    this.files.set(id, file);
    const { name, mediaType, bytes, isVoice, expired } = file;
    const url = this.addressOf(id, expired ? -1000 : ADDRESS_LIFETIME_MS);
    return {
      id,
      filename: name,
      content_type: mediaType,
      size: bytes.length,
      url,
      ...(isVoice && { waveform: "AAAA" }),
    };
  }

  addressOf(fileId: string, lifetimeMs: number = ADDRESS_LIFETIME_MS): string {
    return `${this.cdnUrl}/attachments/${fileId}?ex=${Math.floor((Date.now() + lifetimeMs) / 1000).toString(16)}`;
  }

  /** Stores a message and tells the sessions. */
  post(
    channel: DiscordChannel,
    author: DiscordUser,
    content: string,
    extra: Partial<DiscordMessage> = {},
  ): DiscordMessage {
    const message: DiscordMessage = {
      id: this.idAt(),
      type: 0,
      channel_id: channel.id,
      author,
      ...this.#reading(content),
      timestamp: new Date().toISOString(),
      edited_timestamp: null,
      attachments: [],
      embeds: [],
      components: [],
      flags: 0,
      ...extra,
    };
    this.messages.push(message);
    channel.last_message_id = message.id;
    this.announce("MESSAGE_CREATE", message);
    return message;
  }

  edit(message: DiscordMessage, content: string): void {
    // Discord's times have microseconds, so no two edits share one.
    const at = Math.max(Date.now(), Date.parse(message.edited_timestamp ?? message.timestamp) + 1);
    Object.assign(message, this.#reading(content), { edited_timestamp: new Date(at).toISOString() });
    this.announce("MESSAGE_UPDATE", message);
  }

  announce(name: "MESSAGE_CREATE" | "MESSAGE_UPDATE", message: DiscordMessage): void {
    const guildId = this.channels.get(message.channel_id)?.guild_id;
    const member = guildId === undefined || message.webhook_id ? undefined : this.member(message.author.id);
    this.emit(name, { ...message, guild_id: guildId, member });
  }

  #reading(content: string): Pick<DiscordMessage, "content" | "mentions" | "mention_roles"> {
    const idsOf = (pattern: RegExp): string[] => [...content.matchAll(pattern)].map(([, id = ""]) => id);
    return {
      content: content.trim(),
      mentions: idsOf(/<@!?(\d+)>/g).flatMap((id) => this.user(id) ?? []),
      mention_roles: idsOf(/<@&(\d+)>/g),
    };
  }
}
