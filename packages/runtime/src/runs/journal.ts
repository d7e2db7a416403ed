import type { ContextState, Message, Summary, ToolCall, TranscriptEntry, Withheld } from "@switchyard/protocol";
import type { AgentSessions, Lease, Run, Transaction } from "@switchyard/store";
import { aboutRun } from "./queue-run.ts";

const WITHHELD_SUMMARY = "[Left out: the model's provider refused this summary.]";

/** A running run's row and transcript. The copies in memory change only once the store's have. */
export class Journal {
  run: Run;
  history: TranscriptEntry[];
  context: ContextState;
  readonly lease: Lease;
  /** As they stood when this stretch of the run began. */
  readonly deferredCalls: readonly ToolCall[];
  readonly #startedAt: number;
  /** A second checkpoint in one transaction builds on the first. Weak, since a transaction holds its whole batch. */
  readonly #uncommitted = new WeakMap<Transaction, Run>();

  constructor(
    lease: Lease,
    run: Run,
    history: TranscriptEntry[],
    context: ContextState,
    deferredCalls: readonly ToolCall[],
  ) {
    this.lease = lease;
    this.run = run;
    this.history = history;
    this.context = context;
    this.deferredCalls = deferredCalls;
    this.#startedAt = performance.now() - run.activeMs;
  }

  get activeMs(): number {
    return Math.round(performance.now() - this.#startedAt);
  }

  async checkpoint(tx: Transaction, changes: Partial<Pick<Run, "status" | "steps" | "waitsFor">>): Promise<void> {
    const before = this.#uncommitted.get(tx) ?? this.run;
    const run = { ...before, ...changes, activeMs: this.activeMs };
    this.#uncommitted.set(tx, run);
    await tx.runs.checkpoint(run);
    tx.afterCommit(() => {
      this.run = run;
    });
  }

  async start(tx: Transaction): Promise<void> {
    await this.checkpoint(tx, { status: "running" });
    await tx.events.append({ event: "run.started", payload: aboutRun(this.run) });
  }

  async append(tx: Transaction, message: Message, runId = this.run.id): Promise<TranscriptEntry> {
    const entry = await this.#sessions(tx).append(this.run.sessionKey, runId, message);
    tx.afterCommit(() => this.history.push(entry));
    return entry;
  }

  async withhold(tx: Transaction, entryId: number, withheld: Withheld): Promise<void> {
    await this.#sessions(tx).withhold(entryId, withheld);
    tx.afterCommit(() => {
      this.history = this.history.map((entry) => (entry.id === entryId ? { ...entry, withheld } : entry));
    });
  }

  async withholdSummary(tx: Transaction): Promise<void> {
    const { summary } = this.context;
    if (summary) await this.saveContext(tx, { summary: { ...summary, text: WITHHELD_SUMMARY } });
  }

  async saveContext(tx: Transaction, changes: ContextState): Promise<void> {
    const context = { ...this.context, ...changes };
    await this.#sessions(tx).saveContext(this.run.sessionKey, context);
    tx.afterCommit(() => {
      this.context = context;
    });
  }

  async saveSummary(tx: Transaction, summary: Summary, keptIds: number[]): Promise<void> {
    const context = { ...this.context, summary, keptIds, failure: undefined };
    await this.#sessions(tx).saveSummary(this.run.sessionKey, context);
    tx.afterCommit(() => {
      this.context = context;
      this.history = this.history.filter(({ id }) => id >= summary.before || keptIds.includes(id));
    });
  }

  #sessions(tx: Transaction): AgentSessions {
    return tx.sessionsOf(this.run.agentId);
  }
}
