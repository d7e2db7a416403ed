// Settings that the configuration produces and packages below it consume.

export type DmPolicy = "pairing" | "allowlist" | "open" | "disabled";

export interface AccessRules {
  dmPolicy: DmPolicy;
  /** Bare sender ids, or `*`. */
  allowFrom: string[];
}

/** Everything that an adapter connects with. When this changes, the account reconnects. */
export interface TelegramConnection {
  channel: "telegram";
  accountId: string;
  botToken: string;
  /** Without a trailing slash. */
  apiRoot?: string;
}

export type Connection = TelegramConnection;

export interface Account {
  connection: Connection;
  access: AccessRules;
}

export const TOOL_PROFILES = ["minimal", "coding", "messaging", "full"] as const;

/** One level of tool policy. Entries are tool names, `group:<name>`, or patterns with `*`. */
export interface ToolRules {
  profile?: (typeof TOOL_PROFILES)[number];
  /** Extends `profile`. */
  alsoAllow?: string[];
  allow?: string[];
  deny?: string[];
}
