// The nodes of the cluster as the operator sees and drains them.
import { once } from "node:events";
import {
  COMMAND_NODES,
  type GatewayNode,
  type MethodHandlers,
  type MethodResult,
  type NodeReport,
  RequestError,
} from "@switchyard/protocol";
import { otherNodeIds, PeerCall, type Runtime } from "@switchyard/runtime";
import type { Cluster, Store } from "@switchyard/store";

type NodeMethods = MethodHandlers<"nodes.list" | "nodes.drain" | "nodes.resume">;
type Standing = Pick<NodeReport, "isDraining" | "jobs" | "accounts">;

const GLANCE_MS = 1500;
const NO_CLUSTER =
  "This gateway keeps its store in SQLite, so there is no other node to take its work. Just stop it: " +
  "what is unfinished resumes at the next start. Several gateways need store.url.";
const LAST_DRAINED =
  "No node is serving now. Nothing is received, run or sent until a node is resumed or another one starts.";

export async function listNodes(store: Store, runtime: Runtime): Promise<GatewayNode[]> {
  const { cluster } = store;
  if (!cluster) return [];
  const commandNodes = [...(await store.read.marks.list(COMMAND_NODES, "")).values()];
  return cluster.nodes().map(({ id, joinedAt, seenAt, report }) => {
    const isThis = id === cluster.nodeId;
    const commands = commandNodes.filter((nodeId) => nodeId === id).length;
    return { id, isThis, joinedAt, seenAt, commands, ...report, ...(isThis && runtime.report()) };
  });
}

export function nodesFeature(store: Store, runtime: Runtime): NodeMethods {
  const { cluster } = store;
  const standing = new PeerCall(cluster, "standing", ({ isDraining }: { isDraining?: boolean }): Standing => {
    if (isDraining !== undefined) runtime.setDraining(isDraining);
    return runtime.report();
  });

  /** The nodes are asked, since the roll is a beat old and the operator may just have drained one. */
  async function isAnyServing({ nodeId }: Cluster): Promise<boolean> {
    const ids = [nodeId, ...otherNodeIds(cluster)];
    const answers = await standing.askEach(ids, {}, GLANCE_MS);
    return [...answers.values()].some(({ isDraining }) => !isDraining);
  }

  async function setDraining(wanted: string | undefined, isDraining: boolean): Promise<MethodResult<"nodes.drain">> {
    if (!cluster) throw new RequestError("bad_request", NO_CLUSTER);
    const id = wanted ?? cluster.nodeId;
    if (!cluster.nodes().some((node) => node.id === id)) await nextBeat(cluster);
    const node = nodeNamed(await listNodes(store, runtime), id);
    const confirmed = await standing.ask(node.id, { isDraining });
    let isLast = isDraining && !(await isAnyServing(cluster));
    if (isLast) isLast = !(await nextBeat(cluster).then(() => isAnyServing(cluster)));
    return { node: { ...node, ...confirmed }, warning: isLast ? LAST_DRAINED : undefined };
  }

  return {
    "nodes.list": () => listNodes(store, runtime),
    "nodes.drain": ({ id }) => setDraining(id, true),
    "nodes.resume": ({ id }) => setDraining(id, false),
  };
}

/** A node that has just joined is on the roll only after it. */
async function nextBeat({ signals }: Cluster): Promise<void> {
  await once(signals, "beat", { signal: AbortSignal.timeout(2 * GLANCE_MS) }).catch(() => {});
}

function nodeNamed(nodes: GatewayNode[], id: string): GatewayNode {
  const node = nodes.find((each) => each.id === id);
  if (node) return node;
  const known = nodes.map((each) => each.id).join(", ");
  throw new RequestError("not_found", `There is no node "${id}". Each start has a new id. The nodes are: ${known}.`);
}
