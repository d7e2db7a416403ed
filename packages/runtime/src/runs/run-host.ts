// Gives the agent's loop its model, tools and storage for one run.

import { createHash } from "node:crypto";
import { type LoopHost, type RequestWith, SUMMARY_ID, visibleAnswer, visibleDraft } from "@switchyard/agent";
import {
  describeModel,
  type ModelFailure,
  type ModelReply,
  type ModelRequest,
  type ModelResult,
  type ToolSpec,
} from "@switchyard/models";
import {
  MAX_TIMER_MS,
  type ModelChain,
  type ModelSpec,
  type ToolCall,
  type TranscriptEntry,
  textOf,
  type WaitReason,
  type Withheld,
} from "@switchyard/protocol";
import type { Transaction } from "@switchyard/store";
import { Meter } from "../budgets/meter.ts";
import { PaidCalls } from "../budgets/paid-calls.ts";
import { releaseReservation } from "../budgets/reservations.ts";
import { tellChat } from "../outbox/post.ts";
import { message as messageTool } from "../tools/message.ts";
import { sessionsSpawn } from "../tools/sessions-spawn.ts";
import type { Journal } from "./journal.ts";
import { isBackground, RUN_TRAITS } from "./kinds.ts";
import { chainOf } from "./model-chain.ts";
import { aboutRun } from "./queue-run.ts";
import type { RunSetting } from "./setting.ts";
import { ToolRunner } from "./tool-runner.ts";

/** The longest tool result, and the most of the context window that one may take. */
const MAX_RESULT_CHARS = 40_000;
/** No model reads it. Above a workflow's limit on outputs, so that one which was clipped fails that check. */
const MAX_STEP_RESULT_CHARS = 250_000;
const RESULT_CHARS_PER_WINDOW_TOKEN = 0.5;

export class RunHost implements LoopHost {
  readonly runId: string;
  readonly system: string;
  readonly tools: readonly ToolSpec[];
  readonly pollingTools: readonly string[];
  readonly models: ModelChain;
  readonly meter: Meter;
  readonly paidCalls: PaidCalls;
  /** What a person may see of the reply being written. */
  draft = "";
  onDraft: ((draft: string) => void) | undefined;
  readonly #journal: Journal;
  readonly #setting: RunSetting;
  readonly #toolRunner: ToolRunner;
  readonly #cacheKey: string;

  constructor(journal: Journal, setting: RunSetting, prompt: Pick<LoopHost, "system" | "tools">) {
    const { run } = journal;
    const { agent } = setting;
    this.#journal = journal;
    this.#setting = setting;
    this.models = chainOf(run, agent, setting.choices);
    this.meter = new Meter(journal, setting);
    this.paidCalls = new PaidCalls(journal, setting, this.meter);
    this.pollingTools = setting.tools.filter((tool) => tool.isPolling).map((tool) => tool.name);
    this.runId = run.id;
    // Providers get a digest, since a session's key names a person.
    this.#cacheKey = createHash("sha256").update(run.sessionKey).digest("base64url");
    this.system = prompt.system;
    this.tools = prompt.tools;
    const window = describeModel(this.models[0]).contextWindow ?? Number.POSITIVE_INFINITY;
    const fitting = Math.min(window, agent.compaction.contextTokens ?? window) * RESULT_CHARS_PER_WINDOW_TOKEN;
    const maxResultChars = journal.run.kind === "step" ? MAX_STEP_RESULT_CHARS : Math.min(MAX_RESULT_CHARS, fitting);
    this.#toolRunner = new ToolRunner(journal, setting, Math.floor(maxResultChars));
  }

  get history(): readonly TranscriptEntry[] {
    return this.#journal.history;
  }

  answerForSilence(): string | undefined {
    const { run, history } = this.#journal;
    if (RUN_TRAITS[run.kind].mayBeSilent) return "";
    const last = history.at(-1)?.message;
    const lastTool = last?.role === "tool" && !last.isError ? last.name : undefined;
    // The tool asks the model to end its turn, and some take that to mean without a word.
    if (lastTool === sessionsSpawn.name) {
      const step = history.findLast(({ message }) => message.role === "assistant");
      return (step && visibleAnswer(textOf(step.message))) || "I have started on that in the background.";
    }
    const maySkip = run.origin.audience.kind === "group" && this.#setting.agent.maySkipInGroups;
    // The answer may have been a file, which the tool has already sent.
    return run.kind === "turn" && (maySkip || lastTool === messageTool.name) ? "" : undefined;
  }

