// Who is talking, where, and where an answer goes.
import * as z from "zod";
import { identifier } from "./identifier.ts";

export const DEFAULT_ACCOUNT = "default";

/** The channel of conversations held over the admin socket. It has no adapter. */
export const ADMIN_CHANNEL = "admin";

export const peerKindSchema = z.enum(["direct", "group", "channel"]);
export type PeerKind = z.infer<typeof peerKindSchema>;

export const peerSchema = z.object({ kind: peerKindSchema, id: identifier });
export type Peer = z.infer<typeof peerSchema>;

/** The facts about a message that bindings can match. */
export const routeInputSchema = z.object({
  channel: identifier,
  accountId: identifier.optional(),
  peer: peerSchema,
  parentPeer: peerSchema.optional(),
  guildId: identifier.optional(),
  teamId: identifier.optional(),
  memberRoleIds: z.array(identifier).max(1000).optional(),
});
export type RouteInput = z.infer<typeof routeInputSchema>;

export const USER_CHAT_PREFIX = "user:";

export const addressSchema = z.object({
  channel: identifier,
  accountId: identifier,
  /** The platform's id of the chat, or `user:<senderId>` for the direct chat with that person. */
  chatId: identifier,
  threadId: identifier.optional(),
});
export type Address = z.infer<typeof addressSchema>;

const senderSchema = z.object({ id: z.string(), name: z.string(), isBot: z.boolean().optional() });
export type Sender = z.infer<typeof senderSchema>;

/** Whom a run works for. It decides which memory and which sessions the run may see. */
const audienceSchema = z.object({
  kind: z.enum(["person", "group"]),
  /** Safe as a folder name: the audience's files are under `people/<id>/` or `groups/<id>/`. */
  id: z.string(),
  /** The owner's memory is at the workspace's root. Never true of a group. */
  isOwner: z.boolean(),
});
export type Audience = z.infer<typeof audienceSchema>;
