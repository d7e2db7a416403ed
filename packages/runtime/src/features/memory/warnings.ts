import type { Logger, StatusNotice } from "@switchyard/protocol";

/** What is wrong with memory at present. Each matter is logged once, when it begins. */
export class Warnings {
  readonly #log: Logger;
  readonly #byAgent = new Map<string, Map<string, string>>();

  constructor(log: Logger) {
    this.#log = log;
  }

  raise(agentId: string, matter: string, message: string): void {
    const matters = this.#byAgent.get(agentId) ?? new Map<string, string>();
    if (!matters.has(matter)) this.#log.warn({ agent: agentId }, message);
    this.#byAgent.set(agentId, matters.set(matter, message));
  }

  clear(agentId: string, matter: string): void {
    this.#byAgent.get(agentId)?.delete(matter);
  }

  /** Forgets the agents that are gone, and the embeddings of those that have none any more. */
  prune(agents: ReadonlyMap<string, { memory: { embeddings?: unknown } }>): void {
    for (const agentId of this.#byAgent.keys()) {
      const agent = agents.get(agentId);
      if (!agent) this.#byAgent.delete(agentId);
      else if (!agent.memory.embeddings) this.clear(agentId, "embeddings");
    }
  }

  notices(): StatusNotice[] {
    return [...this.#byAgent].flatMap(([agentId, matters]) =>
      [...matters.values()].map((message) => ({
        severity: "warning" as const,
        subject: `memory of ${agentId}`,
        message,
      })),
    );
  }
}
