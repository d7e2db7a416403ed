import type { Tool, ToolOutput } from "@switchyard/agent";
import type { AgentConfig, Config } from "@switchyard/config";
import type { Run, Transaction } from "@switchyard/store";
import type { FileContext } from "@switchyard/tools";

export interface ToolContext extends FileContext {
  run: Run;
  agent: AgentConfig;
  config: Config;
  /** Commits the body together with its output as the call's result, so that the call happens exactly once. */
  commit: (body: (tx: Transaction) => Promise<ToolOutput>) => Promise<ToolOutput>;
}

export type RunTool = Tool<ToolContext>;
