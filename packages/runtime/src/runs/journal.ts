import type { ModelReply } from "@switchyard/models";
import type { Message, ToolCall, TranscriptEntry, Withheld } from "@switchyard/protocol";
import type { AgentSessions, Lease, Run, Transaction } from "@switchyard/store";
import { aboutRun } from "./queue-run.ts";

/** A running run's row and transcript. The copies in memory change only once the store's have. */
export class Journal {
  run: Run;
  history: TranscriptEntry[];
  readonly lease: Lease;
  /** As they stood when this stretch of the run began. */
  readonly deferredCalls: readonly ToolCall[];
  readonly #startedAt: number;

  constructor(lease: Lease, run: Run, history: TranscriptEntry[], deferredCalls: readonly ToolCall[]) {
    this.lease = lease;
    this.run = run;
    this.history = history;
    this.deferredCalls = deferredCalls;
    this.#startedAt = performance.now() - run.activeMs;
  }

  get activeMs(): number {
    return Math.round(performance.now() - this.#startedAt);
  }

  async checkpoint(tx: Transaction, changes: Partial<Pick<Run, "status" | "steps" | "waitsFor">>): Promise<void> {
    const run = { ...this.run, ...changes, activeMs: this.activeMs };
    await tx.runs.checkpoint(run);
    tx.afterCommit(() => {
      this.run = run;
    });
  }

  async start(tx: Transaction): Promise<void> {
    await this.checkpoint(tx, { status: "running" });
    await tx.events.append({ event: "run.started", payload: aboutRun(this.run) });
  }

  async append(tx: Transaction, message: Message, runId = this.run.id): Promise<void> {
    const entry = await this.#sessions(tx).append(this.run.sessionKey, runId, message);
    tx.afterCommit(() => this.history.push(entry));
  }

  async appendReply(tx: Transaction, reply: ModelReply): Promise<void> {
    await this.append(tx, reply.message);
    await this.countReply(tx, reply);
  }

  countReply(tx: Transaction, reply: ModelReply): Promise<void> {
    return tx.modelCalls.add(this.run, reply.model.ref, reply.usage);
  }

  async withhold(tx: Transaction, entry: TranscriptEntry, withheld: Withheld): Promise<void> {
    await this.#sessions(tx).withhold(entry.id, withheld);
    tx.afterCommit(() => {
      entry.withheld = withheld;
    });
  }

  async startWindowAt(tx: Transaction, start: TranscriptEntry): Promise<void> {
    await this.#sessions(tx).startWindowAt(this.run.sessionKey, start.id);
    tx.afterCommit(() => {
      this.history = this.history.filter((entry) => entry.id >= start.id);
    });
  }

  #sessions(tx: Transaction): AgentSessions {
    return tx.sessionsOf(this.run.agentId);
  }
}
