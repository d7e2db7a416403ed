import type { AgentConfig } from "@switchyard/config";
import { type FailureClass, MAX_TIMER_MS } from "@switchyard/protocol";
import type { Run } from "@switchyard/store";
import { isBackground } from "./kinds.ts";

export interface Failure {
  failure: FailureClass;
  /** Continues "I could not finish: ". */
  reason: string;
}

/** Aborts when a run has worked for as long as it may or has stalled, and when its lease does. */
export class Watch {
  /** Why it aborted, unless that was the lease. */
  breach: Failure | undefined;
  #reminder: NodeJS.Timeout | undefined;
  #isCleared = false;
  readonly #abort = new AbortController();
  readonly #timers = new Map<FailureClass, NodeJS.Timeout>();
  /** A person can see that a conversation hangs, and stop it. */
  readonly #stall: AgentConfig["subagents"]["stall"] | undefined;

  constructor(run: Run, agent: AgentConfig, leaseSignal: AbortSignal) {
    const seconds = run.timeoutSeconds ?? (run.kind === "child" ? Number.POSITIVE_INFINITY : agent.timeoutSeconds);
    const usual = run.kind === "child" ? "subagents.runTimeoutSeconds" : "timeoutSeconds";
    const setting = run.kind === "card" && run.timeoutSeconds ? "the card's maxRuntimeSeconds" : usual;
    const workedMs = run.activeMs - (run.control.restartedAtMs ?? 0);
    this.#arm(
      "timeout",
      seconds - workedMs / 1000,
      `the work timed out after ${seconds} s. The setting is ${setting}.`,
    );
    this.#stall = isBackground(run) ? agent.subagents.stall : undefined;
    this.begin("model");
    if (leaseSignal.aborted) this.#abort.abort(leaseSignal.reason);
    leaseSignal.addEventListener("abort", () => this.#abort.abort(leaseSignal.reason));
  }

  get signal(): AbortSignal {
    return this.#abort.signal;
  }

  /** A tool may be silent for longer than a model. */
  begin(activity: "model" | "tool"): void {
    if (!this.#stall) return;
    const seconds = activity === "tool" ? this.#stall.inToolSeconds : this.#stall.seconds;
    const setting = activity === "tool" ? "stallInToolSeconds" : "stallSeconds";
    this.#arm(
      "stalled",
      seconds,
      `the work stalled, with no progress for ${seconds} s. The setting is subagents.${setting}.`,
    );
  }

  noteProgress(): void {
    this.#timers.get("stalled")?.refresh();
  }

  limitByBudget(seconds: number, reason: string): void {
    this.#arm("budget_exceeded", seconds, reason);
  }

  /** In place of any earlier reminder. None comes once the watch is cleared. */
  remindIn(seconds: number, reminder: () => void): void {
    clearTimeout(this.#reminder);
    if (!this.#isCleared) this.#reminder = setTimeout(reminder, Math.min(seconds * 1000, MAX_TIMER_MS)).unref();
  }

  liftBudget(): void {
    clearTimeout(this.#timers.get("budget_exceeded"));
  }

  clear(): void {
    this.#isCleared = true;
    clearTimeout(this.#reminder);
    for (const timer of this.#timers.values()) clearTimeout(timer);
    this.#timers.clear();
  }

  #arm(failure: FailureClass, seconds: number, reason: string): void {
    clearTimeout(this.#timers.get(failure));
    const breach = (): void => {
      this.breach ??= { failure, reason };
      this.#abort.abort(new Error(reason));
    };
    this.#timers.set(failure, setTimeout(breach, Math.min(Math.max(0, seconds * 1000), MAX_TIMER_MS)).unref());
  }
}
