// Discord's messages in the gateway's terms.
import type { Arrival, Inbound } from "@switchyard/protocol";
import { type APIMessage, type APIUser, MessageType } from "discord.js";
import { attachmentsOf } from "./attachments.ts";
import type { Directory } from "./directory.ts";
import { timeOf } from "./snowflake.ts";
import { wordsOf } from "./words.ts";

export interface Context {
  accountId: string;
  botId: string;
  directory: Directory;
}

export interface Origin {
  channelId: string;
  guildId: string | undefined;
  user: APIUser;
  member: { roles: string[]; nick?: string | null } | undefined;
}

/** Leaves out the bot's own messages, and notices such as pins and joins. */
export function isSomeonesWords({ type, author }: APIMessage, botId: string): boolean {
  return (type === MessageType.Default || type === MessageType.Reply) && author.id !== botId;
}

/** Undefined if the channel has gone in the meantime. */
export async function arrivalOf(context: Context, origin: Origin, dedupeKey: string): Promise<Arrival | undefined> {
  const { channelId, guildId, user, member } = origin;
  const account = { channel: "discord", accountId: context.accountId };
  const sender = { id: user.id, name: member?.nick ?? nameOf(user), ...(user.bot && { isBot: true }) };
  const common = { dedupeKey, address: { ...account, chatId: channelId }, sender };
  if (guildId === undefined) {
    return { ...common, route: { ...account, peer: { kind: "direct", id: user.id } }, places: [] };
  }

  const room = await context.directory.room(channelId);
  if (!room) return undefined;
  const { parentId } = room;
  const name = (parentId === undefined ? room : await context.directory.room(parentId))?.name;
  const channel = [parentId ?? channelId, ...(name === undefined ? [] : [name.toLowerCase()])];
  return {
    ...common,
    route: {
      ...account,
      peer: { kind: "channel", id: channelId },
      ...(parentId !== undefined && { parentPeer: { kind: "channel", id: parentId } }),
      guildId,
      memberRoleIds: member?.roles ?? [],
    },
    places: parentId === undefined ? [[guildId], channel] : [[guildId], channel, [channelId]],
    ...(room.isPrivateThread && { isPrivateThread: true }),
  };
}

export async function inboundOf(
  context: Context,
  message: APIMessage,
  { guildId, member }: Pick<Origin, "guildId" | "member">,
): Promise<Inbound | undefined> {
  const user = message.webhook_id === undefined ? message.author : { ...message.author, bot: true };
  const arrival = await arrivalOf(context, { channelId: message.channel_id, guildId, user, member }, message.id);
  if (!arrival) return undefined;

  const forwarded = message.message_snapshots?.[0]?.message;
  const body = forwarded ?? message;
  const replied = message.type === MessageType.Reply ? message.referenced_message : undefined;
  const sticker = body.sticker_items?.length ? "sticker" : undefined;
  const unsupported = message.poll ? "poll" : sticker;
  return {
    ...arrival,
    messageId: message.id,
    text: wordsOf(context, body),
    isAddressed: mentionsBot(context, message) || replied?.author.id === context.botId,
    ...(replied && { quote: { senderName: nameOf(replied.author), text: wordsOf(context, replied) } }),
    // Discord does not say who wrote it.
    ...(forwarded && { forwardedFrom: "someone" }),
    attachments: attachmentsOf(message),
    ...(unsupported && { unsupported }),
    sentAt: timeOf(message.id),
  };
}

function mentionsBot({ botId, directory }: Context, message: APIMessage): boolean {
  // Discord leaves a role that may not be pinged out of `mention_roles`, although it offers the bot's for completion.
  const written = [...message.content.matchAll(/<@&(\d+)>/g)].map(([, id = ""]) => id);
  return (
    message.mentions.some(({ id }) => id === botId) ||
    [...message.mention_roles, ...written].some((roleId) => directory.isRoleOf(botId, roleId))
  );
}

function nameOf(user: APIUser): string {
  return user.global_name ?? user.username;
}
