// Gives the agent's loop its model, tools and storage for one run.

import { createHash } from "node:crypto";
import { type LoopHost, SUMMARY_ID, visibleAnswer, visibleDraft } from "@switchyard/agent";
import {
  type CallOptions,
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
import type { Limit } from "../budgets/allowances.ts";
import { askToExtend } from "../budgets/extension.ts";
import { type Grant, Meter } from "../budgets/meter.ts";
import { releaseReservation } from "../budgets/reservations.ts";
import { cutShortReason, exhaustedReason } from "../budgets/wording.ts";
import { tellChat } from "../outbox/post.ts";
import { message as messageTool } from "../tools/message.ts";
import { sessionsSpawn } from "../tools/sessions-spawn.ts";
import type { Journal } from "./journal.ts";
import { isBackground, RUN_TRAITS } from "./kinds.ts";
import { chainOf } from "./model-chain.ts";
import { isPaused } from "./pausing.ts";
import { aboutRun } from "./queue-run.ts";
import type { RunSetting } from "./setting.ts";
import { ToolRunner } from "./tool-runner.ts";

/** The longest tool result, and the most of the context window that one may take. */
const MAX_RESULT_CHARS = 40_000;
/** No model reads it. Above a workflow's limit on outputs, so that one which was clipped fails that check. */
const MAX_STEP_RESULT_CHARS = 250_000;
const RESULT_CHARS_PER_WINDOW_TOKEN = 0.5;

/** Unwinds the loop when its next model call may not be made yet. */
export class StepPutOff extends Error {
  /** Absent when it only waits for other calls to leave room in a budget. */
  readonly waitsFor: WaitReason | undefined;

  constructor(waitsFor?: WaitReason) {
    super("The step was put off.");
    this.waitsFor = waitsFor;
  }
}

export class RunHost implements LoopHost {
  readonly runId: string;
  readonly system: string;
  readonly tools: readonly ToolSpec[];
  readonly pollingTools: readonly string[];
  readonly models: ModelChain;
  readonly meter: Meter;
  /** Why the last call was refused. */
  budgetReason = "";
  /** What a person may see of the reply being written. */
  draft = "";
  onDraft: ((draft: string) => void) | undefined;
  readonly #journal: Journal;
  readonly #setting: RunSetting;
  readonly #toolRunner: ToolRunner;
  #settling: Promise<void> | undefined;

  constructor(journal: Journal, setting: RunSetting, prompt: Pick<LoopHost, "system" | "tools">) {
    const { run } = journal;
    const { agent } = setting;
    this.#journal = journal;
    this.#setting = setting;
    this.models = chainOf(run, agent, setting.choices);
    this.meter = new Meter(journal, setting);
    this.pollingTools = setting.tools.filter((tool) => tool.isPolling).map((tool) => tool.name);
    this.runId = run.id;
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

  beginStep(): Promise<void> {
    const journal = this.#journal;
    return journal.lease.transaction(async (tx) => {
      if (journal.run.status !== "running") await journal.start(tx);
      for (const input of await tx.inputs.take(journal.run.id)) await journal.append(tx, input);
    });
  }

  async callModel(request: ModelRequest): Promise<ModelResult | undefined> {
    const { services, signal, choices } = this.#setting;
    this.#announceStep();
    // Providers get a digest, since a session's key names a person.
    const cacheKey = createHash("sha256").update(this.#journal.run.sessionKey).digest("base64url");
    const isAbridged = this.#journal.context.summary !== undefined;
    const result = await this.#callWithinBudget(
      this.models,
      { ...request, cacheKey, isAbridged, think: this.#journal.run.terms.think ?? choices.think },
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
    return this.#callWithinBudget([model], request, { signal: this.#setting.signal });
  }

  /** Nothing of the reply is shown. Running out of time is a failure like any other. */
  async callSummariser(request: ModelRequest): Promise<ModelResult | undefined> {
    const { models = this.models, timeoutSeconds } = this.#setting.agent.compaction;
    const timeout = AbortSignal.timeout(Math.min(Math.ceil(timeoutSeconds * 1000), MAX_TIMER_MS));
    const signal = AbortSignal.any([this.#setting.signal, timeout]);
    try {
      return await this.#callWithinBudget(models, request, {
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

  /**
   * The only way from a run to a model, so that every call is paid for. Gives nothing when the budget is spent,
   * also if that shows in a reply that it cut short.
   */
  async #callWithinBudget(
    models: ModelChain,
    request: ModelRequest,
    options: CallOptions,
    onCutShort?: (reply: ModelReply) => Promise<void>,
    takesAll = false,
  ): Promise<ModelResult | undefined> {
    const { services, watch } = this.#setting;
    const { lease } = this.#journal;
    const grant = await this.reserveStep(models, request, takesAll);
    if (!grant) return undefined;
    watch.begin("model");
    const onProgress = (): void => watch.noteProgress();
    const result = await services.models.call(grant.models, grant.request, { ...options, onProgress });
    // Not awaited, so that a reply and its cost share a commit. Transactions run in the order in which they are asked for.
    this.#settling = lease
      .transaction((tx) => this.meter.settle(tx, result.kind === "reply" ? result : undefined))
      .catch((error: unknown) => {
        if (!lease.signal.aborted) services.log.error({ err: error, run: this.runId }, "A call could not be charged");
      });
    if (result.kind === "failed") return result;

    const reply = { ...result, message: { ...result.message, text: services.redact(result.message.text) } };
    const limit = limitThatCut(reply, grant);
    if (!limit) return reply;
    // Only its share may have been too small.
    if (!takesAll && grant.isShare) return this.#callWithinBudget(models, request, options, onCutShort, true);
    const putOff = await lease.transaction((tx) => this.#stopAt(tx, limit, cutShortReason(limit)));
    if (putOff) throw putOff;
    await onCutShort?.(reply);
    return undefined;
  }

  /** Gives nothing when the budget is spent. Throws `StepPutOff` when the call must wait. */
  async reserveStep(models: ModelChain, request: ModelRequest, takesAll = false): Promise<Grant | undefined> {
    const { run, lease } = this.#journal;
    await this.#settling;
    const outcome = await lease.transaction(async (tx) => {
      if (await isPaused(tx, run.id)) return new StepPutOff("resume");
      const verdict = await this.meter.reserve(tx, models, request, takesAll);
      if (verdict.kind === "exhausted") return this.#stopAt(tx, verdict, exhaustedReason(verdict));
      return verdict.kind === "granted" ? verdict : new StepPutOff();
    });
    if (outcome instanceof StepPutOff) throw outcome;
    return outcome;
  }

  /** A project waits while it asks for more. Any other run ends. */
  async #stopAt(tx: Transaction, { account }: Limit, reason: string): Promise<StepPutOff | undefined> {
    this.budgetReason = reason;
    if (account.kind !== "project") return undefined;
    const caller = { ...this.#setting, run: this.#journal.run };
    const isAsked = await askToExtend(tx, caller, account, reason, this.#setting.services.store.now());
    return isAsked ? new StepPutOff("person") : undefined;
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

/** Nothing if the reply is whole, or met an output limit that no budget had lowered. */
function limitThatCut({ stop, model }: ModelReply, { cappedBy, request }: Grant): Limit | undefined {
  const isLowered = request.maxTokens !== undefined && request.maxTokens < describeModel(model).maxTokens;
  return stop === "length" && isLowered ? cappedBy : undefined;
}
