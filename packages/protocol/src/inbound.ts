// What arrives from a platform, in the form that every adapter produces.
import type { Address, RouteInput, Sender } from "./conversation.ts";

export interface FileContent {
  name: string;
  mediaType: string;
  bytes: Uint8Array;
}

export interface Attachment {
  kind: "image" | "voice" | "file";
  name: string;
  mediaType: string;
  /** In bytes, where the platform says. */
  size?: number;
  /** What the adapter needs to fetch it, also after a restart. It is stored, so it holds no token. */
  ref: string;
}

/** Who did something, and where. */
export interface Arrival {
  /** Equal for every copy of one event within an account. */
  dedupeKey: string;
  /** Where the answer goes. */
  address: Address;
  route: RouteInput;
  /** Gives a thread that routing cannot see a session of its own: `:thread:<this>` is added to the key. */
  sessionThread?: string;
  /** Fewer people can read it than its `parentPeer`, so it shares no memory with that. */
  isPrivateThread?: boolean;
  /**
   * Empty for a direct chat. Otherwise the places that it is in, outermost first, each with the names that the
   * configuration may know it by: `[[guildId], [channelId, "general"]]`, `[[chatId], [topicId]]`, `[[channelId]]`.
   */
  places: string[][];
  /** The id that the group had before the platform gave it the present one. */
  formerChatId?: string;
  sender: Sender;
}

/** A message from someone other than the bot itself. */
export interface Inbound extends Arrival {
  /** The platform's id within the chat. An edit has the id of what it edits. */
  messageId: string;
  /**
   * As a person reads it, without the mention of this bot. A command for this bot, however the platform
   * delivers it, reads `/name arguments`.
   */
  text: string;
  /** It mentions the bot, replies to it, or is a command that the platform itself addressed to it. */
  isAddressed: boolean;
  isEdit?: boolean;
  /** The message that this one replies to. */
  quote?: { senderName: string; text: string };
  /** Whose words these are, when the sender only passes them on. They are never a command. */
  forwardedFrom?: string;
  attachments: Attachment[];
  /** Shared by messages that the sender sent as one. */
  albumId?: string;
  /** What the message held that cannot be fetched or put into words, such as "game". */
  unsupported?: string;
  sentAt: number;
}

export interface Press extends Arrival {
  buttonId: string;
}
