import type { LiveConfig } from "@switchyard/config";
import type { MethodResult } from "@switchyard/protocol";
import { gatewayPausedBy, otherNodeIds, type Runtime, type Services } from "@switchyard/runtime";
import { listNodes } from "./features/nodes.ts";

export interface StatusSources {
  version: string;
  config: LiveConfig;
  services: Services;
  runtime: Runtime;
}

/** The store writes, and every enabled account receives. Among several nodes, each answers for its own accounts. */
export function isReady({ services, runtime }: StatusSources): boolean {
  const { store } = services;
  if (!runtime.isServing || store.problem()) return false;
  if (otherNodeIds(store.cluster).length === 0)
    return runtime.accountStatuses().every(({ state }) => state === "receiving");
  // Otherwise one account's trouble, or its move between nodes, would take every node out of a load balancer.
  return runtime.report().accounts.every(({ state }) => state === "receiving" || state === "connecting");
}

export async function readStatus(sources: StatusSources): Promise<MethodResult<"status">> {
  const { version, config, services, runtime } = sources;
  const { store, models } = services;
  const { agents, defaultAgentId } = config.current;
  return {
    version,
    pid: process.pid,
    uptimeSeconds: Math.round(process.uptime()),
    ready: isReady(sources),
    pausedBy: (await gatewayPausedBy(store.read)) ?? null,
    store: { problem: store.problem() },
    config: config.status(),
    nodes: await listNodes(store, runtime),
    channels: runtime.accountStatuses(),
    agents: [...agents.values()].map(({ id, models: [primary], workspace }) => ({
      id,
      isDefault: id === defaultAgentId,
      model: primary.ref,
      workspace,
    })),
    troubledModels: models.troubled(),
    heldMessages: await store.read.held.count(),
    runs: await store.read.runs.countLive(),
    deliveries: {
      pending: await store.read.outbox.count(["pending", "sending"]),
      undelivered: await store.read.outbox.count(["failed", "in_doubt"]),
    },
    abandonedJobs: await store.read.jobs.count("dead"),
    pairingRequests: (await store.read.pairing.requests()).length,
    approvals: await store.read.approvals.countPending(),
    notices: await runtime.notices(),
    usage: await store.read.modelCalls.totalSince(new Date(store.now()).setHours(0, 0, 0, 0)),
  };
}
