// The nodes of a cluster, for a person to read.
import { type GatewayNode, nodeState } from "@switchyard/protocol";
import { duration, table } from "./output.ts";

export function nodeLines(nodes: GatewayNode[]): string[] {
  const rows = nodes.map((node) => [
    node.isThis ? `${node.id} (this)` : node.id,
    nodeState(node),
    node.version,
    duration((node.seenAt - node.joinedAt) / 1000),
    String(node.jobs),
    String(node.commands),
    node.accounts.map(({ channel, accountId }) => `${channel}/${accountId}`).join(", "),
  ]);
  return table([["NODE", "STATE", "VERSION", "UP", "JOBS", "COMMANDS", "ACCOUNTS"], ...rows]);
}
