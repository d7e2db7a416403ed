// Behind a load balancer, a sign-in link opens on any node. Its code moves there, so it still works only once.
import { otherNodeIds, PeerCall } from "@switchyard/runtime";
import type { Cluster } from "@switchyard/store";
import { type Credentials, keyOfCode } from "./credentials.ts";

const PATIENCE_MS = 2000;

/** Gives the way to bring a code here from the node that issued it. */
export function shareCodes(cluster: Cluster | undefined, credentials: Credentials): (code: string) => Promise<void> {
  const take = new PeerCall(cluster, "sign-in code", (key: string) => credentials.takeCode(key));
  return async (code) => {
    const key = keyOfCode(code);
    if (credentials.hasCode(key)) return;
    const answers = await take.askEach(otherNodeIds(cluster), key, PATIENCE_MS);
    const lifeMs = Math.max(0, ...answers.values());
    if (lifeMs > 0) credentials.keepCode(key, lifeMs);
  };
}
