// The little that a session remembers of its servers: the names of channels and roles, and each thread's parent.
import {
  type APIChannel,
  type APIGuildMember,
  type APIRole,
  ChannelType,
  GatewayDispatchEvents,
  type GatewayDispatchPayload,
  Routes,
} from "discord.js";
import type { DiscordApi } from "./api.ts";

export interface Room {
  id: string;
  name: string | undefined;
  /** Only a thread or a forum post has one. */
  parentId: string | undefined;
  isPrivateThread: boolean;
}

const THREAD_TYPES = [ChannelType.PublicThread, ChannelType.PrivateThread, ChannelType.AnnouncementThread];

export class Directory {
  readonly #api: DiscordApi;
  readonly #signal: AbortSignal;
  readonly #rooms = new Map<string, Room>();
  readonly #roles = new Map<string, { name: string; botId: string | undefined }>();

  constructor(api: DiscordApi, signal: AbortSignal) {
    this.#api = api;
    this.#signal = signal;
  }

  learn(event: GatewayDispatchPayload): void {
    switch (event.t) {
      case GatewayDispatchEvents.GuildCreate:
        if (event.d.unavailable) return;
        for (const channel of [...event.d.channels, ...event.d.threads]) this.#learnRoom(channel);
        for (const role of event.d.roles) this.#learnRole(role);
        return;
      case GatewayDispatchEvents.ChannelCreate:
      case GatewayDispatchEvents.ChannelUpdate:
      case GatewayDispatchEvents.ThreadCreate:
        return void this.#learnRoom(event.d);
      // A thread is updated when it is archived. It is looked up again if it is ever needed.
      case GatewayDispatchEvents.ThreadUpdate:
      case GatewayDispatchEvents.ThreadDelete:
      case GatewayDispatchEvents.ChannelDelete:
        return void this.#rooms.delete(event.d.id);
      case GatewayDispatchEvents.GuildRoleCreate:
      case GatewayDispatchEvents.GuildRoleUpdate:
        return this.#learnRole(event.d.role);
      case GatewayDispatchEvents.GuildRoleDelete:
        return void this.#roles.delete(event.d.role_id);
      default:
    }
  }

  /** Undefined if it is gone, or hidden from the bot. */
  async room(id: string): Promise<Room | undefined> {
    const known = this.#rooms.get(id);
    if (known) return known;
    const channel = await this.#api.read<APIChannel>(Routes.channel(id), this.#signal);
    return channel && this.#learnRoom(channel);
  }

  /** Never remembered: without another privileged intent, nothing tells when a member's roles change. */
  member(guildId: string, userId: string): Promise<APIGuildMember | undefined> {
    return this.#api.read(Routes.guildMember(guildId, userId), this.#signal);
  }

  roomName(id: string): string | undefined {
    return this.#rooms.get(id)?.name;
  }

  roleName(id: string): string | undefined {
    return this.#roles.get(id)?.name;
  }

  /** Whether it is the role that Discord made for this bot, under the bot's name. */
  isRoleOf(botId: string, roleId: string): boolean {
    return this.#roles.get(roleId)?.botId === botId;
  }

  #learnRoom(channel: APIChannel): Room {
    // Other channels have a parent too, but theirs is a category.
    const parentId = THREAD_TYPES.includes(channel.type) && "parent_id" in channel ? channel.parent_id : undefined;
    const isPrivateThread = channel.type === ChannelType.PrivateThread;
    const room = { id: channel.id, name: channel.name ?? undefined, parentId: parentId ?? undefined, isPrivateThread };
    this.#rooms.set(room.id, room);
    return room;
  }

  #learnRole(role: APIRole): void {
    this.#roles.set(role.id, { name: role.name, botId: role.tags?.bot_id });
  }
}
