// A run's model calls: each is reserved from its budgets before it is made, and settled after.
import {
  type CallOptions,
  describeModel,
  type ModelReply,
  type ModelRequest,
  type ModelResult,
} from "@switchyard/models";
import type { ModelChain, WaitReason } from "@switchyard/protocol";
import type { Transaction } from "@switchyard/store";
import type { Journal } from "../runs/journal.ts";
import { isPaused } from "../runs/pausing.ts";
import type { RunSetting } from "../runs/setting.ts";
import type { Limit } from "./allowances.ts";
import { askToExtend } from "./extension.ts";
import type { Grant, Meter } from "./meter.ts";
import { cutShortReason, exhaustedReason } from "./wording.ts";

/** Unwinds the loop when its next model call may not be made yet. */
export class StepPutOff extends Error {
  /** Absent when it only waits for other calls to leave room in a budget. */
  readonly waitsFor: WaitReason | undefined;

  constructor(waitsFor?: WaitReason) {
    super("The step was put off.");
    this.waitsFor = waitsFor;
  }
}

export class PaidCalls {
  /** Why the last call was refused. */
  refusal = "";
  /** Resolves once the last call has been charged, which must come before the next is reserved. */
  settling: Promise<void> | undefined;
  readonly #journal: Journal;
  readonly #setting: RunSetting;
  readonly #meter: Meter;
  #earlyGrant: Grant | undefined;

  constructor(journal: Journal, setting: RunSetting, meter: Meter) {
    this.#journal = journal;
    this.#setting = setting;
    this.#meter = meter;
  }

  /**
   * The only way from a run to a model, so that every call is paid for. Gives nothing when the budget is spent,
   * also if that shows in a reply that it cut short.
   */
  async call(
    models: ModelChain,
    request: ModelRequest,
    options: CallOptions,
    onCutShort?: (reply: ModelReply) => Promise<void>,
    takesAll = false,
  ): Promise<ModelResult | undefined> {
    const { services, watch } = this.#setting;
    const { lease } = this.#journal;
    const grant = this.#earlyGrant ?? (await this.reserve(models, request, takesAll));
    this.#earlyGrant = undefined;
    if (!grant) return undefined;
    watch.begin("model");
    const onProgress = (): void => watch.noteProgress();
    const result = await services.models.call(grant.models, grant.request, { ...options, onProgress });
    // Not awaited, so that a reply and its cost share a commit. Transactions run in the order in which they are asked for.
    this.settling = lease
      .transaction((tx) => this.#meter.settle(tx, result.kind === "reply" ? result : undefined))
      .catch((error: unknown) => {
        if (!lease.signal.aborted)
          services.log.error({ err: error, run: this.#journal.run.id }, "A call could not be charged");
      });
    if (result.kind === "failed") return result;

    const reply = { ...result, message: { ...result.message, text: services.redact(result.message.text) } };
    const limit = limitThatCut(reply, grant);
    if (!limit) return reply;
    // Only its share may have been too small.
    if (!takesAll && grant.isShare) return this.call(models, request, options, onCutShort, true);
    const putOff = await lease.transaction((tx) => this.#stopAt(tx, limit, cutShortReason(limit)));
    if (putOff) throw putOff;
    await onCutShort?.(reply);
    return undefined;
  }

  /** Gives nothing when the budget is spent. Throws `StepPutOff` when the call must wait. */
  async reserve(models: ModelChain, request: ModelRequest, takesAll = false): Promise<Grant | undefined> {
    const { run, lease } = this.#journal;
    await this.settling;
    const outcome = await lease.transaction(async (tx) => {
      if (await isPaused(tx, run.id)) return new StepPutOff("resume");
      const verdict = await this.#meter.reserve(tx, models, request, takesAll);
      if (verdict.kind === "exhausted") return this.#stopAt(tx, verdict, exhaustedReason(verdict));
      return verdict.kind === "granted" ? verdict : new StepPutOff();
    });
    if (outcome instanceof StepPutOff) throw outcome;
    return outcome;
  }

  /**
   * Reserves the next call in a transaction that is made anyway. False unless it is granted at once: the call then asks
   * again, and deals with the verdict.
   */
  async reserveEarly(tx: Transaction, models: ModelChain, request: ModelRequest): Promise<boolean> {
    if (await isPaused(tx, this.#journal.run.id)) return false;
    const verdict = await this.#meter.reserve(tx, models, request);
    if (verdict.kind !== "granted") return false;
    tx.afterCommit(() => {
      this.#earlyGrant = verdict;
    });
    return true;
  }

  /** A project waits while it asks for more. Any other run ends. */
  async #stopAt(tx: Transaction, { account }: Limit, reason: string): Promise<StepPutOff | undefined> {
    this.refusal = reason;
    if (account.kind !== "project") return undefined;
    const caller = { ...this.#setting, run: this.#journal.run };
    const isAsked = await askToExtend(tx, caller, account, reason, this.#setting.services.store.now());
    return isAsked ? new StepPutOff("person") : undefined;
  }
}

/** Nothing if the reply is whole, or met an output limit that no budget had lowered. */
function limitThatCut({ stop, model }: ModelReply, { cappedBy, request }: Grant): Limit | undefined {
  const isLowered = request.maxTokens !== undefined && request.maxTokens < describeModel(model).maxTokens;
  return stop === "length" && isLowered ? cappedBy : undefined;
}
