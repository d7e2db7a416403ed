// Bindings as the operator writes them, and the tiers that they compete in.
import type { Peer } from "@switchyard/protocol";

export const DM_SCOPES = ["main", "per-peer", "per-channel-peer", "per-account-channel-peer"] as const;
export type DmScope = (typeof DM_SCOPES)[number];

export const GROUP_SCOPES = ["per-group", "main"] as const;
export type GroupScope = (typeof GROUP_SCOPES)[number];

/** As an account id or a peer id, matches every one. */
export const ANY = "*";

/** Strongest first. Inside a tier, the earlier binding wins. */
export const TIERS = [
  "binding.peer",
  "binding.peer.parent",
  "binding.peer.wildcard",
  "binding.guild+roles",
  "binding.guild",
  "binding.team",
  "binding.account",
  "binding.channel",
  "default",
] as const;
export type Tier = (typeof TIERS)[number];

export interface Binding {
  agentId: string;
  /** Every field that is set must match. */
  match: {
    channel: string;
    /** Absent or blank: the account named `default`, and no other. */
    accountId?: string;
    peer?: Peer;
    guildId?: string;
    teamId?: string;
    /** One of them is enough. */
    roles?: readonly string[];
  };
  /** Replaces the router's scopes for the messages that this binding wins. */
  session?: { dmScope?: DmScope; groupScope?: GroupScope };
}
