import type { AgentConfig, Config } from "@switchyard/config";
import type { SessionChoices } from "@switchyard/store";
import type { Services } from "../services.ts";
import type { RunTool } from "../tools/context.ts";
import type { Watch } from "./watch.ts";

/** What one stretch of a run works with. It keeps the configuration that it began under; tool calls do not. */
export interface RunSetting {
  services: Services;
  config: Config;
  agent: AgentConfig;
  choices: SessionChoices;
  /** All of the agent's, also those that this run may not use. */
  tools: readonly RunTool[];
  /** Waits for a tool that `tools` lacks, if its source is still starting. */
  lateTool: (name: string) => Promise<RunTool | undefined>;
  watch: Watch;
  /** Aborted by a cancel, a shutdown or the run's time limit. */
  signal: AbortSignal;
}
