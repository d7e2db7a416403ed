// From someone who has been admitted to the agent, session and audience that their words belong to.
import type { AgentConfig, Config } from "@switchyard/config";
import {
  type Account,
  ADMIN_CHANNEL,
  type Arrival,
  type Audience,
  DEFAULT_ACCOUNT,
  type Peer,
  type RouteInput,
} from "@switchyard/protocol";
import type { Origin } from "@switchyard/store";
import { agentNamed } from "../runs/turns.ts";
import type { Place } from "./access.ts";
import type { Standing } from "./standing.ts";

/** Whoever holds the admin token. */
export const OPERATOR: Audience = { kind: "person", id: "operator", isOwner: true };

/** For work that the operator begins outside any conversation. `name` stands for the chat that it lacks. */
export function operatorOrigin(name: string): Origin {
  const address = { channel: ADMIN_CHANNEL, accountId: DEFAULT_ACCOUNT, chatId: name };
  return {
    address,
    sessionKey: name,
    sender: { id: OPERATOR.id, name: "the operator" },
    places: [],
    audience: OPERATOR,
  };
}

export interface Speaker {
  account: Account;
  agent: AgentConfig;
  origin: Origin;
  /** True of an owner in a group too, where the audience is the group. */
  isOwner: boolean;
  /** The setting that chose the agent. */
  routedBy: string;
}

export function speakerOf(arrival: Arrival, config: Config, { account, isOwner }: Standing, place: Place): Speaker {
  const { address, sender, sessionThread } = arrival;
  const route = lastingRoute(arrival);
  const usual = config.router.resolve(route);
  // The operator may already have written a migrated group's new id into a binding.
  const renamed = arrival.formerChatId ? config.router.resolve(arrival.route) : undefined;
  const decision =
    renamed?.matchedBy === "binding.peer" || renamed?.matchedBy === "binding.peer.parent" ? renamed : usual;

  const agentId = place.agent?.id ?? decision.agentId;
  const conversation = usual.sessionKey.slice(`agent:${usual.agentId}:`.length);
  const thread = sessionThread ? `:thread:${sessionThread.toLowerCase()}` : "";
  return {
    account,
    agent: agentNamed(config, agentId),
    isOwner,
    routedBy:
      place.agent?.setting ??
      (decision.matchedBy === "default" ? "agents (the default)" : `bindings (${decision.matchedBy})`),
    origin: {
      address,
      sender,
      places: arrival.places,
      sessionKey: `agent:${agentId}:${conversation}${thread}`,
      audience: audienceOf({ ...arrival, route }, config, isOwner),
      isThread: Boolean(sessionThread ?? route.parentPeer),
      route: route.peer.kind === "direct" ? undefined : { ...route, memberRoleIds: undefined },
      instructions: place.instructions.join("\n\n") || undefined,
    },
  };
}

/** A group that its platform has renumbered keeps the agent, history and memory of its first id. */
function lastingRoute({ route, address, formerChatId }: Arrival): RouteInput {
  if (!formerChatId) return route;
  const former = (peer: Peer): Peer => ({ ...peer, id: peer.id.replace(address.chatId, formerChatId) });
  return { ...route, peer: former(route.peer), parentPeer: route.parentPeer && former(route.parentPeer) };
}

export function audienceOf(
  { route, sender, isPrivateThread }: Pick<Arrival, "route" | "sender" | "isPrivateThread">,
  config: Config,
  isOwner: boolean,
): Audience {
  const { channel, peer, parentPeer } = route;
  if (peer.kind !== "direct") {
    const room = isPrivateThread ? peer : (parentPeer ?? peer);
    return { kind: "group", id: folderName(`${channel}-${room.id}`), isOwner: false };
  }
  const name = config.router.linkedName(channel, sender.id) ?? `${channel}-${sender.id}`;
  return { kind: "person", id: folderName(name), isOwner };
}

/** Different names stay different, and none can climb out of its folder. */
export function folderName(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}_-]/gu, (other) => `~${other.codePointAt(0)?.toString(16)}~`);
}
