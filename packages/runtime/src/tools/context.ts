import type { Tool, ToolOutput } from "@switchyard/agent";
import type { AgentConfig, Config } from "@switchyard/config";
import type { Audience, WaitReason } from "@switchyard/protocol";
import type { Run, Transaction } from "@switchyard/store";
import type { FileContext } from "@switchyard/tools";

/** All that a run's rights depend on. */
export interface Who {
  run: Pick<Run, "kind" | "depth" | "origin" | "terms">;
  agent: AgentConfig;
  config: Config;
}

/** The run on whose behalf something is done. */
export interface Caller extends Who {
  run: Run;
  audience: Audience;
}

/** The call has no result yet. It is made again each time that the run is woken, until it has one. */
export interface Wait {
  waitsFor: WaitReason;
}

export interface ToolContext extends Caller, FileContext {
  callId: string;
  /** Commits the body together with its output as the call's result, so that the call happens exactly once. */
  commit: (body: (tx: Transaction) => Promise<ToolOutput | Wait>) => Promise<ToolOutput>;
  /**
   * Calls another tool under the same rules, and gives its text with secrets masked. Throws a `ToolError` when that
   * call fails, or would need approval, wait or commit. `signal` ends it early.
   */
  useTool: (name: string, args: Record<string, unknown>, signal: AbortSignal) => Promise<string>;
}

export interface RunTool extends Tool<ToolContext> {
  /** It is meant to be called until something changes, so repeating it is no loop. */
  readonly isPolling?: boolean;
  /** Such a run cannot end without it, so no tool policy takes it away. */
  readonly isNeededBy?: (who: Who) => boolean;
  readonly placeRule?: (who: Who) => string | undefined;
}
