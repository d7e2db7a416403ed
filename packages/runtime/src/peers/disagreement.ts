// While an edit or an upgrade goes round the nodes, one may accept what another would refuse.
import { isDeepStrictEqual } from "node:util";
import type { Run, Store } from "@switchyard/store";
import { otherNodeIds } from "./peer-call.ts";

/** By then a node's report shows the configuration that it accepted the run under. */
const REPORTED_MS = 3000;
const PATIENCE_MS = 5 * 60_000;

export function nodesDisagree({ cluster }: Store): boolean {
  const [first, ...others] = cluster?.nodes() ?? [];
  return others.some(({ report }) => !isDeepStrictEqual(report.digests, first?.report.digests));
}

/** Whether a run that this node's configuration refuses should be left to the other nodes for now. */
export function mayAnotherNodeAccept(store: Store, run: Run): boolean {
  if (otherNodeIds(store.cluster).length === 0) return false;
  return store.now() - run.createdAt < (nodesDisagree(store) ? PATIENCE_MS : REPORTED_MS);
}
