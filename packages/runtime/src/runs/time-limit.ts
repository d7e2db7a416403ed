import type { AgentConfig } from "@switchyard/config";
import type { Run } from "@switchyard/store";

const MAX_TIMER_MS = 2 ** 31 - 1;

/** Aborts when a run has worked for as long as it may, or when its lease does. */
export class TimeLimit {
  readonly reason: string;
  isReached = false;
  readonly #abort = new AbortController();
  readonly #timer: NodeJS.Timeout;

  constructor(run: Run, agent: AgentConfig, leaseSignal: AbortSignal) {
    const seconds = run.timeoutSeconds ?? (run.kind === "child" ? Number.POSITIVE_INFINITY : agent.timeoutSeconds);
    const setting = run.kind === "child" ? "subagents.runTimeoutSeconds" : "timeoutSeconds";
    this.reason = `the work timed out after ${seconds} s. The setting is ${setting}.`;

    const reach = (): void => {
      this.isReached = true;
      this.#abort.abort(new Error(this.reason));
    };
    this.#timer = setTimeout(reach, Math.min(Math.max(0, seconds * 1000 - run.activeMs), MAX_TIMER_MS));
    if (leaseSignal.aborted) this.#abort.abort(leaseSignal.reason);
    leaseSignal.addEventListener("abort", () => this.#abort.abort(leaseSignal.reason));
  }

  get signal(): AbortSignal {
    return this.#abort.signal;
  }

  clear(): void {
    clearTimeout(this.#timer);
  }
}
