// The nodes of the cluster as the operator sees and drains them.
import {
  COMMAND_NODES,
  type GatewayNode,
  type MethodHandlers,
  type MethodResult,
  type NodeReport,
  RequestError,
} from "@switchyard/protocol";
import { PeerCall, type Runtime } from "@switchyard/runtime";
import type { Store } from "@switchyard/store";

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
  async function isAnyServing(nodes: GatewayNode[]): Promise<boolean> {
    const ids = nodes.map(({ id }) => id);
    const answers = await standing.askEach(ids, {}, GLANCE_MS);
    return [...answers.values()].some(({ isDraining }) => !isDraining);
  }

  async function setDraining(wanted: string | undefined, isDraining: boolean): Promise<MethodResult<"nodes.drain">> {
    if (!cluster) throw new RequestError("bad_request", NO_CLUSTER);
    const nodes = await listNodes(store, runtime);
    const node = nodeNamed(nodes, wanted ?? cluster.nodeId);
    const confirmed = await standing.ask(node.id, { isDraining });
    const isLast = isDraining && !(await isAnyServing(nodes.filter((other) => other !== node)));
    return { node: { ...node, ...confirmed }, warning: isLast ? LAST_DRAINED : undefined };
  }

  return {
    "nodes.list": () => listNodes(store, runtime),
    "nodes.drain": ({ id }) => setDraining(id, true),
    "nodes.resume": ({ id }) => setDraining(id, false),
  };
}

function nodeNamed(nodes: GatewayNode[], id: string): GatewayNode {
  const node = nodes.find((each) => each.id === id);
  if (node) return node;
  const known = nodes.map((each) => each.id).join(", ");
  throw new RequestError("not_found", `There is no node "${id}". Each start has a new id. The nodes are: ${known}.`);
}
