// Finds the winning rule with a number of look-ups that depends on the message alone.
//
// The index is a tree with one level for each field. A message follows the few branches that can match it: its own
// value, and "not asked for". Rules that end at the same leaf ask for the same thing, so only the first is kept.
import type { Peer } from "@switchyard/protocol";
import { ANY, TIERS, type Tier } from "./binding.ts";
import { isVoid, kindClass, type Message, type Rule, tierOf } from "./rule.ts";

export interface RuleIndex {
  /** The key `undefined` holds the rules that do not ask for this level's field. */
  branches?: Map<string | undefined, RuleIndex>;
  first?: Rule;
}

export interface Winner {
  rule: Rule;
  tier: Tier;
}

export function indexRules(rules: readonly Rule[]): RuleIndex {
  const root: RuleIndex = {};
  for (const rule of rules) {
    if (isVoid(rule)) continue;
    const peer = rule.peer && peerKey(rule.peer);
    const path = [rule.channel, rule.accountId, rule.guildId || undefined, rule.teamId || undefined, peer];
    const place = path.reduce(branch, root);
    for (const role of rule.roles.length > 0 ? rule.roles : [undefined]) {
      branch(place, role).first ??= rule;
    }
  }
  return root;
}

export function findWinner(index: RuleIndex, message: Message): Winner | undefined {
  const { peer, parentPeer } = message;
  const peers = [peerKey(peer), peerKey({ kind: peer.kind, id: ANY }), undefined];
  if (parentPeer && parentPeer.id !== ANY) peers.push(peerKey(parentPeer));
  const levels = [
    [message.channel],
    [message.accountId, ANY],
    [message.guildId, undefined],
    [message.teamId, undefined],
    peers,
    [...message.roles, undefined],
  ];

  let winner: Winner | undefined;
  for (const { first: rule } of levels.reduce(descend, [index])) {
    if (!rule) continue;
    const candidate = { rule, tier: tierOf(rule, message) };
    if (!winner || beats(candidate, winner)) winner = candidate;
  }
  return winner;
}

function peerKey(peer: Peer): string {
  return `${kindClass(peer.kind)}:${peer.id}`;
}

function branch(node: RuleIndex, key: string | undefined): RuleIndex {
  node.branches ??= new Map();
  const child = node.branches.get(key) ?? {};
  node.branches.set(key, child);
  return child;
}

function descend(nodes: RuleIndex[], keys: (string | undefined)[]): RuleIndex[] {
  const children: RuleIndex[] = [];
  for (const node of nodes) {
    for (const key of keys) {
      const child = node.branches?.get(key);
      if (child) children.push(child);
    }
  }
  return children;
}

function beats(one: Winner, other: Winner): boolean {
  if (one.tier === other.tier) return one.rule.index < other.rule.index;
  return TIERS.indexOf(one.tier) < TIERS.indexOf(other.tier);
}
