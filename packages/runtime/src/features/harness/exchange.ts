// One prompt, from its sending to its stop. It stays in memory while its run waits for a person.
import type { LoopOutcome } from "@switchyard/agent";
import type { Happening, HarnessTrouble, StopReason } from "@switchyard/tools/acp";
import { type Bookmark, saveBookmark } from "./bookmark.ts";
import { type Asked, askApprover, passOnDecision } from "./permission.ts";
import { Recorder } from "./recorder.ts";
import { charge, isOverdrawn, NO_TOKENS } from "./spending.ts";
import { answered, failed, type Work } from "./work.ts";

export class Exchange {
  readonly #next: (signal: AbortSignal) => Promise<Happening>;
  readonly #recorder = new Recorder();
  #bookmark: Bookmark;
  #asked: Asked | undefined;

  constructor(next: (signal: AbortSignal) => Promise<Happening>, bookmark: Bookmark) {
    this.#next = next;
    this.#bookmark = bookmark;
  }

  /** Until the prompt ends or must wait. After a wait it is called again. */
  async follow(work: Work): Promise<LoopOutcome> {
    const { watch, signal } = work.setting;
    for (;;) {
      const wait = this.#asked && (await passOnDecision(work, this.#asked));
      if (wait) return wait;
      this.#asked = undefined;
      // Each update starts the stall clock anew.
      watch.begin(this.#recorder.isInAction ? "tool" : "model");
      const outcome = await this.#handle(work, await this.#next(signal));
      if (outcome) return outcome;
    }
  }

  async #handle(work: Work, happening: Happening): Promise<LoopOutcome | undefined> {
    if (happening.kind === "stop") return this.#stop(work, happening);
    if (happening.kind === "trouble") return this.#fail(work, happening.trouble);
    if (happening.kind === "cost") return this.#pay(work, happening.usd);
    if (happening.kind === "text") this.#recorder.addText(work, happening.text);
    if (happening.kind === "plan") await this.#recorder.addPlan(work, happening.text);
    if (happening.kind === "action") await this.#recorder.addAction(work, happening.action);
    if (happening.kind === "permission") {
      await this.#recorder.addAction(work, happening.request.action);
      await this.#recorder.saveText(work);
      this.#asked = await askApprover(work, happening.request);
    }
    return undefined;
  }

  async #pay(work: Work, total: number): Promise<LoopOutcome | undefined> {
    const before = this.#bookmark.usd ?? 0;
    // A harness may count from zero again when it loads a session.
    const usd = total >= before ? total - before : total;
    this.#bookmark = { ...this.#bookmark, usd: total };
    if (usd === 0) return undefined;
    const isSpent = await work.journal.lease.transaction(async (tx) => {
      await saveBookmark(tx, work, this.#bookmark);
      await charge(tx, work, { ...NO_TOKENS, usd });
      return isOverdrawn(tx, work);
    });
    if (!isSpent) return undefined;
    await this.#recorder.closeActions(work);
    await this.#recorder.saveText(work);
    return { kind: "out-of-budget" };
  }

  async #stop(work: Work, { reason, usage }: Extract<Happening, { kind: "stop" }>): Promise<LoopOutcome> {
    const { journal, host } = work;
    const outcome = outcomeOf(work, reason, this.#recorder.answer(work));
    await this.#recorder.closeActions(work);
    if (outcome.kind !== "answer") await this.#recorder.saveText(work);
    await journal.lease.transaction(async (tx) => {
      // Where a cost was reported, it has paid for these tokens.
      if (usage) await charge(tx, work, this.#bookmark.usd === undefined ? usage : { ...usage, usd: 0 });
      await host.meter.chargeTime(tx);
      await journal.checkpoint(tx, {});
      await tx.calls.forget(journal.run.id);
    });
    host.showDraft("");
    return outcome;
  }

  async #fail(work: Work, { failure, message }: HarnessTrouble): Promise<LoopOutcome> {
    const { lease, run } = work.journal;
    await this.#recorder.closeActions(work);
    await this.#recorder.saveText(work);
    if (failure === "crashed")
      return failed(work, "unknown_effect", `left the outcome of its work unknown: it ${message}`);
    await lease.transaction((tx) => tx.calls.forget(run.id));
    return failed(work, failure, message);
  }
}

function outcomeOf(work: Work, reason: StopReason, text: string): LoopOutcome {
  switch (reason) {
    case "end_turn":
      return answered(text || `(The harness "${work.harness.name}" finished without an answer.)`);
    case "max_tokens":
      if (text) return answered(`${text}\n\n(Cut off here by the harness's output limit.)`);
      return failed(work, "invalid_output", "used up its output limit without answering.");
    case "max_turn_requests":
      return failed(work, "budget_exceeded", "reached its own limit of model calls. Raise that, or ask it to go on.");
    case "refusal":
      return failed(work, "policy_denied", "declined to do this.");
    case "cancelled":
      return failed(work, "cancelled", "broke off its work, as it may when a permission is denied.");
  }
}
