// Settings that the configuration produces and packages below it consume.

export type DmPolicy = "pairing" | "allowlist" | "open" | "disabled";
export type GroupPolicy = "allowlist" | "open" | "disabled";

/** A group, guild, channel or topic. What it leaves out, it inherits from the place around it. */
export interface PlaceRules {
  /** Its key in the configuration, such as `channels.telegram.groups.-1001`, to name in a refusal. */
  setting: string;
  enabled?: boolean;
  requireMention?: boolean;
  /** Who may talk here: bare sender ids or `*`, with the key that lists them. */
  senders?: { ids: string[]; setting: string };
  systemPrompt?: string;
  /** Overrides the bindings. */
  agentId?: string;
  /** The places inside, by id, lower-case name, or `*`. */
  inner: ReadonlyMap<string, PlaceRules>;
  /** The key that lists `inner`, if a place that it does not list is refused. */
  listedIn?: string;
}

export interface AccessRules {
  /** The account's key in the configuration, such as `channels.slack.accounts.work`. */
  setting: string;
  dmPolicy: DmPolicy;
  /** Bare sender ids, or `*`. */
  allowFrom: string[];
  groupPolicy: GroupPolicy;
  /** The outermost place: the account itself, with its groups, channels or guilds as `inner`. */
  places: PlaceRules;
  allowBots: boolean;
}

export interface TelegramConnection {
  channel: "telegram";
  accountId: string;
  botToken: string;
  /** Without a trailing slash. */
  apiRoot?: string;
  /** Absent: long polling. `path` is where the gateway serves `url`. */
  webhook?: { url: string; secret: string; path: string };
}

export interface SlackConnection {
  channel: "slack";
  accountId: string;
  botToken: string;
  /** With a trailing slash. */
  apiUrl?: string;
  events: { mode: "socket"; appToken: string } | { mode: "http"; signingSecret: string; path: string };
}

export interface DiscordConnection {
  channel: "discord";
  accountId: string;
  token: string;
  /** Without the version or a trailing slash. */
  apiUrl?: string;
  /** The people in `allowFrom`, whose direct chats are looked through after a gap. */
  knownUserIds: string[];
}

/** Everything that an adapter connects with. When this changes, the account reconnects. */
export type Connection = TelegramConnection | SlackConnection | DiscordConnection;

export interface Account {
  connection: Connection;
  access: AccessRules;
  /** How many unmentioned messages of a group are kept for the next turn. */
  historyLimit: number;
  /** Whether a slow answer is shown while it is written. */
  streaming: boolean;
  /** The largest attachment that is fetched. */
  mediaMaxBytes: number;
}

export interface ProxySettings {
  http?: string;
  https?: string;
  noProxy?: string;
}

export const QUEUE_MODES = ["steer", "followup", "collect", "interrupt"] as const;
export type QueueMode = (typeof QUEUE_MODES)[number];

export const THINK_LEVELS = ["off", "minimal", "low", "medium", "high"] as const;
export type ThinkLevel = (typeof THINK_LEVELS)[number];

export const TOOL_PROFILES = ["minimal", "coding", "messaging", "full"] as const;

/** One level of tool policy. Entries are tool names, `group:<name>`, or patterns with `*`. */
export interface ToolRules {
  profile?: (typeof TOOL_PROFILES)[number];
  /** Extends `profile`. */
  alsoAllow?: string[];
  allow?: string[];
  deny?: string[];
}
