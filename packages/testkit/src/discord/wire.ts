// The shapes that Discord sends and takes, as far as the stand-in uses them.
export interface DiscordUser {
  id: string;
  username: string;
  global_name: string | null;
  bot?: boolean;
}

export const CHANNEL_TYPES = { text: 0, direct: 1, category: 4, thread: 11, forum: 15 } as const;

export interface DiscordChannel {
  id: string;
  type: number;
  name?: string;
  guild_id?: string;
  parent_id?: string | null;
  last_message_id: string | null;
  recipients?: DiscordUser[];
  thread_metadata?: { archived: boolean };
  available_tags?: never[];
}

export interface DiscordAttachment {
  id: string;
  filename: string;
  content_type: string;
  size: number;
  url: string;
  waveform?: string;
}

export interface ButtonRow {
  components: { custom_id: string; label: string }[];
}

/** As REST gives it. An event adds `guild_id`, `member` and `nonce`. */
export interface DiscordMessage {
  id: string;
  type: number;
  channel_id: string;
  author: DiscordUser;
  content: string;
  timestamp: string;
  edited_timestamp: string | null;
  mentions: DiscordUser[];
  mention_roles: string[];
  attachments: DiscordAttachment[];
  embeds: object[];
  components: ButtonRow[];
  flags: number;
  webhook_id?: string;
  sticker_items?: object[];
  message_reference?: { type: number; message_id?: string };
  referenced_message?: DiscordMessage | null;
  message_snapshots?: { message: Pick<DiscordMessage, "content" | "attachments" | "embeds" | "mentions"> }[];
}

export interface MessageBody {
  content?: string;
  nonce?: string;
  enforce_nonce?: boolean;
  allowed_mentions?: { parse?: string[]; roles?: string[] };
  components?: ButtonRow[];
  flags?: number;
}

export interface DiscordCall {
  /** Such as `POST /channels/1/messages`. */
  line: string;
  query: URLSearchParams;
  body: unknown;
  files: { name: string; mediaType: string; bytes: Uint8Array }[];
}

export interface Answer {
  status: number;
  body?: unknown;
  headers?: Record<string, string>;
}

export function refusal(status: number, code: number, message: string): Answer {
  return { status, body: { code, message } };
}

/** The header is rounded up, and the body exact. */
export function tooManyRequests(seconds: number): Answer {
  return {
    status: 429,
    body: { message: "You are being rate limited.", retry_after: seconds, global: false },
    headers: { "retry-after": String(Math.ceil(seconds)), "x-ratelimit-scope": "shared" },
  };
}

export const INVALID_BODY = refusal(400, 50035, "Invalid Form Body");
export const UNKNOWN_MESSAGE = refusal(404, 10008, "Unknown Message");
export const NOT_FOUND = refusal(404, 0, "404: Not Found");
