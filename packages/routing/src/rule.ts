// Bindings and messages in one normal form, so that comparing them is plain equality.
import type { Peer, PeerKind, RouteInput } from "@switchyard/protocol";
import { ANY, type Binding, type Tier } from "./binding.ts";
import { normalizeAccountId, normalizeChannel, normalizeId } from "./ids.ts";

/** What a rule asks for, or a message has. An empty guild or team is none. */
interface Place {
  channel: string;
  accountId: string;
  guildId: string;
  teamId: string;
  roles: readonly string[];
}

export interface Rule extends Place {
  /** The binding's position in the list. */
  index: number;
  agentId: string;
  peer: Peer | undefined;
  session: Binding["session"];
}

export interface Message extends Place {
  peer: Peer;
  parentPeer: Peer | undefined;
}

export function toRule({ agentId, match, session }: Binding, index: number): Rule {
  return {
    index,
    agentId: normalizeId(agentId),
    channel: normalizeChannel(match.channel),
    accountId: match.accountId?.trim() === ANY ? ANY : normalizeAccountId(match.accountId),
    peer: match.peer && trimPeer(match.peer),
    guildId: match.guildId?.trim() ?? "",
    teamId: match.teamId?.trim() ?? "",
    roles: match.roles ?? [],
    session,
  };
}

export function toMessage(input: RouteInput): Message {
  return {
    channel: normalizeChannel(input.channel),
    accountId: normalizeAccountId(input.accountId),
    peer: trimPeer(input.peer),
    parentPeer: input.parentPeer && trimPeer(input.parentPeer),
    guildId: input.guildId?.trim() ?? "",
    teamId: input.teamId?.trim() ?? "",
    roles: input.memberRoleIds ?? [],
  };
}

function trimPeer({ kind, id }: Peer): Peer {
  return { kind, id: id.trim() };
}

/** Platforms disagree on what a group and a channel are, so bindings do not tell them apart. */
export function kindClass(kind: PeerKind): "direct" | "group" {
  return kind === "direct" ? "direct" : "group";
}

export function samePeer(one: Peer, other: Peer | undefined): boolean {
  return one.id === other?.id && kindClass(one.kind) === kindClass(other.kind);
}

/** A blank peer id matches nothing: dropping the field instead would hand the agent every conversation. */
export function isVoid(rule: Rule): boolean {
  return rule.peer?.id === "";
}

/** The tier of a rule that matches the message: that of its most specific field. */
export function tierOf(rule: Rule, message: Message): Tier {
  if (rule.peer?.id === ANY) return "binding.peer.wildcard";
  if (rule.peer) return samePeer(rule.peer, message.peer) ? "binding.peer" : "binding.peer.parent";
  if (rule.guildId) return rule.roles.length > 0 ? "binding.guild+roles" : "binding.guild";
  if (rule.teamId) return "binding.team";
  return rule.accountId === ANY ? "binding.channel" : "binding.account";
}
