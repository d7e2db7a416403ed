// Gives the summarising engine its model, storage and memory for one run.
import type { Compaction, ContextHost, ContextSettings } from "@switchyard/agent";
import type { ModelRequest, ModelResult, ToolSpec } from "@switchyard/models";
import { type ContextState, errorMessage, type TranscriptEntry } from "@switchyard/protocol";
import { appendDailyNote } from "@switchyard/tools";
import { framed } from "../../runs/framing.ts";
import type { Journal } from "../../runs/journal.ts";
import { isBackground } from "../../runs/kinds.ts";
import { aboutRun } from "../../runs/queue-run.ts";
import type { RunHost } from "../../runs/run-host.ts";
import type { RunSetting } from "../../runs/setting.ts";

export class RunContext implements ContextHost {
  readonly runId: string;
  readonly system: string;
  readonly tools: readonly ToolSpec[];
  readonly settings: ContextSettings;
  readonly frame = framed;
  readonly #host: RunHost;
  readonly #journal: Journal;
  readonly #setting: RunSetting;

  constructor(host: RunHost, journal: Journal, setting: RunSetting) {
    const { compaction } = setting.agent;
    this.runId = host.runId;
    this.system = host.system;
    this.tools = host.tools;
    this.settings = {
      ...compaction,
      model: host.models[0],
      summaryModel: (compaction.models ?? host.models)[0],
      hasOneTask: isBackground(journal.run),
    };
    this.#host = host;
    this.#journal = journal;
    this.#setting = setting;
  }

  get history(): readonly TranscriptEntry[] {
    return this.#journal.history;
  }

  get state(): ContextState {
    return this.#journal.context;
  }

  now(): number {
    return this.#setting.services.store.now();
  }

  async unfinishedRuns(): Promise<string[]> {
    const live = await this.#setting.services.store.read.runs.live(this.#journal.run.sessionKey);
    return live.map(({ id }) => id).filter((id) => id !== this.runId);
  }

  callSummariser(request: ModelRequest): Promise<ModelResult | undefined> {
    return this.#host.callSummariser(request);
  }

  saveState(changes: ContextState): Promise<void> {
    return this.#journal.lease.transaction((tx) => this.#journal.saveContext(tx, changes));
  }

  async saveCompaction({ summary, keptIds, notes }: Compaction): Promise<void> {
    const { run, lease } = this.#journal;
    const sizes = { tokensBefore: summary.tokensBefore, tokensAfter: summary.tokensAfter };
    if (notes && (await this.#mayRemember())) await this.#remember(notes);
    await lease.transaction(async (tx) => {
      await this.#journal.saveSummary(tx, summary, keptIds);
      await tx.events.append({ event: "context.compacted", payload: { ...aboutRun(run), ...sizes } });
      await lease.noteProgress(tx);
    });
    this.#setting.services.log.info(
      { run: run.id, session: run.sessionKey, ...sizes },
      "A conversation was summarised",
    );
  }

  async saveFailure(failure: NonNullable<ContextState["failure"]>): Promise<void> {
    const { run, lease } = this.#journal;
    const { log, redact } = this.#setting.services;
    const reason = redact(failure.reason);
    const notice =
      `I could not summarise this conversation: ${reason}\nNothing is lost, but until a summary succeeds ` +
      "I may not see its older parts. I will try again later; /compact tries now, and /new starts afresh.";
    await lease.transaction(async (tx) => {
      await this.#journal.saveContext(tx, { failure: { ...failure, reason } });
      const payload = { ...aboutRun(run), reason, retryAt: failure.retryAt };
      await tx.events.append({ event: "context.failed", payload });
      // The chat hears of a string of failures once, and `/compact` gives its own answer.
      if (failure.count === 1 && run.kind !== "context") await this.#host.notify(tx, notice);
      else tx.afterCommit(() => log.warn({ run: run.id, session: run.sessionKey }, `A summary failed: ${reason}`));
    });
  }

  async #mayRemember(): Promise<boolean> {
    const { run } = this.#journal;
    const { agent, services } = this.#setting;
    if (!agent.compaction.memoryFlush || isBackground(run)) return false;
    return services.store.read.sessionsOf(agent.id).isPrivateTo(run.sessionKey, run.origin.audience);
  }

  /** Memory that cannot be written must not stop the conversation, whose transcript still holds everything. */
  async #remember(notes: string): Promise<void> {
    const { run, lease } = this.#journal;
    const { workspace, timeZone } = this.#setting.agent;
    const [, day = ""] = this.#setting.services.clock.format(this.now(), timeZone).split(" ");
    try {
      appendDailyNote({ workspace, audience: run.origin.audience }, day, notes);
    } catch (error) {
      const notice = `I could not save notes to memory before summarising this conversation: ${errorMessage(error)}`;
      await lease.transaction((tx) => this.#host.notify(tx, notice));
    }
  }
}
