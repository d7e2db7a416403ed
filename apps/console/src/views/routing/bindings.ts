// How bindings are put into words.
import type { MethodResult } from "@switchyard/protocol";

export type Binding = MethodResult<"bindings.list">[number];
export type Explanation = MethodResult<"route.explain">;
export type Verdict = Explanation["bindings"][number];

/** As `telegram/default`, or `telegram/*` for every account. */
export function accountKey(channel: string, accountId: string | undefined): string {
  return `${channel.trim()}/${accountId?.trim() || "default"}`.toLowerCase();
}

/** What a binding asks of a message, beyond its channel and account. */
export function describeMatch({ match: { peer, guildId, teamId, roles } }: Binding): string {
  const conditions = [
    peer && (peer.id === "*" ? `any ${peer.kind}` : `${peer.kind} ${peer.id}`),
    guildId && `server ${guildId}`,
    teamId && `workspace ${teamId}`,
    roles?.length && `role ${roles.join(" or ")}`,
  ];
  return conditions.filter(Boolean).join(", ") || "every message";
}

export function winnerOf(explanation: Explanation): Verdict | undefined {
  return explanation.bindings.find((verdict) => verdict.outcome === "won");
}
