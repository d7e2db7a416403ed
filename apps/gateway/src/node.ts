// This gateway as a node of a cluster: what it says of itself, and what it shares with the others' consoles.
import { hostname } from "node:os";
import { errorMessage, type NodeReport, type PassingEvent } from "@switchyard/protocol";
import type { Runtime, Services } from "@switchyard/runtime";
import type { Cluster } from "@switchyard/store";
import type { EventBus } from "./event-bus.ts";
import { StartError } from "./start-error.ts";

export interface NodeParts {
  services: Services;
  runtime: Runtime;
  url: string;
  version: string;
  digests: () => NodeReport["digests"];
}

/** Gives the way to announce an event to the watchers of every node. */
export function shareAnnouncements(bus: EventBus, cluster: Cluster | undefined): (event: PassingEvent) => void {
  if (!cluster) return bus.announce;
  cluster.heard.on("passing", bus.announce);
  return (event) => {
    bus.announce(event);
    cluster.tell("passing", event);
  };
}

export async function joinCluster(cluster: Cluster, parts: NodeParts): Promise<void> {
  const { services, runtime, url, version, digests } = parts;
  const report = (): NodeReport => ({
    host: hostname(),
    pid: process.pid,
    url,
    version,
    digests: digests(),
    ...runtime.report(),
  });
  await cluster.join(services.log, report).catch((error: unknown) => {
    throw new StartError(`This gateway could not join the others: ${errorMessage(error)}. Check Postgres.`);
  });
  services.log.info({ node: cluster.nodeId, nodes: cluster.nodes().length }, "Joined the cluster");
}
