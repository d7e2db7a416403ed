// Finds the bindings that no message can reach.
import type { Peer } from "@switchyard/protocol";
import { ANY, type Binding } from "./binding.ts";
import { findWinner, indexRules } from "./rule-index.ts";
import { isVoid, type Message, type Rule, toRule } from "./rule.ts";

export interface NeverWins {
  index: number;
  /** The bindings that take its messages. Empty when it matches none, because its peer id is blank. */
  beatenBy: number[];
}

/**
 * Each further fact about a message can only bring more rivals. So a binding that loses all of the barest messages
 * that it matches loses every message, and a few look-ups for each binding settle it.
 */
export function findNeverWinning(bindings: readonly Binding[]): NeverWins[] {
  const rules = bindings.map(toRule);
  const index = indexRules(rules);
  return rules.flatMap((rule) => {
    if (isVoid(rule)) return [{ index: rule.index, beatenBy: [] }];
    const winners = new Set(barestMessages(rule).flatMap((message) => findWinner(index, message)?.rule.index ?? []));
    return winners.has(rule.index) ? [] : [{ index: rule.index, beatenBy: [...winners] }];
  });
}

/** The id `*` stands for an account or a peer that no binding names, because only wildcards match it. */
function barestMessages(rule: Rule): Message[] {
  const { channel, accountId, guildId, teamId } = rule;
  const strangers: Peer[] = [
    { kind: "direct", id: ANY },
    { kind: "group", id: ANY },
  ];
  const peers = rule.peer ? [rule.peer] : strangers;
  const roleLists = rule.roles.length > 0 ? rule.roles.map((role) => [role]) : [[]];
  return peers.flatMap((peer) =>
    roleLists.map((roles) => ({ channel, accountId, peer, parentPeer: undefined, guildId, teamId, roles })),
  );
}
