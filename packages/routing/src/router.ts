// Decides which agent answers a message, and in which session.
import type { RouteInput } from "@switchyard/protocol";
import type { Binding, DmScope, GroupScope, Tier } from "./binding.ts";
import { type BindingVerdict, judge } from "./explain.ts";
import { type IdentityLinks, indexIdentityLinks } from "./identity-links.ts";
import { normalizeId } from "./ids.ts";
import { findWinner, indexRules, type RuleIndex, type Winner } from "./rule-index.ts";
import { type Message, toMessage, toRule } from "./rule.ts";

export interface RouterOptions {
  bindings: readonly Binding[];
  defaultAgentId: string;
  /** By default `per-channel-peer`. */
  dmScope?: DmScope;
  /** By default `per-group`. */
  groupScope?: GroupScope;
  identityLinks?: IdentityLinks;
}

export interface Route {
  agentId: string;
  matchedBy: Tier;
  sessionKey: string;
}

export interface Explanation extends Route {
  /** One for each binding, in their order. */
  bindings: BindingVerdict[];
}

export interface Router {
  readonly bindings: readonly Binding[];
  /** Costs the same however many bindings and identity links there are. */
  resolve(input: RouteInput): Route;
  explain(input: RouteInput): Explanation;
  /** The first name in the identity links that lists this sender, in lower case. */
  linkedName(channel: string, senderId: string): string | undefined;
}

export function createRouter(options: RouterOptions): Router {
  const { dmScope = "per-channel-peer", groupScope = "per-group" } = options;
  const defaultAgentId = normalizeId(options.defaultAgentId);
  let index: RuleIndex | undefined;
  // Built for the first message, so that a start does not wait for it.
  const winnerOf = (message: Message): Winner | undefined =>
    findWinner((index ??= indexRules(options.bindings.map(toRule))), message);
  const linkedName = indexIdentityLinks(options.identityLinks ?? {});

  function toRoute(message: Message, winner: Winner | undefined): Route {
    const { channel, peer } = message;
    const agentId = winner?.rule.agentId ?? defaultAgentId;
    const session = winner?.rule.session;
    const conversation =
      peer.kind === "direct"
        ? directKey(message, linkedName(channel, peer.id) ?? peer.id, session?.dmScope ?? dmScope)
        : groupKey(message, session?.groupScope ?? groupScope);
    const sessionKey = `agent:${agentId}:${conversation}`.toLowerCase();
    return { agentId, matchedBy: winner?.tier ?? "default", sessionKey };
  }

  return {
    bindings: options.bindings,
    resolve(input) {
      const message = toMessage(input);
      return toRoute(message, winnerOf(message));
    },
    explain(input) {
      const message = toMessage(input);
      const winner = winnerOf(message);
      const rules = options.bindings.map(toRule);
      return { ...toRoute(message, winner), bindings: rules.map((rule) => judge(rule, message, winner)) };
    },
    linkedName,
  };
}

function directKey({ channel, accountId }: Message, person: string, scope: DmScope): string {
  switch (scope) {
    case "main":
      return "main";
    case "per-peer":
      return `direct:${person}`;
    case "per-channel-peer":
      return `${channel}:direct:${person}`;
    case "per-account-channel-peer":
      return `${channel}:${accountId}:direct:${person}`;
  }
}

function groupKey({ channel, peer }: Message, scope: GroupScope): string {
  return scope === "main" ? "main" : `${channel}:${peer.kind}:${peer.id}`;
}
