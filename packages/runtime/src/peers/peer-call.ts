// A function that each node serves and any node can call. A request and its reply are notices, so either can be lost.
import { randomUUID } from "node:crypto";
import { errorMessage, type PeerMessages, RequestError } from "@switchyard/protocol";
import type { Cluster } from "@switchyard/store";

export type Peers = Pick<Cluster, "nodeId" | "heard" | "tell">;

const PATIENCE_MS = 5000;

/** Its parameters and its result travel as JSON. */
export class PeerCall<Params, Result> {
  readonly #cluster: Peers | undefined;
  readonly #name: string;
  readonly #serve: (params: Params) => Result | Promise<Result>;
  readonly #waiting = new Map<string, (reply: PeerMessages["reply"]) => void>();

  constructor(cluster: Peers | undefined, name: string, serve: (params: Params) => Result | Promise<Result>) {
    this.#cluster = cluster;
    this.#name = name;
    this.#serve = serve;
    cluster?.heard.on("reply", (reply) => this.#waiting.get(reply.id)?.(reply));
    cluster?.heard.on("request", (request) => {
      if (request.to === cluster.nodeId && request.name === name) void this.#answer(cluster, request);
    });
  }

  /** Rejects with an `unavailable` RequestError when another node fails or is silent. It may have acted all the same. */
  async ask(nodeId: string, params: Params, patienceMs = PATIENCE_MS): Promise<Result> {
    const cluster = this.#cluster;
    if (!cluster || nodeId === cluster.nodeId) return this.#serve(params);
    const id = randomUUID();
    const reply = await new Promise<PeerMessages["reply"]>((resolve) => {
      const timer = setTimeout(resolve, patienceMs, { id, problem: `it did not answer in ${patienceMs / 1000} s` });
      this.#waiting.set(id, (heard) => {
        clearTimeout(timer);
        resolve(heard);
      });
      cluster.tell("request", { id, to: nodeId, name: this.#name, params });
    });
    this.#waiting.delete(id);
    if (reply.problem === undefined) return reply.result as Result;
    throw new RequestError("unavailable", `The node ${nodeId} could not be asked: ${reply.problem}. Try again.`);
  }

  /** The results of those that answered, by node. */
  async askEach(nodeIds: Iterable<string>, params: Params, patienceMs?: number): Promise<Map<string, Result>> {
    const results = new Map<string, Result>();
    await Promise.allSettled([...nodeIds].map(async (id) => results.set(id, await this.ask(id, params, patienceMs))));
    return results;
  }

  async #answer(cluster: Peers, { id, params }: PeerMessages["request"]): Promise<void> {
    try {
      cluster.tell("reply", { id, result: await this.#serve(params as Params) });
    } catch (error) {
      cluster.tell("reply", { id, problem: errorMessage(error) });
    }
  }
}

export function otherNodeIds(cluster: Cluster | undefined): string[] {
  return cluster?.nodes().flatMap(({ id }) => (id === cluster.nodeId ? [] : id)) ?? [];
}
