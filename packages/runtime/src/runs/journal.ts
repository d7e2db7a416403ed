import type { ModelReply } from "@switchyard/models";
import type { Message, TranscriptEntry, Withheld } from "@switchyard/protocol";
import type { AgentSessions, Lease, Run, Transaction } from "@switchyard/store";

/** A running run's row and transcript. The copies in memory change only once the store's have. */
export class Journal {
  run: Run;
  history: TranscriptEntry[];
  readonly lease: Lease;
  readonly #startedAt: number;

  constructor(lease: Lease, run: Run, history: TranscriptEntry[]) {
    this.lease = lease;
    this.run = run;
    this.history = history;
    this.#startedAt = performance.now() - run.activeMs;
  }

  get activeMs(): number {
    return Math.round(performance.now() - this.#startedAt);
  }

  async checkpoint(tx: Transaction, changes: Partial<Pick<Run, "status" | "steps" | "openCallId">>): Promise<void> {
    const run = { ...this.run, ...changes, activeMs: this.activeMs };
    await tx.runs.checkpoint(run);
    tx.afterCommit(() => {
      this.run = run;
    });
  }

  async append(tx: Transaction, message: Message): Promise<void> {
    const entry = await this.#sessions(tx).append(this.run.sessionKey, this.run.id, message);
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
