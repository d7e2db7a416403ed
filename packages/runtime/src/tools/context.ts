import type { Tool, ToolOutput } from "@switchyard/agent";
import type { AgentConfig, Config } from "@switchyard/config";
import type { Audience } from "@switchyard/protocol";
import type { Run, Transaction } from "@switchyard/store";
import type { FileContext } from "@switchyard/tools";

/** The run on whose behalf something is done. */
export interface Caller {
  run: Run;
  agent: AgentConfig;
  config: Config;
  audience: Audience;
}

export interface ToolContext extends Caller, FileContext {
  /** Commits the body together with its output as the call's result, so that the call happens exactly once. */
  commit: (body: (tx: Transaction) => Promise<ToolOutput>) => Promise<ToolOutput>;
}

export type RunTool = Tool<ToolContext>;
