import type { Config } from "@switchyard/config";
import type { Audience, Inbound } from "@switchyard/protocol";

/** Whoever holds the admin token. */
export const OPERATOR: Audience = { kind: "person", id: "operator", isOwner: true };

export function audienceOf({ route, sender, address }: Inbound, config: Config, isPairedOwner: boolean): Audience {
  const { channel } = address;
  if (route.peer.kind !== "direct") {
    return { kind: "group", id: folderName(`${channel}-${(route.parentPeer ?? route.peer).id}`), isOwner: false };
  }
  return {
    kind: "person",
    id: folderName(config.router.linkedName(channel, sender.id) ?? `${channel}-${sender.id}`),
    isOwner: isPairedOwner || config.owners.has(`${channel}:${sender.id}`),
  };
}

/** Different names stay different, and none can climb out of its folder. */
function folderName(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}_-]/gu, (other) => `~${other.codePointAt(0)?.toString(16)}~`);
}