  async beginStep(requestWith?: RequestWith): Promise<ModelRequest | undefined> {
    const journal = this.#journal;
    await this.paidCalls.settling;
    return journal.lease.transaction(async (tx) => {
      if (journal.run.status !== "running") await journal.start(tx);
      const entries: TranscriptEntry[] = [];
      for (const input of await tx.inputs.take(journal.run.id)) entries.push(await journal.append(tx, input));
      const request = requestWith?.(entries);
      const isPaidFor = request && (await this.paidCalls.reserveEarly(tx, this.models, this.#inSession(request)));
      return isPaidFor ? request : undefined;
    });
  }

  async callModel(request: ModelRequest): Promise<ModelResult | undefined> {
    const { services, signal } = this.#setting;
    this.#announceStep();
    const result = await this.paidCalls.call(
      this.models,
      this.#inSession(request),
      {
        signal,
        onText: (text) => this.showDraft(services.redactDraft(visibleDraft(text))),
        onFailure: (failure) => this.#noteFailure(failure),
      },
      (reply) => this.#keepPartial(reply),
    );
    this.draft = "";
    this.onDraft?.("");
    return result;
  }

  probeModel(model: ModelSpec, request: ModelRequest): Promise<ModelResult | undefined> {
    return this.paidCalls.call([model], request, { signal: this.#setting.signal });
  }

  /** Nothing of the reply is shown. Running out of time is a failure like any other. */
  async callSummariser(request: ModelRequest): Promise<ModelResult | undefined> {
    const { models = this.models, timeoutSeconds } = this.#setting.agent.compaction;
    const timeout = AbortSignal.timeout(Math.min(Math.ceil(timeoutSeconds * 1000), MAX_TIMER_MS));
    const signal = AbortSignal.any([this.#setting.signal, timeout]);
    try {
      return await this.paidCalls.call(models, request, {
        signal,
        onFailure: (failure) => this.#noteFailure(failure),
      });
    } catch (error) {
      if (!timeout.aborted || this.#setting.signal.aborted) throw error;
      await this.#journal.lease.transaction((tx) => releaseReservation(tx, this.runId));
      const message = `It took more than ${timeoutSeconds} s. The setting is compaction.timeoutSeconds.`;
      return { kind: "failed", failures: [{ model: models[0], kind: "timeout", message }] };
    }
  }

  recordReply(reply: ModelReply): Promise<void> {
    const journal = this.#journal;
    return journal.lease.transaction(async (tx) => {
      await journal.append(tx, reply.message);
      await journal.lease.noteProgress(tx);
    });
  }

  runTools(calls: readonly ToolCall[]): Promise<WaitReason | undefined> {
    return this.#toolRunner.run(calls);
  }

  withhold(entry: TranscriptEntry, withheld: Withheld, failure: ModelFailure): Promise<void> {
    const item = withheld === "images" ? "an image" : "a message";
    const notice =
      `The model's provider refuses ${item} in this conversation, so I am leaving it out from now on. ` +
      `(${failure.model.ref}: ${failure.message})`;
    return this.#journal.lease.transaction(async (tx) => {
      if (entry.id === SUMMARY_ID) await this.#journal.withholdSummary(tx);
      else await this.#journal.withhold(tx, entry.id, withheld);
      await this.notify(tx, notice);
    });
  }

  /** Logs it, and tells the chat unless the run is in the background. */
  async notify(tx: Transaction, notice: string): Promise<void> {
    const { run } = this.#journal;
    tx.afterCommit(() => this.#setting.services.log.warn({ run: run.id, session: run.sessionKey }, notice));
    if (!isBackground(run)) await tellChat(tx, run, "notice", this.#setting.services.redact(notice));
  }

  #inSession(request: ModelRequest): ModelRequest {
    const { run, context } = this.#journal;
    const think = run.terms.think ?? this.#setting.choices.think;
    return { ...request, cacheKey: this.#cacheKey, isAbridged: context.summary !== undefined, think };
  }

  /** Its text becomes the run's partial result. Its calls are incomplete, and never run. */
  async #keepPartial(reply: ModelReply): Promise<void> {
    const { text } = reply.message;
    if (visibleAnswer(text)) await this.recordReply({ ...reply, message: { role: "assistant", text, toolCalls: [] } });
  }

  #announceStep(): void {
    this.#setting.services.announce({ event: "run.stepped", payload: aboutRun(this.#journal.run) });
  }

  showDraft(draft: string): void {
    const before = this.draft;
    this.draft = draft;
    if (draft === before) return;
    this.onDraft?.(draft);
    const restart = before === "" || !draft.startsWith(before);
    const text = restart ? draft : draft.slice(before.length);
    this.#setting.services.announce({
      event: "chat.delta",
      payload: { ...aboutRun(this.#journal.run), text, restart },
    });
  }

  #noteFailure({ model, kind, message }: ModelFailure): void {
    const { log, redact } = this.#setting.services;
    const { run, lease } = this.#journal;
    this.showDraft("");
    log.warn({ run: run.id, model: model.ref, failure: kind }, message);
    const payload = { ...aboutRun(run), model: model.ref, failure: kind, message: redact(message) };
    lease
      .transaction((tx) => tx.events.append({ event: "model.failed", payload }))
      // The run's next checkpoint meets the same fault, and reports it.
      .catch(() => {});
  }
}
