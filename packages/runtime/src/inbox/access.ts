// Who may talk. This comes before routing: a binding grants nothing.
import type { AccessRules, Arrival, PlaceRules } from "@switchyard/protocol";

/** What holds in one group, channel or topic, with all that it inherits. */
export interface Place {
  /** The key that asks for a mention, unless none is needed. */
  mentionSetting?: string;
  instructions: string[];
  agent?: { id: string; setting: string };
}

export type Admission =
  { kind: "admit"; place: Place } | { kind: "pair" } | { kind: "refuse"; reason: string; setting: string };

const DIRECT_CHAT: Admission = { kind: "admit", place: { instructions: [] } };

type Who = Pick<Arrival, "sender" | "places">;

export function admit(arrival: Who, rules: AccessRules, isPaired: boolean): Admission {
  if (arrival.sender.isBot && !rules.allowBots) return refuse("the sender is a bot", `${rules.setting}.allowBots`);
  return arrival.places.length === 0 ? admitDirect(arrival, rules, isPaired) : admitInGroup(arrival, rules);
}

export function isListed(ids: readonly string[], id: string): boolean {
  return ids.includes("*") || ids.includes(id);
}

function refuse(reason: string, setting: string): Admission {
  return { kind: "refuse", reason, setting };
}

function admitDirect({ sender }: Who, rules: AccessRules, isPaired: boolean): Admission {
  if (rules.dmPolicy === "disabled") return refuse("dmPolicy is disabled", `${rules.setting}.dmPolicy`);
  if (isListed(rules.allowFrom, sender.id)) return DIRECT_CHAT;
  if (rules.dmPolicy !== "pairing") return refuse("the sender is not in allowFrom", `${rules.setting}.allowFrom`);
  return isPaired ? DIRECT_CHAT : { kind: "pair" };
}

function admitInGroup({ places, sender }: Who, rules: AccessRules): Admission {
  if (rules.groupPolicy === "disabled") return refuse("groupPolicy is disabled", `${rules.setting}.groupPolicy`);

  const path: PlaceRules[] = [rules.places];
  let outer = rules.places;
  for (const names of places) {
    const inner = [...names, "*"].map((name) => outer.inner.get(name)).find(Boolean);
    if (!inner && outer.listedIn) return refuse(`${names[0]} is not listed, and neither is "*"`, outer.listedIn);
    if (!inner) break;
    path.push(inner);
    outer = inner;
  }

  const switched = path.findLast((place) => place.enabled !== undefined);
  if (switched?.enabled === false) return refuse("this place is switched off", `${switched.setting}.enabled`);
  const senders = path.findLast((place) => place.senders)?.senders;
  if (senders && !isListed(senders.ids, sender.id)) return refuse("the sender may not talk here", senders.setting);

  const mentionRule = path.findLast((place) => place.requireMention !== undefined) ?? outer;
  const assigned = path.findLast((place) => place.agentId);
  return {
    kind: "admit",
    place: {
      mentionSetting: mentionRule.requireMention === false ? undefined : `${mentionRule.setting}.requireMention`,
      instructions: path.flatMap((place) => place.systemPrompt ?? []),
      agent: assigned?.agentId ? { id: assigned.agentId, setting: `${assigned.setting}.agentId` } : undefined,
    },
  };
}
