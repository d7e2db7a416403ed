// The tester's message, as it is typed and kept in the URL.
import type { PeerKind, RouteInput } from "@switchyard/protocol";
import type { Binding } from "./bindings.ts";

export const PEER_KINDS: readonly PeerKind[] = ["direct", "group", "channel"];

const QUESTION_FIELDS = ["channel", "account", "kind", "peer", "parent", "guild", "team", "roles"] as const;

export type Question = Record<(typeof QUESTION_FIELDS)[number], string>;

export function readQuestion(params: URLSearchParams): Question {
  return Object.fromEntries(QUESTION_FIELDS.map((field) => [field, params.get(field) ?? ""])) as Question;
}

export function questionSearch(question: Partial<Question>): string {
  return `?${new URLSearchParams(Object.entries(question).filter(([, value]) => value !== ""))}`;
}

/** Undefined until there is enough to ask. */
export function toRouteInput(question: Question): RouteInput | undefined {
  if (!question.channel || !question.peer) return undefined;
  const kind = PEER_KINDS.find((known) => known === question.kind) ?? "direct";
  return {
    channel: question.channel,
    accountId: question.account || undefined,
    peer: { kind, id: question.peer },
    parentPeer: question.parent ? { kind, id: question.parent } : undefined,
    guildId: question.guild || undefined,
    teamId: question.team || undefined,
    memberRoleIds: question.roles.split(/[\s,]+/).filter(Boolean),
  };
}

/** A message that the binding matches, though another may still outrank it. */
export function exampleFor({ match }: Binding): Question {
  return {
    channel: match.channel,
    account: match.accountId === "*" ? "" : (match.accountId ?? ""),
    kind: match.peer?.kind ?? (match.guildId ? "channel" : "direct"),
    peer: match.peer && match.peer.id !== "*" ? match.peer.id : "anyone",
    parent: "",
    guild: match.guildId ?? "",
    team: match.teamId ?? "",
    roles: match.roles?.[0] ?? "",
  };
}
