// Reaches a background command on whichever node has its process.
import { ToolError } from "@switchyard/agent";
import { COMMAND_NODES, errorMessage } from "@switchyard/protocol";
import type { Store } from "@switchyard/store";
import { otherNodeIds, PeerCall } from "../../peers/peer-call.ts";
import type { CommandFacts, Processes, Progress, Reading, Viewer } from "./processes.ts";

type Method = "list" | "wait" | "read" | "markRead" | "write" | "stop" | "forget";
type Place = Pick<CommandFacts, "id" | "nodeId">;

/** Well within the time that a call to another node may take. */
export const WAIT_SLICE_MS = 2000;
/** It travels through the database's notifications. */
const MAX_REMOTE_CHARS = 1_000_000;

export class Reach {
  /** Empty without a cluster. */
  readonly nodeId: string;
  readonly #store: Store;
  readonly #processes: Processes;
  readonly #call: PeerCall<{ method: Method; params: unknown }, unknown>;

  constructor(store: Store, processes: Processes) {
    this.nodeId = store.cluster?.nodeId ?? "";
    this.#store = store;
    this.#processes = processes;
    this.#call = new PeerCall(store.cluster, "commands", ({ method, params }): unknown =>
      processes[method](params as never),
    );
  }

  /** Throws a ToolError when the node does not answer. */
  async on<Name extends Method>(
    nodeId: string,
    method: Name,
    params: Parameters<Processes[Name]>[0],
  ): Promise<Awaited<ReturnType<Processes[Name]>>> {
    try {
      return (await this.#call.ask(nodeId, { method, params })) as Awaited<ReturnType<Processes[Name]>>;
    } catch (error) {
      throw new ToolError(errorMessage(error));
    }
  }

  /** Oldest first. `silent` names the nodes that did not say what they have. */
  async list(viewer: Viewer): Promise<{ commands: CommandFacts[]; silent: string[] }> {
    const { cluster, read } = this.#store;
    // The roll is a beat old, and may lack a node that has begun a command since.
    const holders = cluster ? (await read.marks.list(COMMAND_NODES, "")).values() : [];
    const nodeIds = new Set([this.nodeId, ...otherNodeIds(cluster), ...holders]);
    const answers = await this.#call.askEach(nodeIds, { method: "list", params: viewer });
    const commands = ([...answers.values()] as CommandFacts[][]).flat().sort((a, b) => (a.id < b.id ? -1 : 1));
    return { commands, silent: [...nodeIds].filter((id) => !answers.has(id)) };
  }

  async wait({ id, nodeId }: Place, signal: AbortSignal, limitMs?: number): Promise<Progress> {
    if (nodeId === this.nodeId) return this.#processes.wait({ id, limitMs }, signal);
    for (let leftMs = limitMs ?? Infinity; ; leftMs -= WAIT_SLICE_MS) {
      const progress = await this.on(nodeId, "wait", { id, limitMs: Math.min(leftMs, WAIT_SLICE_MS) });
      signal.throwIfAborted();
      if (progress !== "running" || leftMs <= WAIT_SLICE_MS) return progress;
    }
  }

  read({ id, nodeId }: Place, isWhole: boolean): Promise<Reading | undefined> {
    return this.on(nodeId, "read", { id, isWhole, maxChars: nodeId === this.nodeId ? undefined : MAX_REMOTE_CHARS });
  }
}
