// Says in plain words why one binding won or lost.
import type { Peer } from "@switchyard/protocol";
import { ANY } from "./binding.ts";
import type { Winner } from "./rule-index.ts";
import { isVoid, kindClass, type Message, type Rule, samePeer, tierOf } from "./rule.ts";

export interface BindingVerdict {
  /** The binding's position in the list. */
  index: number;
  agentId: string;
  /** `outranked`: it matches the message, but another binding comes first. */
  outcome: "won" | "outranked" | "no-match";
  reason: string;
}

export function judge(rule: Rule, message: Message, winner: Winner | undefined): BindingVerdict {
  const { index, agentId } = rule;
  const mismatches = findMismatches(rule, message);
  if (!winner || mismatches.length > 0) return { index, agentId, outcome: "no-match", reason: mismatches.join("; ") };

  const tier = tierOf(rule, message);
  if (index === winner.rule.index) {
    return {
      index,
      agentId,
      outcome: "won",
      reason: `it is the first match in the strongest tier that has one, ${tier}`,
    };
  }
  const advantage =
    tier === winner.tier ? "is in the same tier and comes first" : `is in a stronger tier, ${winner.tier}`;
  const reason = `it matches as ${tier}, but bindings[${winner.rule.index}] ${advantage}`;
  return { index, agentId, outcome: "outranked", reason };
}

function findMismatches(rule: Rule, message: Message): string[] {
  if (isVoid(rule)) return ["its peer id is blank, so it matches nothing"];
  if (rule.channel !== message.channel) return [`it is for ${rule.channel}, and the message is on ${message.channel}`];

  const mismatches: string[] = [];
  if (rule.accountId !== ANY && rule.accountId !== message.accountId) {
    mismatches.push(`it is for account "${rule.accountId}", and the message came to "${message.accountId}"`);
  }
  if (rule.peer && !matchesPeer(rule.peer, message)) {
    const wanted = rule.peer.id === ANY ? `any ${rule.peer.kind} peer` : describePeer(rule.peer);
    const parent = message.parentPeer ? ` inside ${describePeer(message.parentPeer)}` : "";
    mismatches.push(`it is for ${wanted}, and the message is from ${describePeer(message.peer)}${parent}`);
  }
  if (rule.guildId && rule.guildId !== message.guildId) {
    mismatches.push(describeMiss("guild", rule.guildId, message.guildId));
  }
  if (rule.teamId && rule.teamId !== message.teamId) {
    mismatches.push(describeMiss("team", rule.teamId, message.teamId));
  }
  if (rule.roles.length > 0 && !rule.roles.some((role) => message.roles.includes(role))) {
    mismatches.push(`the sender has none of its roles (${rule.roles.join(", ")})`);
  }
  return mismatches;
}

function matchesPeer(peer: Peer, message: Message): boolean {
  if (peer.id === ANY) return kindClass(peer.kind) === kindClass(message.peer.kind);
  return samePeer(peer, message.peer) || samePeer(peer, message.parentPeer);
}

function describePeer(peer: Peer): string {
  return `${peer.kind} "${peer.id}"`;
}

function describeMiss(field: string, wanted: string, actual: string): string {
  return `it is for ${field} "${wanted}", and the message is in ${actual ? `"${actual}"` : `no ${field}`}`;
}
